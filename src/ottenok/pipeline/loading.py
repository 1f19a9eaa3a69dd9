"""From a model folder to its reader."""

from importlib import import_module

from ottenok.compatibility import needing_extra
from ottenok.errors import OttenokError
from ottenok.model.folder import Folder
from ottenok.model.reading import Reader

# Each module has `load(folder)`. Only the first runs without torch.
_RUNTIMES = {
    "onnx": "ottenok.model.sessions",
    "adapter": "ottenok.nn.low_rank",
    "paper": "ottenok.papers.saving",
}


def load_reader(folder: Folder) -> Reader:
    if folder.runtime not in _RUNTIMES:
        raise OttenokError(
            f"the model {folder.path} needs the unknown runtime {folder.runtime!r}; upgrade ottenok"
        )
    with needing_extra("train", f"the model {folder.path.name}"):
        module = import_module(_RUNTIMES[folder.runtime])
    return module.load(folder)
