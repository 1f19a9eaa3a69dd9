from importlib import import_module

import pytest

from ottenok.compatibility import needing_extra
from ottenok.errors import OttenokError


def test_a_missing_library_names_its_extra():
    message = r'needs absent_library.* pip install "\.\[serve\]"'
    with pytest.raises(OttenokError, match=message), needing_extra("serve"):
        import_module("absent_library")
