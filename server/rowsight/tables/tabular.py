"""The columns of a list that is an HTML or ARIA table: its cells under its own headings."""

import re
from collections.abc import Sequence

from rowsight.reading import Record
from rowsight.result import Cell
from rowsight.tables.drafts import Draft, is_control
from rowsight.tables.extras import address_draft, aligned_drafts
from rowsight.tables.fields import drop_fields
from rowsight.tables.grid import Grids, Key, Layout
from rowsight.tables.kinds import DATE, EMAIL, PHONE, URL, kind_of
from rowsight.tables.values import FieldReader

_PRICE = re.compile(
    r"pri[cjsx]|preis|pre[cçzț]|cost|cena|цена|ціна|fiyat|harga|giá|価格|价|가격|قیمت|سعر|[$€£¥]|eur\b|usd", re.I
)
_SCALED = re.compile(r"[mb]illion|\b(?:mn|bn|mio|mrd)\b|млн|млрд", re.I)


def table_drafts(
    reader: FieldReader,
    grids: Grids,
    layout: Layout,
    records: Sequence[Record],
    rows: list[dict[str, Cell]],
    is_product: bool,
) -> list[Draft]:
    """One draft for each column of the table.

    Products keep their standard columns. In any other table with headings, a field that is a whole cell gives way to
    that cell under its heading, and is taken out of `rows`.
    """
    drafts = []
    for number, key in enumerate(_merged_keys(layout), 1):
        nodes = [grids.node(cells.get(key, 0)) for cells in layout]
        inside = [_fields_in(reader, node, record, row) for node, record, row in zip(nodes, records, rows, strict=True)]
        draft = Draft(key[0])
        for index, (node, record) in enumerate(zip(nodes, records, strict=True)):
            if node >= 0:
                draft.add(index, reader.view.cell_text(node), [reader.view.node[node]], record.confidence)
        holders = [index for index, fields in enumerate(inside) if fields and index in draft.cells]
        partial = sum(
            all(_is_part(rows[index][name], draft.cells[index]) for name in inside[index]) for index in holders
        )
        if 2 * partial > len(draft.cells) or (2 * len(holders) > len(draft.cells) and (is_product or not key[0])):
            parts = [
                Record([node] if node >= 0 else [], record.confidence, record.fields)
                for node, record in zip(nodes, records, strict=True)
            ]
            # The heading of the name's column says nothing about what else its cells hold.
            heading = "" if any("name" in fields for fields in inside) else key[0]
            drafts += aligned_drafts(reader, parts, rows, is_product, heading)
            continue
        for index in holders:
            if is_product or not key[0]:
                del draft.cells[index]
            else:
                drop_fields(rows[index], inside[index])
        texts = draft.texts()
        if not texts or is_control(texts):
            controls = {index: node for index, node in enumerate(nodes) if node >= 0}
            drafts += [files] if (files := address_draft(reader, controls, records, rows)).cells else []
        elif key[0] or len(set(texts)) > 1:
            kind = kind_of(texts[0])
            draft.name = key[0] or (kind if kind in (DATE, EMAIL, PHONE, URL) else f"column_{number}")
            drafts.append(draft)
    return drafts


def lists_products(reader: FieldReader, grids: Grids, layout: Layout, records: Sequence[Record]) -> bool:
    """False if the prices are bare numbers under a heading that does not speak of a price, such as populations."""
    priced = [
        (record.fields["price"].node, cells)
        for record, cells in zip(records, layout, strict=True)
        if "price" in record.fields
    ]
    # Tables of figures often put the sign before their first one only.
    amounts = [money for node, _ in priced if (money := reader.money("price", node)) and money.value]
    if 2 * sum(bool(money.sign) for money in amounts) > len(amounts):
        return True
    node, cells = priced[0]
    headings = [
        key[0] for key, cell in cells.items() if 0 <= grids.node(cell) <= node < reader.view.end[grids.node(cell)]
    ]
    return not any(headings) or bool(_PRICE.search(headings[0]) and not _SCALED.search(headings[0]))


def _merged_keys(layout: Layout) -> list[Key]:
    return list(dict.fromkeys(key for cells in layout for key in cells))


def _fields_in(reader: FieldReader, node: int, record: Record, row: dict[str, Cell]) -> list[str]:
    """The record's text fields that lie in a cell."""
    if node < 0:
        return []
    stop = reader.view.end[node]
    return [
        name
        for name, choice in record.fields.items()
        if node <= choice.node < stop and name in row and name not in ("link", "image")
    ]


def _is_part(field: Cell, whole: Cell) -> bool:
    return len(field["text"]) < len(whole["text"]) - 1
