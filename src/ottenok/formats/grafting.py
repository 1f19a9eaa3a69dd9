"""Replacing one sheet of a user's workbook. The other sheets stay byte for byte."""

import posixpath
import re
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

from ottenok.errors import OttenokError
from ottenok.formats.binary import parsing
from ottenok.formats.sources import check_packing

_BOOK, _LINKS, _TYPES = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "[Content_Types].xml"
# Styles are numbered anew in each workbook, and two selected tabs would be edited as one.
_FOREIGN = re.compile(rb'(<c r="\w+") s="\d+"|(<sheetView) tabSelected="1"')
# The list of all formulas would name cells that are gone. Excel makes it again.
_CHAIN = "xl/calcChain.xml"
_CHAIN_ENTRY = re.compile(rb"<[^<>]*calcChain\.xml[^<>]*/>")
_CALCULATION = re.compile(rb"<calcPr\b(?![^<>]*fullCalcOnLoad)")


def sheet_names(path: Path) -> list[str]:
    """Hidden sheets and those of charts too."""
    with parsing("Excel"), ZipFile(path) as book:
        check_packing(book)
        return list(_parts(book))


def graft(old: Path, sheet: str, fresh: Path, result: Path) -> None:
    """Write `old` with the only sheet of `fresh`, a workbook of ours, in place of `sheet`."""
    with ZipFile(old) as book, ZipFile(fresh) as ours, ZipFile(result, "w", ZIP_DEFLATED) as out:
        if len(_parts(ours)) > 1:
            raise OttenokError(f"{old}: the pairs must be on one sheet")
        part = _parts(book)[sheet]
        folder, name = posixpath.split(part)
        for member in book.namelist():
            if member in (_CHAIN, f"{folder}/_rels/{name}.rels"):
                continue
            content = book.read(member)
            if member == part:
                content = _FOREIGN.sub(rb"\1\2", ours.read("xl/worksheets/sheet1.xml"))
            elif member in (_LINKS, _TYPES):
                content = _CHAIN_ENTRY.sub(b"", content)
            elif member == _BOOK:  # Formulas on other sheets may count this one's cells.
                content = _CALCULATION.sub(b'<calcPr fullCalcOnLoad="1"', content)
            out.writestr(member, content)


def _parts(book: ZipFile) -> dict[str, str]:
    """Each sheet's file in the archive."""
    links = {link.get("Id"): link.attrib["Target"] for link in ElementTree.XML(book.read(_LINKS))}
    return {
        sheet.attrib["name"]: posixpath.normpath(posixpath.join("/xl", links[link]))[1:]
        for sheet in ElementTree.XML(book.read(_BOOK)).iterfind(".//{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id")
    }
