"""Gives a trained model room for more: a user's own fields, and the words of their sites."""

from dataclasses import replace

import numpy as np

from rowsight.model.graph import Ints, Labels
from rowsight.model.weights import Model

# Summed over a page's nodes, an untrained field must still be unlikely.
_UNLIKELY = -9.0


def with_fields(model: Model, names: list[str]) -> Model:
    """The model with labels for these further fields. It finds none of them until it is trained."""
    old, new = model.labels, Labels(len(model.header.fields) + len(names))
    columns = np.arange(new.count)
    added = np.concatenate([columns[part][old.fields :] for part in (new.field, new.own_field, new.holds)])
    kept = np.setdiff1d(columns, added)

    def widened(name: str, axis: int, size: int) -> np.ndarray:
        values = np.moveaxis(model.parameters[name], axis, 0)
        wider = np.zeros((size, *values.shape[1:]), values.dtype)
        wider[kept[kept < size]] = values
        return np.ascontiguousarray(np.moveaxis(wider, 0, axis))

    grown = {name: widened(name, -1, new.count) for name in ("output", "output.bias")}
    for name, axis in (("edge.column", 0), ("edge.node", 0), ("edge.neighbour", 2)):
        grown[name] = widened(name, axis, new.paired.stop)
    paired = added[added < new.paired.stop]
    grown["output.bias"][paired] = _UNLIKELY
    # This weight enters squared, so it would never move from zero.
    grown["edge.column"][paired] = np.abs(model.parameters["edge.column"]).mean()
    header = model.header.model_copy(update={"fields": model.header.fields + names})
    return replace(model, header=header, parameters=model.parameters | grown)


def with_words(model: Model, words: Ints) -> Model:
    """The model with a row, as yet without weight, for each of these words that it does not know."""
    unknown = np.setdiff1d(words, model.vocabulary)
    rows = np.pad(model.parameters["words"], ((0, len(unknown)), (0, 0)))
    vocabulary = np.concatenate([model.vocabulary, unknown])
    return replace(model, vocabulary=vocabulary, parameters=model.parameters | {"words": rows})
