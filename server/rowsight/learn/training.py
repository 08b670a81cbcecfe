"""Fits a model to examples."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from threadpoolctl import threadpool_limits

from rowsight.features.describe import describe
from rowsight.learn.evidence import Evidence, gather_evidence
from rowsight.learn.labels import LabelledPage
from rowsight.learn.loss import page_loss, records_given
from rowsight.learn.optimiser import Optimiser
from rowsight.model.graph import KINDS, Floats, Ints
from rowsight.model.mean_field import paired_means
from rowsight.model.methods import Method
from rowsight.model.network import Observation, Parameters, Pass, word_matrices
from rowsight.model.second_opinion import judge_fields
from rowsight.model.sum_product import infer
from rowsight.model.weights import Header, Model, new_model
from rowsight.page.tree import build_tree

# The chance that a step sees nothing of a source, so that the model stands without each.
_SOURCE_DROPOUT = {"markup": 0.2, "class": 0.2, "address": 0.4, "tag": 0.1, "text": 0.04}


@dataclass(frozen=True)
class Settings:
    epochs: int = 20
    width: int = 64
    rate: float = 0.01
    decay: float = 0.05
    """Weight decay, towards the weights that training started from if it started from a model."""
    batch: int = 4
    clip: float = 5.0
    """The largest gradient norm of one page, so that a page with a wrong label cannot do much."""
    state_dropout: float = 0.05
    feature_dropout: float = 0.1
    word_dropout: float = 0.4
    min_groups: int = 6
    """A word is learned only if this many sites use it."""
    forest_loudness: float = 1.0
    """A factor on the scores of the forests of the model that training starts from."""
    seed: int = 0


@dataclass
class Example:
    """One view of a page."""

    name: str
    group: str
    observation: Observation
    features: list[str]
    evidence: Evidence

    @property
    def kind(self) -> str:
        return KINDS[self.evidence[0, -len(KINDS) :].argmax()]


def make_example(page: LabelledPage, fields: list[str], method: Method = Method.DHMRF) -> Example:
    description = describe(build_tree(page.snapshot))
    evidence = gather_evidence(description.nodes, page.labels, fields, regroups=method.regroups)
    return Example(page.name, page.group, description.observation, description.names, evidence)


def common_words(examples: Sequence[Example], min_groups: int) -> Ints:
    by_group: dict[str, set[int]] = {}
    for example in examples:
        for bag in example.observation.bags:
            by_group.setdefault(example.group, set()).update(np.unique(bag.key).tolist())
    counts = Counter(key for keys in by_group.values() for key in keys)
    return np.array(sorted(key for key, count in counts.items() if count >= min_groups), np.int64)


def blank_model(
    examples: Sequence[Example],
    fields: list[str],
    settings: Settings,
    method: Method = Method.DHMRF,
    global_features: bool = True,
) -> Model:
    features, sites = examples[0].features, len({example.group for example in examples})
    header = Header(fields=fields, features=features, method=method, global_features=global_features, sites=sites)
    model = new_model(
        header, common_words(examples, settings.min_groups), settings.width, np.random.default_rng(settings.seed)
    )
    if not global_features:
        model.parameters["input"][from_source(header, "global")] = model.parameters["edge.column"][:] = 0
    return model


def from_source(header: Header, source: str) -> Ints:
    return np.flatnonzero([name.startswith(f"{source}.") for name in header.features])


class _Noise:
    """What a step does not see. One draw holds for all of a page's nodes, since its records would outvote any other."""

    def __init__(self, model: Model, settings: Settings, rng: np.random.Generator) -> None:
        self._model, self._settings, self._rng = model, settings, rng
        self._sources = {source: from_source(model.header, source) for source in (*_SOURCE_DROPOUT, "global")}

    def _keep(self, count: int, dropout: float) -> Floats:
        return (self._rng.random(count) >= dropout).astype(np.float32) / np.float32(1 - dropout)

    def states(self, total: Floats) -> Floats:
        return self._keep(total.shape[1], self._settings.state_dropout)

    def rows(self) -> dict[str, Floats]:
        """Factors for the rows of the first layer's parameters."""
        model, settings = self._model, self._settings
        features = self._keep(len(model.header.features), settings.feature_dropout)
        words = self._keep(len(model.vocabulary), settings.word_dropout)
        for source, chance in _SOURCE_DROPOUT.items():
            if self._rng.random() < chance:
                features[self._sources[source]] = 0
                if source in ("class", "text"):
                    words[(model.vocabulary < 0) == (source == "class")] = 0
        if not model.header.global_features:
            features[self._sources["global"]] = 0
        return {"input": features[:, None], "words": words[:, None]}


