"""mDeBERTa from the hub, frozen, under a low-rank adapter."""

from typing import Any, Self

import torch
from tokenizers import Tokenizer
from torch import Tensor

from ottenok.model.folder import DEBERTA, EncoderSpec
from ottenok.nn.blocks import add_adapters
from ottenok.nn.encoders.base import Encoder, hub_tokenizer
from ottenok.nn.hardware import compute_type

_FROZEN_LAYERS = 3
_RANK = 24
_REACH = 48


class Deberta(Encoder):
    default = DEBERTA

    def __init__(self, deberta: Any) -> None:
        super().__init__()
        self.deberta, self.width = deberta.requires_grad_(False), deberta.config.hidden_size
        # Every layer projects all 512 relative positions on every call; sentences need few.
        table = deberta.encoder.rel_embeddings
        middle = len(table.weight) // 2
        table.weight.data = table.weight.data[middle - _REACH : middle + _REACH]
        for layer in deberta.encoder.layer:
            layer.attention.self.pos_ebd_size = _REACH
        add_adapters(deberta.encoder.layer[_FROZEN_LAYERS:], _RANK)

    @classmethod
    def pretrained(cls, spec: EncoderSpec) -> tuple[Self, Tokenizer]:
        import transformers

        transformers.logging.set_verbosity_error()  # It would report the unused NLI head.
        transformers.logging.disable_progress_bar()
        deberta = transformers.AutoModel.from_pretrained(
            spec.repository,
            revision=spec.revision,
            dtype=compute_type(),
            use_safetensors=True,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        return cls(deberta), hub_tokenizer(spec)

    def forward(
        self,
        ids: Tensor,
        pooling: Tensor,
        features: Tensor,
        piece_mask: Tensor,
        word_mask: Tensor,
    ) -> Tensor:
        mask = torch.ones_like(ids) if piece_mask is None else piece_mask.long()
        return pooling @ self.deberta(ids, attention_mask=mask).last_hidden_state
