"""Writes clamps into the scores, so that inference keeps them."""

import numpy as np

from rowsight.model.decoding import fix_kind
from rowsight.model.graph import Floats
from rowsight.model.sum_product import FORBIDDEN, REQUIRED
from rowsight.model.weights import Model
from rowsight.reading import Clamps

# A record outweighs all that could stand in its place, such as the hundred blocks inside it.
_RECORD = 10 * REQUIRED
# A field outweighs its rivals in the record. Kept this low, the sum of all a record's fields stays under `_RECORD`.
_FIELD = REQUIRED / 2


def clamp(scores: Floats, model: Model, clamps: Clamps) -> None:
    labels, fields = model.labels, model.header.fields
    scores[0, labels.kind] = 0
    fix_kind(labels, scores, clamps.kind)
    if clamps.leanings is not None:
        leanings = np.full(len(scores), FORBIDDEN)
        leanings[list(clamps.leanings)] = list(clamps.leanings.values())
        scores[:, labels.main_record] += leanings
    scores[clamps.records, labels.record] = 0
    scores[clamps.records, labels.main_record] = _RECORD
    start = labels.own_field.start if clamps.kind == "detail" else labels.field.start
    for label, name in enumerate(fields, start):
        scores[clamps.not_fields.get(name, []), label] = FORBIDDEN
        scores[clamps.fields.get(name, []), label] = _FIELD
