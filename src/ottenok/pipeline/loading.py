"""From a model folder to its reader."""

from ottenok.compatibility import needing_extra
from ottenok.errors import OttenokError
from ottenok.model import sessions
from ottenok.model.folder import Folder
from ottenok.model.reading import Reader

_PLUGINS = "ottenok.runtimes"
"""The entry points of the runtimes that need torch. Each takes a Folder, and gives a Reader."""


def load_reader(folder: Folder) -> Reader:
    if folder.runtime == sessions.RUNTIME:
        return sessions.load(folder)
    from importlib.metadata import entry_points

    for plugin in entry_points(group=_PLUGINS, name=folder.runtime):
        with needing_extra("train", f"the model {folder.path.name}"):
            return plugin.load()(folder)
    raise OttenokError(
        f"the model {folder.path} needs the unknown runtime {folder.runtime!r}; upgrade ottenok"
    )
