"""A trained model and its file: an .npz of plain arrays, one of which holds a JSON header."""

import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel, ValidationError

from rowsight.errors import RowsightError
from rowsight.model.forest import Forest
from rowsight.model.graph import Floats, Ints, Labels
from rowsight.model.key_table import KeyTable
from rowsight.model.mean_field import initial_edges, mean_edges
from rowsight.model.methods import Method
from rowsight.model.network import (
    Observation,
    Parameters,
    Pass,
    initial_network,
    members_of,
    side_by_side,
    word_matrices,
)
from rowsight.model.second_opinion import VIEWS, Forests
from rowsight.model.sum_product import FORBIDDEN
from rowsight.resources import SHIPPED_MODEL
from rowsight.unpacking import UnpackingError, check_unpacking

VERSION = 1
MAX_BYTES = 100 * 2**20


class ModelError(RowsightError):
    """The model file is missing, damaged or of another version."""


class Header(BaseModel):
    version: Literal[1] = 1
    fields: list[str]
    features: list[str]
    """The names of the input rows. Features are matched by name, so a model outlives the features that it knows."""
    method: Method = Method.DHMRF
    global_features: bool = True
    sites: int = 0
    """How many real sites it was first trained on; 0 if that is not known."""
    calibration: dict[str, tuple[float, float]] = {}
    """For `list.FIELD` and `detail.FIELD`: the slope and offset that turn the model's log-odds into measured ones."""
    patterns: dict[str, list[str]] = {}
    """For a field, the wordings that were found to introduce its values."""


@dataclass(frozen=True)
class Model:
    header: Header
    vocabulary: Ints
    """The hashed word of each row of the parameter `words`."""
    parameters: Parameters
    forests: Forests = field(default_factory=dict)

    @cached_property
    def labels(self) -> Labels:
        return Labels(len(self.header.fields))

    @cached_property
    def words(self) -> KeyTable:
        return KeyTable(self.vocabulary, np.arange(len(self.vocabulary)))

    @property
    def unused_relations(self) -> tuple[str, ...]:
        return () if self.header.global_features else ("column", "card")

    def restricted(self, method: Method) -> Model:
        """The same weights under another method. One that was trained for that method does better."""
        return replace(self, header=self.header.model_copy(update={"method": method}))

    def for_features(self, names: list[str]) -> Model:
        """The model with one input row for each of these features. Those that it does not know weigh nothing."""
        if names == self.header.features:
            return self
        row = {name: place for place, name in enumerate(self.header.features)}
        weights = np.pad(self.parameters["input"], ((0, 1), (0, 0)))[[row.get(name, -1) for name in names]]
        column = {name: place for place, name in enumerate(names)}
        places = np.array([column.get(name, -1) for name in self.header.features])
        return Model(
            self.header.model_copy(update={"features": names}),
            self.vocabulary,
            self.parameters | {"input": weights},
            {name: forest.renumbered(places) for name, forest in self.forests.items()},
        )

    def restrict_scores(self, scores: Floats) -> Floats:
        if not self.header.method.regroups:
            scores[:, self.labels.regrouped] = FORBIDDEN
        return scores

    def score(self, observation: Observation) -> Floats:
        """(nodes, labels)"""
        words = word_matrices(observation, self.words.find, len(self.vocabulary))
        return self.restrict_scores(Pass(self.parameters, observation, words, without=self.unused_relations).scores)


def new_model(header: Header, vocabulary: Ints, width: int, rng: np.random.Generator) -> Model:
    labels = Labels(len(header.fields))
    network = initial_network(len(header.features), len(vocabulary), labels, width, rng)
    return Model(header, vocabulary, network | initial_edges(labels, rng))


def ensemble(members: Sequence[Model]) -> Model:
    """One model that averages these networks, which have one header and one vocabulary."""
    parts = [member.parameters for member in members]
    return replace(members[0], parameters=side_by_side(parts) | mean_edges(parts))


def save_model(model: Model, path: Path) -> None:
    from rowsight.export.files import atomic_file

    arrays = {"header": np.array(model.header.model_dump_json()), "vocabulary": model.vocabulary} | model.parameters
    for name, forest in model.forests.items():
        arrays |= {f"forest.{name}.{part}": values for part, values in vars(forest).items()}
    with atomic_file(path) as file:
        np.savez(file, allow_pickle=False, **arrays)


def _take_forests(arrays: dict[str, np.ndarray]) -> Forests:
    parts: dict[str, dict[str, np.ndarray]] = {}
    for key in [key for key in arrays if key.startswith("forest.")]:
        _, name, part = key.split(".")
        parts.setdefault(name, {})[part] = arrays.pop(key)
    return {name: Forest(**each) for name, each in parts.items()}


def load_model(path: Path | None = None) -> Model:
    """Read a model file; without a path, the one that ships with Rowsight."""
    path = path or SHIPPED_MODEL
    advice = "Train it again, or leave it out to use the model that ships with Rowsight."
    try:
        with path.open("rb") as file, zipfile.ZipFile(file) as listing:
            check_unpacking(listing.infolist(), MAX_BYTES)
            arrays = dict(np.lib.npyio.NpzFile(file))
        header, vocabulary = Header.model_validate_json(str(arrays.pop("header"))), arrays.pop("vocabulary")
        forests = _take_forests(arrays)
        model = Model(header, vocabulary, arrays, forests)
        _check(model)
    except OSError as error:
        raise ModelError(f"The model {path} cannot be read: {error.strerror or error}.") from None
    except UnpackingError as error:
        raise ModelError(f"The model {path} cannot be read. {error}") from None
    except ValidationError as error:
        newer = any(fault["loc"] == ("version",) for fault in error.errors())
        cause = f"is not of format {VERSION}. Update Rowsight" if newer else "has a damaged header"
        raise ModelError(f"The model {path} {cause}. {advice}") from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        ValueError,
        TypeError,
        AttributeError,
        NotImplementedError,
    ) as error:
        raise ModelError(f"{path} is damaged or is not a Rowsight model ({error}). {advice}") from None
    return model


def _check(model: Model) -> None:
    members = members_of(model.parameters)
    like = ensemble(
        [new_model(model.header, model.vocabulary, members[0].stop, np.random.default_rng(0))] * len(members)
    )
    for name, expected in like.parameters.items():
        values = model.parameters[name]
        if values.shape != expected.shape or values.dtype != expected.dtype or not np.isfinite(values).all():
            raise ValueError(f"the array `{name}` is wrong")
    if model.vocabulary.dtype != np.int64 or model.vocabulary.ndim != 1:
        raise ValueError("the vocabulary is wrong")
    for name, forest in model.forests.items():
        if not forest.fits(VIEWS.get(name, 0), len(model.header.features)):
            raise ValueError(f"the forest `{name}` is wrong")
