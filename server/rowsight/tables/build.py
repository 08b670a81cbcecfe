"""From the model's reading of a page to its tables."""

from rowsight.page.tree import VisionTree
from rowsight.reading import Reading, Record, Region
from rowsight.result import Cell, Column, Row, Table
from rowsight.tables.drafts import Draft, add_columns
from rowsight.tables.extras import aligned_drafts
from rowsight.tables.fields import PRODUCT_COLUMNS, STANDARD_COLUMNS, field_cells
from rowsight.tables.grid import Grids
from rowsight.tables.labelled import labelled_drafts
from rowsight.tables.misfits import drop_misfits
from rowsight.tables.stated import fill_from_markup
from rowsight.tables.tabular import lists_products, table_drafts
from rowsight.tables.titles import Titles
from rowsight.tables.values import FieldReader


def build_tables(tree: VisionTree, reading: Reading) -> list[Table]:
    """One table for each region of the reading, the main one first."""
    reader = FieldReader(tree)
    grids, titles = Grids(reader.view), Titles(reader.view, reading)
    tables = []
    for region in reading.regions:
        if not region.records:
            continue
        if reading.kind == "detail" and region.role == "main":
            tables.append(_detail_table(reader, region, reading))
        else:
            tables.append(_list_table(reader, grids, region, titles.of(region)))
    return tables


def _list_table(reader: FieldReader, grids: Grids, region: Region, title: str) -> Table:
    records, top = region.records, reader.view.top
    cells = [field_cells(reader, record) for record in records]
    drop_misfits(reader, records, cells)
    # A node that gave no value is free for another column.
    records = [_with_fields(record, own) for record, own in zip(records, cells, strict=True)]
    is_product = 2 * sum("price" in own for own in cells) >= len(cells)
    if layout := grids.lay_out(records):
        is_product = is_product and lists_products(reader, grids, layout, records)
        drafts = table_drafts(reader, grids, layout, records, cells, is_product)
    else:
        drafts = aligned_drafts(reader, records, cells, is_product)
    rows = [
        Row(nodes=[top[root] for root in record.roots], confidence=record.confidence, cells=own)
        for record, own in zip(records, cells, strict=True)
    ]
    return Table(role=region.role, title=title, columns=_columns(reader, cells, drafts, is_product), rows=rows)


def _with_fields(record: Record, cells: dict[str, Cell]) -> Record:
    if record.fields.keys() <= cells.keys():
        return record
    kept = {name: choice for name, choice in record.fields.items() if name in cells or name == "regular_price"}
    return Record(record.roots, record.confidence, kept)


def _detail_table(reader: FieldReader, region: Region, reading: Reading) -> Table:
    view, record = reader.view, region.records[0]
    cells = field_cells(reader, record)
    is_product = "price" in cells or "sku" in cells or "availability" in cells
    others = [root for other in reading.regions[1:] for each in other.records for root in each.roots]
    drafts = labelled_drafts(reader, record, others, cells, is_product)
    fill_from_markup(view.snapshot, cells)
    if is_product and "link" not in cells and view.snapshot.url.startswith(("http://", "https://")):
        cells["link"] = {"value": view.snapshot.url, "text": view.snapshot.url, "nodes": [], "confidence": 1.0}
    # The record's root is the whole page, so what is outlined is the block that holds its main fields.
    nodes = [choice.node for name, choice in record.fields.items() if name in ("name", "price", "image")]
    block = view.common_ancestor(min(nodes), max(nodes)) if nodes else record.roots[0]
    row = Row(nodes=[view.node[block]], confidence=record.confidence, cells=cells)
    return Table(role=region.role, title="", columns=_columns(reader, [cells], drafts, is_product), rows=[row])


def _columns(reader: FieldReader, rows: list[dict[str, Cell]], drafts: list[Draft], is_product: bool) -> list[Column]:
    """The standard columns, any that a user taught the model, then the drafts, whose cells go into `rows`."""
    filled = set(PRODUCT_COLUMNS if is_product else ()).union(*rows)
    columns = [Column(name=name, type=kind) for name, kind in STANDARD_COLUMNS.items() if name in filled]
    columns += [Column(name=name, type="text") for name in sorted(filled - STANDARD_COLUMNS.keys())]
    # Scripts rely on what a product's standard columns hold, so no other column may take one of their names.
    add_columns(reader, drafts, columns, rows, STANDARD_COLUMNS if is_product else ())
    return columns
