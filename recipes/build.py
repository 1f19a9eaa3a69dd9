"""Runs a recipe. It is seeded, and resumes from the checkpoints of the same settings and data."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from random import Random

import torch

from ottenok.model.folder import Folder, check_target
from ottenok.model.inputs import Vocabulary
from ottenok.model.reading import Words
from ottenok.nn.blocks import trained_parameters
from ottenok.nn.heads import HEADS
from ottenok.nn.network import Model
from ottenok.train import export
from ottenok.train.checkpoints import checkpoint_in
from ottenok.train.mixture import Dataset, Mixture
from ottenok.train.pruning import prune
from ottenok.train.trainer import Progress, fit
from ottenok.train.transplant import transplant_heads
from recipes.attitude_labels import connotations
from recipes.calibration import Calibration
from recipes.lessons import Lessons
from recipes.sources import Material
from recipes.stages import TAUGHT, Recipe, Stage

_PRUNING_BATCHES = 60
_SAMPLE_OF_A_SOURCE = 50


@dataclass
class Build:
    recipe: Recipe
    material: Material
    output: Path
    start: Folder | None = None
    """A model to go on from, instead of the hub's encoder."""
    teacher: str = "large"
    progress: Progress | None = None

    def run(self) -> None:
        check_target(self.output)
        torch.manual_seed(self.material.seed)
        model = self._first_model()
        trainable = trained_parameters(model.network).values()
        history: list[object] = [self.start.checksums if self.start else self.recipe.encoder]
        if self.recipe.heads_from and not self.start:
            history.append(Folder.open(self.recipe.heads_from).checksums)
        for number, stage in enumerate(self.recipe.stages):
            datasets = [replace(self._dataset(n), share=s) for n, s in stage.shares.items()]
            seed = self.material.seed + number
            mixture = Mixture(
                datasets, model.vocabulary, self.material.augment, stage.batch_size, seed
            )
            history += [stage, mixture.fingerprint()]
            if stage.pruned_share:
                sample = list(islice(mixture.batches(0), _PRUNING_BATCHES))
                prune(model.network, sample, stage.pruned_share)
            for weights in trainable:
                weights.requires_grad_()
            model.network.encoder.freeze(stage.frozen_layers)
            checkpoint = checkpoint_in(self._work, history)
            fit(
                model.network,
                mixture.batches,
                model.network.loss,
                stage.schedule,
                checkpoint,
                self.progress,
            )
        card = (
            f"# {self.output.name}\n\nBuilt with `python -m recipes`. Its training data and their "
            "licences are those in Ottenok's docs/models.md. It has not been scored; "
            "`benchmarks/quality.py --model FOLDER` does that.\n"
        )
        # Settings are fitted to the saved weights, as rounding moves the scores a little.
        export.save(model, self.output, {}, card)
        export.save(
            model, self.output, Calibration(self.material, Folder.open(self.output)).run(), card
        )

    def _first_model(self) -> Model:
        if self.start is None:
            model = Model.pretrained(self.recipe.encoder, connotations())
            if self.recipe.heads_from:
                donor = export.restore(Folder.open(self.recipe.heads_from))
                transplant_heads(donor, model, self._sample(self.recipe.stages[0]))
            return model
        network, vocabulary, encoder = export.restore(self.start)
        network.heads.update(
            {name: head() for name, head in HEADS.items() if name not in network.heads}
        )
        return Model(network, Vocabulary(vocabulary.tokenizer, connotations()), encoder)

    def _sample(self, stage: Stage) -> list[Words]:
        random, sources = Random(self.material.seed), map(self._dataset, stage.shares)
        drawn = (random.choices(source.examples, k=_SAMPLE_OF_A_SOURCE) for source in sources)
        return list(dict.fromkeys(example.words for examples in drawn for example in examples))

    def _dataset(self, name: str) -> Dataset:
        return self._taught if name == TAUGHT else self.material.dataset(name)

    @cached_property
    def _taught(self) -> Dataset:
        return Lessons(self.material, Folder.open(self.teacher), self._work).dataset()

    @property
    def _work(self) -> Path:
        return Path(f"{self.output}.checkpoints")
