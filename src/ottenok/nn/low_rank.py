"""The encoder of `large`: mDeBERTa from the hub, frozen, under a low-rank adapter."""

import safetensors.torch
import torch
import transformers
from tokenizers import Tokenizer
from torch import Tensor, nn

from ottenok.errors import OttenokError
from ottenok.model.folder import Folder
from ottenok.model.inputs import CONNOTATIONS, Vocabulary
from ottenok.model.reader import NetworkReader
from ottenok.nn.hardware import compute_type
from ottenok.nn.network import Network
from ottenok.nn.runtime import TorchRuntime
from ottenok.train.trainer import trained_parameters

PRETRAINED = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
_ADAPTER = "adapter.safetensors"
_FROZEN_LAYERS = 3
_RANK = 24
_REACH = 48


class LowRank(nn.Module):
    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Linear(frozen.in_features, _RANK, bias=False)
        self.up = nn.Linear(_RANK, frozen.out_features, bias=False)
        nn.init.zeros_(self.up.weight)

    def forward(self, vectors: Tensor) -> Tensor:
        return self.frozen(vectors) + self.up(self.down(vectors))

    def merged(self) -> nn.Linear:
        weight = self.frozen.weight
        weight.data = (weight + self.up.weight @ self.down.weight).to(weight.dtype).detach()
        return self.frozen


class AdaptedEncoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        transformers.logging.set_verbosity_error()  # It would report the unused NLI head.
        transformers.logging.disable_progress_bar()
        self.deberta = transformers.AutoModel.from_pretrained(
            PRETRAINED,
            dtype=compute_type(),
            use_safetensors=True,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        ).requires_grad_(False)
        self._shorten_reach()
        for layer in self.deberta.encoder.layer[_FROZEN_LAYERS:]:
            for name, module in list(layer.named_modules()):
                if isinstance(module, nn.Linear):
                    layer.set_submodule(name, LowRank(module))

    @property
    def layers(self) -> nn.ModuleList:
        return self.deberta.encoder.layer

    def _shorten_reach(self) -> None:
        """Every layer projects all 512 relative positions on every call; sentences need few."""
        table = self.deberta.encoder.rel_embeddings
        middle = len(table.weight) // 2
        table.weight.data = table.weight.data[middle - _REACH : middle + _REACH]
        for layer in self.deberta.encoder.layer:
            layer.attention.self.pos_ebd_size = _REACH

    def forward(
        self,
        ids: Tensor,
        pooling: Tensor,
        features: Tensor,
        piece_mask: Tensor | None,
        word_mask: Tensor | None,
    ) -> Tensor:
        mask = torch.ones_like(ids) if piece_mask is None else piece_mask.long()
        return pooling @ self.deberta(ids, attention_mask=mask).last_hidden_state


def pretrained(connotations: bytes) -> tuple[Network, Vocabulary]:
    tokenizer = Tokenizer.from_pretrained(PRETRAINED)
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return Network(AdaptedEncoder(), 768), Vocabulary(tokenizer, connotations)


def adapter_files(network: Network, vocabulary: Vocabulary) -> dict[str, bytes]:
    """The files of a model folder with the runtime "adapter": only what training changed."""
    weights = {name: value.data.half().cpu() for name, value in trained_parameters(network).items()}
    return {_ADAPTER: safetensors.torch.save(weights), CONNOTATIONS: vocabulary.connotations}


def restore(folder: Folder) -> tuple[Network, Vocabulary]:
    """The network with its adapter merged in, to run."""
    weights = safetensors.torch.load(folder.read(_ADAPTER))
    connotations = folder.read(CONNOTATIONS)
    try:
        network, vocabulary = pretrained(connotations)
    except Exception as error:  # The hub's client has no one class for being offline.
        raise OttenokError(
            f"the model {folder.path.name} needs {PRETRAINED} from the Hugging Face hub "
            f"(560 MB, once), and loading it failed: {error}"
        ) from error
    if weights.keys() != trained_parameters(network).keys():
        raise OttenokError(f"the adapter in {folder.path} does not fit {PRETRAINED}")
    network.load_state_dict(weights, strict=False)
    for name, module in list(network.named_modules()):
        if isinstance(module, LowRank):
            network.set_submodule(name, module.merged())
    return network, vocabulary


def load(folder: Folder) -> NetworkReader:
    network, vocabulary = restore(folder)
    return NetworkReader(TorchRuntime(network), vocabulary, folder.settings)
