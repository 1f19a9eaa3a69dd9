"""What a path may be."""

import os
from pathlib import Path

StrPath = str | os.PathLike[str]

STDIN = Path("-")
