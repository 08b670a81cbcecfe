"""A trade shop's list: one table, with a product in each row or in each few rows."""

from rowsight.learn.generated import cards, chrome
from rowsight.learn.generated.elements import Content, Element, Record
from rowsight.learn.generated.prices import money, plain_price, price_block, quantity_breaks, rounded
from rowsight.learn.generated.shop import Page, spec_value
from rowsight.learn.generated.site import Site

_CELL = "padding:6px 10px;border-bottom:1px solid #ddd;text-align:start"

type _Column = tuple[str, Content]
"""A title, and one product's cell."""


def _prices(site: Site, record: Record, amount: float) -> list[_Column]:
    form = site.pick("price form", "plain", "block", "tiers", "tiers", "breaks", "breaks", "listed")
    if form in ("block", "breaks"):
        return [(site.say("price"), (price_block if form == "block" else quantity_breaks)(site, record, amount))]
    columns: list[_Column] = [(site.say("price"), plain_price(site, record, "price", amount))]
    if form == "listed":
        listed = rounded(site, amount * site.rng.uniform(1.15, 1.6))
        columns.insert(0, (site.say("was"), plain_price(site, record, "regular_price", listed)))
    elif form == "tiers":
        tiers = enumerate(site.pick("tiers", (10,), (5, 25), (10, 50, 100)), 1)
        columns += [(f"{least}+", money(site, amount * (1 - 0.07 * step))) for step, least in tiers]
    return columns


def _figure(site: Site, title: str) -> str:
    """Its unit may stand in the title, which leaves a number that looks like a price."""
    _, thousands, decimal, _, _ = site.money_format
    form = site.pick(f"figure {title}", "measure", "measure", "decimal", "count")
    if form == "decimal":
        return f"{site.rng.uniform(0.2, 40):.2f}".replace(".", decimal or ".")
    return f"{site.rng.randint(20, 90_000):,}".replace(",", thousands) if form == "count" else spec_value(site)


def _stock(site: Site, record: Record) -> Content:
    site.habits["availability worded"] = False
    site.habits["figure stock"] = "count"
    return [
        site.el("b|span", "count", _figure(site, "stock")) if site.has("counted", 0.5) else None,
        cards.stock(site, record),
    ]


def _columns(site: Site, measures: list[str]) -> list[_Column]:
    record, product, has = site.record("main"), cards.new_product(site), site.has
    name = cards.linked(site, record, product.url, product.name) if has("name link", 0.7) else product.name
    name_title = site.say(site.pick("name title", "product", "description"))
    groups: list[tuple[float, list[_Column]]] = [
        (0, [(name_title, record.label("name", Element("span", name)))]),
        (2, [(measure, _figure(site, measure)) for measure in measures]),
        (3, _prices(site, record, product.price)),
    ]
    if has("thumbnails", 0.7):
        groups.append((-3, [("", cards.photo(site, record, product, *site.pick("thumb", (56, 56), (90, 90))))]))
    if has("codes", 0.8):
        code = cards.linked(site, record, product.url, product.sku) if has("code link", 0.5) else product.sku
        groups.append((-0.7, [(site.say("sku"), record.label("sku", site.el("span", "sku", code)))]))
    if has("brands", 0.3):
        groups.append((0.7, [(site.say("brand"), record.label("brand", site.el("span", "brand", product.brand)))]))
    if has("stock", 0.5):
        groups.append((2.5, [(site.say("availability"), _stock(site, record))]))
    if has("order", 0.8):
        groups.append((6, [("", [Element("input", size="2"), site.button(site.say("buy"))])]))
    return [column for group in site.order("table order", groups, 0.7) for column in group]


def _rows(site: Site, columns: list[_Column], height: int) -> list[Element]:
    """The last product's rows. Its first cell spans them, and where there are several, values carry their titles."""
    (_, first), *rest = columns
    cells = [
        site.el("td", "", f"{title} " if height > 1 and isinstance(cell, str) else None, cell, css=_CELL)
        for title, cell in rest
    ]
    lines = [cells[len(cells) * line // height : len(cells) * (line + 1) // height] for line in range(height)]
    lines[0].insert(0, site.el("td", "", first, css=_CELL, rowspan=str(height) if height > 1 else None))
    return [site.records[-1].root(site.el("tr", "" if at else "row", line)) for at, line in enumerate(lines) if line]


def order_table(site: Site) -> Page:
    title, measures, height = site.any("noun"), site.some("specs", 1, 3), site.rng.choice([1, 1, 1, 1, 2, 3])
    rows = []
    for _ in site.times(5, 14):
        columns = _columns(site, measures)
        rows += _rows(site, columns, min(height, len(columns) - 1))
    titles = Element("tr", (site.el("th", "label", name.rstrip(":："), css=_CELL) for name, _ in columns))
    if height > 1 or site.chance(0.3):
        sections = [Element("tbody", titles if height == 1 else None, rows)]
    else:
        sections = [Element("thead", titles), Element("tbody", rows)]
    main = [chrome.page_title(site, title), site.el("table", "table", sections, css="width:100%"), chrome.pager(site)]
    side = chrome.filters(site) if site.chance(0.5) else None
    return Page("list", title, [chrome.breadcrumbs(site, title), chrome.columns(site, main, side)])
