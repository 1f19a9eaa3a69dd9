"""Plain text and Word files, which hold one text each."""

from collections.abc import Iterator
from typing import Any

from ottenok.formats.binary import parsing, read_office_file
from ottenok.formats.lines import check_not_binary
from ottenok.formats.sources import MB, Source
from ottenok.text.decoding import decode

MAX_TXT_SIZE = 80 * MB


def decode_source(source: Source, limit: int) -> str:
    text = decode(source.read(limit), source.encoding)
    check_not_binary(text)
    return text


def read_txt(source: Source) -> str:
    return decode_source(source, MAX_TXT_SIZE)


def read_docx(source: Source) -> str:
    """The body, then the footnotes and the endnotes."""
    import docx
    from docx.opc.constants import RELATIONSHIP_TYPE
    from docx.oxml import parse_xml

    with parsing("docx"):
        document = docx.Document(read_office_file(source))
        parts = [document.element.body] + [
            parse_xml(relation.target_part.blob)
            for kind in (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
            for relation in document.part.rels.values()
            if relation.reltype == kind
        ]
        return "\n\n".join(text for part in parts for text in _paragraphs(part) if text.strip())


def _paragraphs(part: Any) -> Iterator[str]:
    # Paragraph.text would miss tables, text boxes, content controls and tracked insertions.
    from docx.oxml.ns import qn

    for paragraph in part.iter(qn("w:p")):
        # Word stores a text box twice, the second time as a fallback for its old releases.
        if not paragraph.xpath("ancestor::*[local-name() = 'Fallback']"):
            runs = paragraph.xpath(".//w:r[not(ancestor::w:del or ancestor::w:moveFrom)]")
            yield "".join(r.text for r in runs if next(r.iterancestors(paragraph.tag)) is paragraph)
