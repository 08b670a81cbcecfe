import pytest

from rowsight.inference import infer_labels, score_nodes
from rowsight.model.sum_product import FORBIDDEN
from rowsight.model.weights import Model
from rowsight.pipeline import to_extraction, to_reading
from rowsight.reading import FIELDS, Clamps
from rowsight.result import plain_table
from tests.model.wishes import MODEL, reading


@pytest.fixture
def first_row(monkeypatch):
    def read(description, kind, wishes, taught=None):
        """The network is made to give each field's texts the scores in `wishes`, and to rule out other nodes."""
        scores, labels = MODEL.score(description.observation), MODEL.labels
        for field, by_text in wishes.items():
            column = (labels.field if kind == "list" else labels.own_field).start + FIELDS.index(field)
            scores[:, column] = FORBIDDEN
            scores[:, labels.holds.start + FIELDS.index(field)] = scores[:, labels.own_block] = 0
            for text, score in by_text.items():
                scores[reading(description, text), column] = score
        monkeypatch.setattr(Model, "score", lambda *_: scores)
        cards = description.nodes.tree.children(1) if kind == "list" else []
        chosen = {field: reading(description, text) for field, text in (taught or {}).items()}
        clamps = Clamps(kind, cards, fields=chosen)
        decoded = infer_labels(description, MODEL, score_nodes(description, MODEL), clamps)
        extraction = to_extraction(description.nodes.tree, to_reading(description, MODEL, decoded))
        return plain_table(extraction["tables"][0])["rows"][0]

    return read
