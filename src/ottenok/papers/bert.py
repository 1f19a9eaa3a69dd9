"""Any BERT-like encoder as the first part of a network."""

import json
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, Self

import torch
import transformers
from tokenizers import Encoding, Tokenizer
from torch import Tensor, nn
from transformers.utils.hub import cached_file

from ottenok.errors import OttenokError
from ottenok.nn.hardware import device
from ottenok.papers.contexts import Context
from ottenok.papers.embedders import Embedded, Words

CONFIG, TOKENIZER = "config.json", "tokenizer.json"
MASKS = "X", "Y", "E"
SECOND_SEGMENTS = {"bert-qa": "Как X относится к Y?", "bert-nli": "X выражает отношение к Y."}
_MOST_TOKENS = 128
_UNSPACED = frozenset(",.!?:;)»")


class BertEmbedder(nn.Module):
    def __init__(self, encoder: Any, tokenizer: Tokenizer, second: str | None) -> None:
        super().__init__()
        self.encoder, self.tokenizer, self.second = encoder, tokenizer, second
        self.width = encoder.config.hidden_size
        tokenizer.enable_truncation(min(_MOST_TOKENS, encoder.config.max_position_embeddings - 2))
        tokenizer.enable_padding(pad_id=encoder.config.pad_token_id or 0)
        for module in encoder.modules():
            if isinstance(module, nn.Dropout):
                module.p = 0.0  # On a CPU it takes as long as the rest of a step.

    @classmethod
    def pretrained(cls, name: str, second: str | None, frozen_layers: int) -> Self:
        """From the hub or a folder. Subword vectors, most of the weights, are never trained."""
        transformers.logging.set_verbosity_error()  # It would report the unused heads.
        transformers.logging.disable_progress_bar()
        try:
            encoder = transformers.AutoModel.from_pretrained(
                name,
                dtype=torch.float32,
                use_safetensors=True,
                trust_remote_code=False,
                attn_implementation="eager",
            )
            tokenizer = _tokenizer(name)
        except Exception as error:  # The hub's client has no one class for its failures.
            raise OttenokError(
                f"cannot load the encoder {name}; it needs a config, a tokenizer and weights in "
                f"safetensors format: {error}"
            ) from error
        depth = encoder.config.num_hidden_layers
        if frozen_layers > depth:
            raise OttenokError(f"cannot freeze {frozen_layers} layers: {name} has {depth}")
        encoder.requires_grad_(False)
        for layers in encoder.modules():
            if isinstance(layers, nn.ModuleList) and len(layers) == depth:
                layers[frozen_layers:].requires_grad_(True)
        return cls(encoder, tokenizer, second)

    @classmethod
    def blank(cls, read: Callable[[str], bytes], second: str | None) -> Self:
        """From what `files` gave, with the weights still to be loaded."""
        config = transformers.AutoConfig.for_model(**json.loads(read(CONFIG)))
        encoder = transformers.AutoModel.from_config(
            config, trust_remote_code=False, attn_implementation="eager"
        )
        return cls(encoder, Tokenizer.from_buffer(read(TOKENIZER)), second)

    def files(self) -> dict[str, bytes]:
        return {
            CONFIG: self.encoder.config.to_json_string(use_diff=False).encode(),
            TOKENIZER: self.tokenizer.to_str().encode(),
        }

    def forward(self, items: Sequence[Context | Words]) -> Embedded:
        inputs = self._inputs(self._encode(items))
        return Embedded(self.encoder(**inputs).last_hidden_state, inputs["attention_mask"].bool())

    def attention(self, contexts: Sequence[Context]) -> tuple[Tensor, list[Encoding]]:
        """[context, layer, token]: the share that a token gets, averaged over heads and queries."""
        encodings = self._encode(contexts)
        inputs = self._inputs(encodings)
        layers = self.encoder(**inputs, output_attentions=True).attentions
        queries = inputs["attention_mask"] / inputs["attention_mask"].sum(1, keepdim=True)
        shares = [(layer.float().mean(1) * queries[..., None]).sum(1) for layer in layers]
        return torch.stack(shares, 1), encodings

    def _encode(self, items: Sequence[Context | Words]) -> list[Encoding]:
        texts = ["".join(_spaced(item)) for item in items]
        return self.tokenizer.encode_batch([(t, self.second) if self.second else t for t in texts])

    def _inputs(self, encodings: list[Encoding]) -> dict[str, Tensor]:
        fields = {"input_ids": "ids", "attention_mask": "attention_mask"}
        if getattr(self.encoder.config, "type_vocab_size", 0) > 1:
            fields["token_type_ids"] = "type_ids"
        return {
            name: torch.tensor([getattr(e, field) for e in encodings], device=device())
            for name, field in fields.items()
        }


def term_ends(context: Context) -> list[int]:
    """Where each term of the context's window ends in the text that the encoder reads."""
    return list(accumulate(map(len, _spaced(context))))


def _spaced(item: Context | Words) -> list[str]:
    words = item.window().masked(*MASKS) if isinstance(item, Context) else item
    return [
        word if not at or word in _UNSPACED or words[at - 1] in ("(", "«") else f" {word}"
        for at, word in enumerate(words)
    ]


def _tokenizer(name: str) -> Tokenizer:
    try:
        return Tokenizer.from_file(str(cached_file(name, TOKENIZER)))
    except Exception:  # Older encoders have only a vocabulary, which transformers converts.
        converted: Any = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        return converted.backend_tokenizer
