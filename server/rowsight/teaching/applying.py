"""Reads a page under a lesson: its examples become clamps, and inference runs again around them."""

from dataclasses import dataclass, field, replace

from rowsight.page.tree import Atom, VisionTree
from rowsight.pipeline import to_extraction
from rowsight.reading import FIELDS, Choice, Clamps, Reading, Record
from rowsight.result import DOUBTFUL, Column, Extraction, Table
from rowsight.tables.drafts import Draft, add_columns
from rowsight.tables.fields import STANDARD_COLUMNS, drop_fields, field_cells
from rowsight.tables.kinds import split_label
from rowsight.teaching.lesson import Lesson
from rowsight.teaching.page import Page
from rowsight.teaching.records import taught_rows
from rowsight.teaching.values import RowValues

# One text often states both.
_SHARING = ({"price", "regular_price"}, {"rating", "review_count"})


@dataclass
class Outcome:
    tree: VisionTree
    reading: Reading
    """The user's own columns are fields of its main records."""
    rows: list[int]
    extraction: Extraction
    """Before the lesson's layout is applied."""
    lesson: Lesson | None = None
    lost: list[str] = field(default_factory=list)
    """Taught columns that this page has no like of. They are empty."""


def untaught(page: Page) -> Outcome:
    reading, rows = page.untaught
    return Outcome(page.tree, reading, rows, to_extraction(page.tree, reading))


def apply_lesson(page: Page, lesson: Lesson) -> Outcome | None:
    """None if the page lacks the list that the lesson chose."""
    rows = [0] if lesson.kind == "detail" else [] if lesson.kind == "none" else taught_rows(page, lesson)
    if rows is None:
        return None
    taught: dict[str, dict[int, int]] = {}
    if rows and lesson.columns:
        values = RowValues(page, rows)
        taught = {name: values.column(examples) for name, examples in lesson.columns.items()}
    lost = [name for name in taught if not taught[name] and any(each.usual for each in lesson.columns[name])]
    emptied = {*lost, *lesson.cleared}
    if rows == page.untaught.rows and not taught.keys() & set(page.model.header.fields):
        reading = page.untaught.reading
    else:
        clamps = Clamps(lesson.kind if rows else "none", rows if lesson.kind == "list" else [], {})
        clamps.fields = {name: list(nodes.values()) for name, nodes in taught.items()}
        clamps.not_fields = {name: list(range(len(page.tree))) for name in emptied}
        reading, rows = page.infer(clamps)
    if not rows or not taught:
        return Outcome(page.tree, reading, rows, to_extraction(page.tree, reading), lesson)
    main, *others = reading.regions
    values_of = [{name: nodes[row] for name, nodes in taught.items() if row in nodes} for row in range(len(rows))]
    records = [_without_claimed(record, own) for record, own in zip(main.records, values_of, strict=True)]
    extraction = to_extraction(page.tree, Reading(reading.kind, [replace(main, records=records), *others]))
    for record, own in zip(records, values_of, strict=True):
        record.fields.update({name: Choice(node, 1.0, taught=True) for name, node in own.items()})
    table = extraction["tables"][0]
    for name, nodes in taught.items():
        if name not in FIELDS:
            _set_column(page, table, name, nodes)
            continue
        _set_field(page, table, records, name, nodes, name in emptied)
        if any(example.usual for example in lesson.columns[name]):
            _doubt_others(table, name, nodes)
    reading = Reading(reading.kind, [replace(main, records=records), *others])
    return Outcome(page.tree, reading, rows, extraction, lesson, lost)


def _without_claimed(record: Record, taught: dict[str, int]) -> Record:
    """What the user calls the seller is not the description, whatever the model took it for."""
    fields = {
        name: choice._replace(taught=name in taught)
        for name, choice in record.fields.items()
        if name in taught
        or name in ("name", "price", "image", "link")
        or all(node != choice.node or {name, other} in _SHARING for other, node in taught.items())
    }
    return replace(record, fields=fields)


def _set_field(
    page: Page, table: Table, records: list[Record], name: str, nodes: dict[int, int], only_taught: bool
) -> None:
    """Tables may move a field into another column, or fill its gaps. What was taught stands as it was taught."""
    family = ("price", "regular_price", "currency") if name.endswith("price") else (name,)
    for number, (row, record) in enumerate(zip(table["rows"], records, strict=True)):
        if only_taught and number not in nodes:
            drop_fields(row["cells"], [name])
        elif number in nodes and name in row["cells"]:
            row["cells"][name]["confidence"] = 1.0
        elif number in nodes:
            fields = {other: choice for other, choice in record.fields.items() if other in family}
            row["cells"] |= field_cells(page.reader, replace(record, fields=fields))
    shown = {column["name"] for column in table["columns"]}
    for place, other in enumerate(STANDARD_COLUMNS):
        if (
            other in family
            and other not in shown
            and (other == name or any(other in r["cells"] for r in table["rows"]))
        ):
            before = len(shown.intersection(list(STANDARD_COLUMNS)[:place]))
            table["columns"].insert(before, Column(name=other, type=STANDARD_COLUMNS[other]))
            shown.add(other)


def _doubt_others(table: Table, name: str, nodes: dict[int, int]) -> None:
    """Where nearly every row has the taught value, the model's choice in the rest may be the very fault."""
    for number, row in enumerate(table["rows"]):
        if number not in nodes and (cell := row["cells"].get(name)):
            cell["confidence"] = min(cell["confidence"], DOUBTFUL - 0.1)


def _set_column(page: Page, table: Table, name: str, nodes: dict[int, int]) -> None:
    """Adds a column of the user's. It takes the place of one with its name or its values."""
    view, draft, rows = page.reader.view, Draft(name), [row["cells"] for row in table["rows"]]
    texts = {row: view.text(node) for row, node in nodes.items()}
    labelled = len({split_label(text)[0] for text in texts.values()}) == 1
    for row, node in sorted(nodes.items()):
        if view.atom[node] == Atom.PICTURE:
            draft.type, text = "image", view.picture(node)
        elif view.atom[node] == Atom.EMPTY and not texts[row]:
            draft.type, text = "link", view.link(node)
        else:
            text = split_label(texts[row])[1] if labelled else texts[row]
        draft.add(row, text.strip(" ,|•·"), [view.node[node]], 1.0)

    def is_replaced(other: str) -> bool:
        same = sum(other in rows[row] and rows[row][other]["text"] == cell["text"] for row, cell in draft.cells.items())
        repeated = 0 < same == sum(other in cells for cells in rows) and other not in STANDARD_COLUMNS
        return repeated or other.casefold() == name.casefold()

    names = [column["name"] for column in table["columns"]]
    replaced = [other for other in names if is_replaced(other)]
    for cells in rows:
        drop_fields(cells, replaced)
    columns = [column for column in table["columns"] if column["name"] not in replaced]
    add_columns(page.reader, [draft], columns, rows)
    if name in names:
        columns.insert(names.index(name), columns.pop())
    table["columns"] = columns
