"""What the network asks of an encoder."""

from typing import ClassVar, Self

from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn

from ottenok.model.folder import EncoderSpec


class Encoder(nn.Module):
    """`forward(ids, pooling, features, piece_mask, word_mask)` gives a vector for each word."""

    default: ClassVar[EncoderSpec]
    width: int

    @classmethod
    def pretrained(cls, spec: EncoderSpec) -> tuple[Self, Tokenizer]:
        raise NotImplementedError

    def freeze(self, layers: int) -> None:
        """Leave the lowest layers alone, and all below them."""
        for name, weights in self.named_parameters():
            if layers and name.startswith(("norm.", *(f"blocks.{n}." for n in range(layers)))):
                weights.requires_grad_(False)


def hub_tokenizer(spec: EncoderSpec) -> Tokenizer:
    tokenizer = Tokenizer.from_file(_hub_file(spec, "tokenizer.json"))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def hub_weights(spec: EncoderSpec) -> dict[str, Tensor]:
    return load_file(_hub_file(spec, "model.safetensors"))


def _hub_file(spec: EncoderSpec, name: str) -> str:
    return hf_hub_download(spec.repository, name, revision=spec.revision)
