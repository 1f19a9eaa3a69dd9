"""Users' files in and out. Each format's library is imported when that format is first used."""

from ottenok.formats.records import read_records, read_upload
from ottenok.formats.results import list_texts, read_results, write_results
from ottenok.formats.sheets import write_table
from ottenok.formats.sources import refuse_overwrite
from ottenok.formats.tables import Row, read_table

__all__ = [
    "Row",
    "list_texts",
    "read_records",
    "read_results",
    "read_table",
    "read_upload",
    "refuse_overwrite",
    "write_results",
    "write_table",
]
