"""A model folder with the runtime "adapter": only what training added to a hub encoder."""

import safetensors.torch

from ottenok.errors import OttenokError
from ottenok.model.folder import Folder
from ottenok.model.inputs import CONNOTATIONS
from ottenok.model.reader import NetworkReader
from ottenok.nn.blocks import merge_adapters, trained_parameters
from ottenok.nn.migration import from_version_1
from ottenok.nn.network import Model
from ottenok.nn.runtime import TorchRuntime

RUNTIME = "adapter"
_WEIGHTS = "adapter.safetensors"


def files_of(model: Model) -> dict[str, bytes]:
    weights = {name: w.data.half().cpu() for name, w in trained_parameters(model.network).items()}
    return {_WEIGHTS: safetensors.torch.save(weights), CONNOTATIONS: model.vocabulary.connotations}


def restore(folder: Folder) -> Model:
    """The model as training left it."""
    weights = safetensors.torch.load(folder.read(_WEIGHTS))
    weights = from_version_1(weights) if folder.version == 1 else weights
    connotations, repository = folder.read(CONNOTATIONS), folder.encoder.repository
    try:
        model = Model.pretrained(folder.encoder, connotations, folder.heads)
    except Exception as error:  # The hub's client has no one class for being offline.
        raise OttenokError(
            f"the model {folder.path.name} needs {repository} from the Hugging Face hub "
            f"(a large download, once), and loading it failed: {error}"
        ) from error
    if weights.keys() != trained_parameters(model.network).keys():
        raise OttenokError(f"the adapter in {folder.path} does not fit {repository}")
    model.network.load_state_dict(weights, strict=False)
    return model


def load(folder: Folder) -> NetworkReader:
    network, vocabulary, _ = restore(folder)
    merge_adapters(network)
    return NetworkReader(TorchRuntime(network), vocabulary, folder.settings)
