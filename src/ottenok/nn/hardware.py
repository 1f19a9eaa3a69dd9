"""Where torch computes, and in what precision."""

from functools import cache

import torch


@cache
def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


@cache
def compute_type() -> torch.dtype:
    """bfloat16 is three times faster where the hardware has it, and far slower elsewhere."""
    if device().type == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if is_native else torch.float32


def mixed_precision() -> torch.autocast:
    return torch.autocast(device().type, torch.bfloat16, compute_type() == torch.bfloat16)
