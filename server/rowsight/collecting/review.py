"""A stored page as the review page draws it. Numbers in what it is sent are tree nodes."""

from collections.abc import Sequence
from typing import TypedDict

from rowsight.collecting.intake import KEY_FIELDS
from rowsight.learn.labels import PageLabels
from rowsight.model.weights import Model
from rowsight.page.snapshot import Flag, Snapshot
from rowsight.page.tree import Atom, VisionTree
from rowsight.reading import Record
from rowsight.result import Kind
from rowsight.teaching.corrections import Correction, corrected
from rowsight.teaching.labelling import page_labels


class Drawing(TypedDict):
    """The vision tree as columns."""

    node: list[int]
    """The snapshot node, as a correction names it."""
    parent: list[int]
    box: list[list[int]]
    look: list[str]
    """`text`, `struck`, `picture` or `control`; empty for a block and for what the visitor did not see."""
    text: list[str]
    font: list[list[int]]
    """Size and weight."""
    width: int


class MarkedField(TypedDict):
    node: int
    text: str
    confidence: float


class MarkedRecord(TypedDict):
    roots: list[int]
    fields: dict[str, MarkedField]


class Marks(TypedDict):
    kind: Kind
    records: list[MarkedRecord]
    labels: str
    """The labels' JSON. Accepting sends it back, so what is stored is what was shown."""


_LOOKS = {Atom.TEXT: "text", Atom.PICTURE: "picture", Atom.CONTROL: "control"}
_SHOWN_LETTERS = 120


def drawing_of(tree: VisionTree) -> Drawing:
    snapshot, columns = tree.snapshot, tree.snapshot.columns
    # Banners and dialogs would cover what is to be reviewed.
    unseen = tree.hidden | (tree.flags & Flag.FLOATING.value > 0)
    looks = zip(tree.atom.tolist(), unseen.tolist(), (tree.flags & Flag.STRUCK.value).tolist(), strict=True)
    return {
        "node": tree.node.tolist(),
        "parent": tree.parent.tolist(),
        "box": tree.box.tolist(),
        "look": ["" if hidden else "struck" if struck else _LOOKS.get(atom, "") for atom, hidden, struck in looks],
        "text": [snapshot.strings[index] for index in tree.text_index.tolist()],
        "font": [[columns["font_size"][node], columns["font_weight"][node]] for node in tree.node.tolist()],
        "width": snapshot.viewport[0],
    }


def reviewed_marks(snapshot: Snapshot, model: Model, corrections: Sequence[Correction]) -> Marks:
    """Accepting says that the labels shown are right. It does not say that every minor field has been found."""
    outcome = corrected(snapshot, model, corrections)
    labels = page_labels(outcome)
    checked = {*KEY_FIELDS, *(outcome.lesson.columns if outcome.lesson else ())}
    checked.update(name for record in labels.records for name in record.fields)
    labels.complete = [name for name in labels.complete if name in checked]
    read = [record for region in outcome.reading.regions if region.role == "main" for record in region.records]
    return marks_of(outcome.tree, labels, read)


def marks_of(tree: VisionTree, labels: PageLabels, read: Sequence[Record] = ()) -> Marks:
    """`read` holds the model's records behind the labels' main ones, for their confidences."""

    def placed(nodes: list[int]) -> list[int]:
        return [int(tree.of_snapshot[node]) for node in nodes if node >= 0 and tree.of_snapshot[node] >= 0]

    records: list[MarkedRecord] = []
    for place, record in enumerate(record for record in labels.records if record.role == "main"):
        choices = read[place].fields if read else {}
        fields: dict[str, MarkedField] = {
            name: {
                "node": node,
                "text": (tree.link(node) if name == "link" else tree.text(node))[:_SHOWN_LETTERS],
                "confidence": choices[name].confidence if name in choices else 1,
            }
            for name, entries in record.fields.items()
            for node in placed([entry.node for entry in entries])[:1]
        }
        records.append({"roots": placed(record.roots), "fields": fields})
    return {"kind": labels.kind, "records": records, "labels": labels.model_dump_json()}
