from zipfile import ZipFile

import xlsxwriter

from ottenok.formats import read_table, write_table
from ottenok.formats.grafting import graft


def test_nothing_of_the_old_sheet_is_left_to_confuse_excel(tmp_path):
    old, fresh, result = (tmp_path / f"{name}.xlsx" for name in ("old", "fresh", "result"))
    with xlsxwriter.Workbook(old) as book:
        book.add_worksheet("notes").write_column(0, 0, ["note", "mine"])
        book.add_worksheet("pairs").write_url(0, 0, "https://example.org")
    with ZipFile(old, "a") as book:
        book.writestr("xl/calcChain.xml", "<calcChain/>")
    write_table(fresh, [{"subject": "Перу"}])
    graft(old, "pairs", fresh, result)
    assert [row.cells for row in read_table(result)] == [{"note": "mine"}, {"subject": "Перу"}]
    with ZipFile(result) as book:
        assert not [
            name for name in book.namelist() if "calcChain" in name or "sheet2.xml." in name
        ]
        sheet = book.read("xl/worksheets/sheet2.xml")
    assert b"tabSelected" not in sheet and b' s="' not in sheet
