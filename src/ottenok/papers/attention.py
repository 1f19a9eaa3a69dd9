"""Where the attentive models look: at frames and sentiment words, or elsewhere."""

import json
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from matplotlib.figure import Figure
from scipy.stats import ks_2samp

from ottenok.document import Document
from ottenok.errors import OttenokError
from ottenok.model.folder import Folder
from ottenok.nn.hardware import mixed_precision
from ottenok.papers import ATTENTIVE, CONTEXT_BERTS
from ottenok.papers.contexts import Context, contexts_of
from ottenok.papers.networks import Network, by_length
from ottenok.papers.saving import restore
from ottenok.papers.terms import Term
from ottenok.storage.atomic import atomic

FORMAT_VERSION = 1
_REACH = 10
_GROUPS: dict[str, Callable[[Term], bool]] = {
    "frames": lambda term: term.kind == "frame",
    "sentiment words": lambda term: term.tone is not None,
}
_TARGETS = ("[CLS]", "[SEP]", "participants", *_GROUPS)

Sums = dict[str, tuple[np.ndarray, np.ndarray]]
"""By group of terms: its share of attention in each sentiment context, and in each neutral one."""


def analyse(models: Sequence[Path], documents: Sequence[Document], output: Path) -> dict[str, Any]:
    """Write attention.json and the plots into a folder."""
    folders = {str(path): Folder.open(path) for path in models}
    for name, folder in folders.items():
        if folder.settings.get("architecture") not in ATTENTIVE + CONTEXT_BERTS:
            choices = ", ".join(ATTENTIVE + CONTEXT_BERTS)
            raise OttenokError(f"{name} has no attention to analyse; train one of {choices}")
    sums, layers = {}, {}
    for name, folder in folders.items():
        network, lexicons = restore(folder)
        assert isinstance(network, Network)
        assert lexicons
        contexts = [c for document in documents for c in contexts_of(document, lexicons, _REACH)]
        if len({context.label == "neutral" for context in contexts}) < 2:
            raise OttenokError("the analysis needs both sentiment and neutral contexts")
        with torch.inference_mode(), mixed_precision():
            if folder.settings["architecture"] in ATTENTIVE:
                sums[name] = _sums(network, contexts)
            else:
                layers[name] = _by_layer(network, contexts)
    report = {
        "version": FORMAT_VERSION,
        "networks": [
            {"model": name, "terms": group} | _compare(*samples)
            for name, groups in sums.items()
            for group, samples in groups.items()
        ],
        "layers": [
            {"model": name, "layer": number} | dict(zip(_TARGETS, row, strict=True))
            for name, shares in layers.items()
            for number, row in enumerate(shares.tolist(), 1)
        ],
    }
    with atomic(output / "attention.json") as draft:
        draft.write_text(json.dumps(report, ensure_ascii=False, indent=1) + "\n", "utf-8")
    if sums:
        _plot_sums(sums).savefig(output / "networks.svg")
    if layers:
        _plot_layers(layers).savefig(output / "layers.svg")
    return report


def _sums(network: Network, contexts: Sequence[Context]) -> Sums:
    sums = np.zeros((len(contexts), len(_GROUPS)))
    for rows in by_length(contexts):
        weights = network.pooler(network.embedder([contexts[row] for row in rows])).attention
        for row, shares in zip(rows, weights.tolist(), strict=True):
            attended = list(zip(contexts[row].window().terms, shares, strict=False))
            sums[row] = [sum(s for term, s in attended if has(term)) for has in _GROUPS.values()]
    is_neutral = np.array([context.label == "neutral" for context in contexts])
    return {group: (sums[~is_neutral, n], sums[is_neutral, n]) for n, group in enumerate(_GROUPS)}


def _compare(signed: np.ndarray, neutral: np.ndarray) -> dict[str, Any]:
    test = ks_2samp(signed, neutral, method="asymp")
    return {
        "ks": float(test.statistic),
        "p": float(test.pvalue),
        "sentiment_mean": float(signed.mean()),
        "neutral_mean": float(neutral.mean()),
        "sentiment_contexts": len(signed),
        "neutral_contexts": len(neutral),
    }


def _by_layer(network: Network, contexts: Sequence[Context]) -> np.ndarray:
    """[layer, target]: the share of attention that a target's tokens get in a mean context."""
    total = []
    for rows in by_length(contexts):
        shares, encodings = network.embedder.attention([contexts[row] for row in rows])
        marks = np.array([_marks(contexts[r], e) for r, e in zip(rows, encodings, strict=True)])
        total.append((shares.cpu().numpy() @ marks).sum(0))
    return np.sum(total, 0) / len(contexts)


def _marks(context: Context, encoding: Any) -> list[list[bool]]:
    """[token, target]. Padding passes for [SEP], but gets no attention."""
    from ottenok.papers.bert import term_ends

    window, ends, marks = context.window(), term_ends(context), []
    for at, segment in enumerate(encoding.sequence_ids):
        row = [segment is None and at == 0, segment is None and at > 0]
        if segment == 0:
            place = bisect_left(ends, encoding.offsets[at][1])
            row.append(place in (window.subject, window.object))
            row += [has(window.terms[place]) for has in _GROUPS.values()]
        marks.append(row + [False] * (len(_TARGETS) - len(row)))
    return marks


def _plot_sums(models: Mapping[str, Sums]) -> Figure:
    figure = Figure((9, 3 * len(models)), layout="constrained")
    grid = figure.subplots(len(models), len(_GROUPS), squeeze=False)
    for row, (name, groups) in zip(grid, models.items(), strict=True):
        for axes, (group, samples) in zip(row, groups.items(), strict=True):
            for label, sample in zip(("sentiment", "neutral"), samples, strict=True):
                axes.ecdf(sample.round(3), label=f"{label} contexts", compress=True)
            axes.set_title(f"{_label(name)}: KS = {_compare(*samples)['ks']:.2f}")
            axes.set(xlabel=f"attention on {group}", ylabel="cumulative share", xlim=(0, 1))
            axes.legend(loc="lower right")
    return figure


def _plot_layers(models: Mapping[str, np.ndarray]) -> Figure:
    figure = Figure((3 * len(_TARGETS), 3.5), layout="constrained")
    for column, axes in enumerate(figure.subplots(1, len(_TARGETS))):
        for shares in models.values():
            axes.plot(range(1, len(shares) + 1), shares[:, column], marker=".")
        axes.set(title=_TARGETS[column], xlabel="layer", ylim=(0, None))
    figure.supylabel("share of attention")
    figure.legend(axes.lines, list(map(_label, models)), loc="outside lower center", ncols=4)
    return figure


def _label(model: str) -> str:
    return Path(model).name.replace("$", r"\$")  # A dollar would begin a formula.
