"""A trade shop's list: one table, with a product in each row and a quantity to order it by."""

from rowsight.learn.generated import cards, chrome
from rowsight.learn.generated.elements import Content, Element
from rowsight.learn.generated.prices import money
from rowsight.learn.generated.shop import Page, spec_value
from rowsight.learn.generated.site import Site

_CELL = "padding:6px 10px;border-bottom:1px solid #ddd;text-align:start"


def _columns(site: Site, measures: list[str]) -> list[tuple[str, Content]]:
    """One product's cells, each with its column's title."""
    record, product, has = site.record("main"), cards.new_product(site), site.has
    name = cards.linked(site, record, product.url, product.name) if has("name link", 0.8) else product.name
    shown = money(site, product.price)
    price = record.label("price", site.el("span|b", "price", shown), text=shown, amount=product.price)
    prices: list[tuple[str, Content]] = [(site.say("price"), price)]
    for step, least in enumerate(site.pick("tiers", (), (), (10,), (5, 25), (10, 50, 100)), 1):
        prices.append((f"{least}+", site.el("span", "amount", money(site, product.price * (1 - 0.07 * step)))))
    groups: list[tuple[float, list[tuple[str, Content]]]] = [
        (
            0,
            [
                (
                    site.say(site.pick("name title", "product", "description")),
                    record.label("name", Element("span", name)),
                )
            ],
        ),
        (2, [(measure, spec_value(site)) for measure in measures]),
        (3, prices),
    ]
    if has("thumbnails", 0.7):
        groups.append((-3, [("", cards.photo(site, record, product, *site.pick("thumb", (48, 48), (80, 80))))]))
    if has("codes", 0.8):
        code = cards.linked(site, record, product.url, product.sku) if has("code link", 0.4) else product.sku
        groups.append((-0.7, [(site.say("sku"), record.label("sku", site.el("span", "sku", code)))]))
    if has("brands", 0.3):
        groups.append((0.7, [(site.say("brand"), record.label("brand", site.el("span", "brand", product.brand)))]))
    if has("stock", 0.4):
        site.habits["availability worded"] = False
        groups.append((3, [(site.say("availability"), cards.stock(site, record))]))
    if has("order", 0.8):
        groups.append((6, [("", [Element("input", size="2"), site.button(site.say("buy"))])]))
    return [column for group in site.order("table order", groups, 0.7) for column in group]


def order_table(site: Site) -> Page:
    title, measures = site.any("noun"), site.some("specs", 0, 3)
    rows = []
    for _ in site.times(5, 16):
        columns = _columns(site, measures)
        cells = (site.el("td", "", cell, css=_CELL) for _, cell in columns)
        rows.append(site.records[-1].root(site.el("tr", "row", cells)))
    titles = Element("tr", (site.el("th", "label", name.rstrip(":："), css=_CELL) for name, _ in columns))
    sections = (
        [Element("thead", titles), Element("tbody", rows)] if site.chance(0.7) else Element("tbody", titles, rows)
    )
    main = [chrome.page_title(site, title), site.el("table", "table", sections, css="width:100%"), chrome.pager(site)]
    side = chrome.filters(site) if site.chance(0.5) else None
    return Page("list", title, [chrome.breadcrumbs(site, title), chrome.columns(site, main, side)])