def example_gradient(
    model: Model,
    example: Example,
    rows: dict[str, Floats],
    thin: Callable[[Floats], Floats],
    means: Floats | None = None,
    forest_loudness: float = 1,
) -> tuple[float, Parameters]:
    """One page's loss and its gradient. `means` takes the place of the first round's marginals."""
    graph, labels, method = example.observation.graph, model.labels, model.header.method
    parameters = model.parameters | {name: model.parameters[name] * factor for name, factor in rows.items()}
    words = word_matrices(example.observation, model.words.find, len(model.vocabulary))
    run = Pass(parameters, example.observation, words, without=model.unused_relations, thin=thin)
    scores = model.restrict_scores(run.scores)
    if example.kind == "detail":
        # Forests are not trained on, so the network must learn to outvote them where they are wrong.
        judge_fields(
            model.forests, example.observation, model.header.fields, scores[:, labels.own_field], forest_loudness
        )
    if method.has_edges and means is None:
        given = records_given(labels, example.evidence) if method is Method.DECOUPLED else 0
        means = paired_means(labels, infer(graph, labels, scores + given), parameters["input"])
    loss = page_loss(graph, labels, method, parameters, scores, example.evidence, means)
    gradient = run.gradient(loss.slope) | loss.edges
    return loss.value, gradient | {name: gradient[name] * factor for name, factor in rows.items()}


def train(
    start: Model,
    pages: Sequence[Sequence[Example]],
    settings: Settings,
    *,
    anchored: bool = False,
    progress: Callable[[int, float], None] | None = None,
) -> Model:
    """Each epoch takes one of every page's views. An `anchored` model decays towards `start` and not towards zero.

    `progress` gets each finished epoch's number and mean loss.
    """
    rng = np.random.default_rng(settings.seed)
    start = start.for_features(pages[0][0].features)
    model = replace(start, parameters={name: values.copy() for name, values in start.parameters.items()})
    optimiser = Optimiser(model.parameters, start.parameters if anchored else None, settings.decay)
    noise = _Noise(model, settings, rng)
    batches = -(-len(pages) // settings.batch)
    steps = settings.epochs * batches
    rates = iter(settings.rate * np.minimum(np.arange(1, steps + 1) / (0.03 * steps), 1 - np.arange(steps) / steps))
    with threadpool_limits(1):
        for epoch in range(settings.epochs):
            total = 0.0
            for batch in np.array_split(rng.permutation(len(pages)), batches):
                summed: Parameters = {}
                for page in batch.tolist():
                    example = pages[page][int(rng.integers(len(pages[page])))]
                    value, gradient = example_gradient(
                        model, example, noise.rows(), noise.states, forest_loudness=settings.forest_loudness
                    )
                    norm = sum(float(np.vdot(values, values)) for values in gradient.values()) ** 0.5
                    factor = min(1, settings.clip / (norm + 1e-9))
                    summed = {name: values * factor + summed.get(name, 0) for name, values in gradient.items()}
                    total += value
                optimiser.step(summed, float(next(rates)))
            if progress:
                progress(epoch + 1, total / len(pages))
    return model
