import polars
import pytest

import ottenok
from ottenok.record import Record

NAN = float("nan")


def test_nan_is_an_empty_cell():
    assert Record.parse(NAN) == Record("")
    assert Record.parse({"id": NAN, "title": NAN, "text": NAN}) == Record("", meta={"title": None})


def test_a_whole_data_frame_is_refused():
    with pytest.raises(ottenok.OttenokError, match="column"):
        ottenok.Analyzer().map(polars.DataFrame({"text": ["Хорошо."]}))
