"""A shop's pages: product lists, and one product's page."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from rowsight.learn.generated import cards, chrome
from rowsight.learn.generated.cards import Product, heading, new_product, related
from rowsight.learn.generated.elements import Content, Element, Record
from rowsight.learn.generated.prices import money, price_block, quantity_breaks, shelf_price
from rowsight.learn.generated.site import HIDDEN, Site


@dataclass
class Page:
    kind: str
    title: str
    body: Content
    object: str = "product"
    url: str = ""
    head: Content = None


def product_list(site: Site) -> Page:
    title, count = (
        site.any(site.pick("title", "menu", "noun")),
        site.rng.choice([4, 5, 6, 6, 8, 8, 9, 10, 12, 12, 16, 24]),
    )
    split = site.pick("split", "", "", "", "", "", "", "banner", "headings", "headings", "carousel", "tabs")
    body: list[Content] = []
    for number in range(site.rng.randint(2, 3) if split else 1):
        grid = cards.grid(site, "main", max(count // 2 - site.rng.randint(0, 2), 3) if split else count)
        if split == "headings":
            body.append(site.el("section|div", "section", heading(site, site.any("noun")), grid))
        elif split == "tabs" and number and site.styled:
            site.records[:] = [record for record in site.records if record.roots[0] not in dict(grid.paths())]
            body.append(site.ignore(site.el("div", "panel", grid, css=HIDDEN, role="tabpanel")))
        elif split == "tabs":
            body += [chrome.links(site, "badge", 2, 3, chrome.ROW), site.el("div", "panel", grid, role="tabpanel")]
        elif number == 1:
            banner = site.link(site.picture("banner", 900, 120, site.any("promo", 20)))
            body += [related(site, 4, title="sponsored") if split == "carousel" else site.wrap("banner", banner), grid]
        else:
            body.append(grid)
    main = [
        chrome.page_title(site, title),
        site.line("text", site.prose(1, 3)) if site.chance(0.3) else None,
        chrome.tiles(site) if site.chance(0.2) else None,
        related(site, 5, title="sponsored") if site.chance(0.15) else None,
        chrome.toolbar(site) if site.chance(0.7) else None,
        site.wrap("results", body),
        chrome.pager(site),
    ]
    side = (
        [*chrome.filters(site), related(site, 4, side=True) if site.chance(0.3) else None]
        if site.chance(0.55)
        else None
    )
    below = [related(site) if site.chance(0.22) else None, chrome.reviews(site) if site.chance(0.06) else None]
    return Page("list", title, [chrome.breadcrumbs(site, title), chrome.columns(site, main, side), below])


def front_page(site: Site) -> Page:
    """A hero with a large title and picture, then sections of products among others that only look like them."""
    slogan = site.any("promo", site.rng.choice([20, 30, 50]))
    words = [chrome.page_title(site, slogan), site.line("text", site.prose(1, 1)), site.button(site.any("action"))]
    hero = site.el("div|section", "banner", site.wrap("info", words), site.picture("banner", 560, 420), css=chrome.ROW)
    sections: list[Content] = [
        site.el("section|div", "section", heading(site, site.any("menu")), cards.grid(site, "main", count))
        for count in site.rng.choices([3, 4, 4, 6, 8], k=site.rng.randint(1, 4))
    ]
    for extra in (chrome.tiles, chrome.tiles, chrome.reviews):
        if site.chance(0.5):
            sections.insert(site.rng.randint(0, len(sections)), extra(site))
    return Page("list", site.any("menu"), [hero, sections], url=f"{site.address}/")


def _gallery(site: Site, record: Record, product: Product) -> Element:
    width = site.rng.choice([320, 400, 460, 540])
    height = int(width * site.rng.choice([1, 1, 0.75, 1.25]))
    first = cards.photo(site, record, product, width, height)
    others = [site.picture("image", width, height, first.attributes["alt"]) for _ in site.times(1, 4)]
    form = site.pick("gallery", "single", "single", "clipped", "clipped", "hidden", "stacked")
    slides = [
        site.el(
            "div|figure", "slide", image, css=HIDDEN if number and form == "hidden" else f"flex:0 0 {width}px;margin:0"
        )
        for number, image in enumerate([first] if form == "single" else [first, *others])
    ]
    track = site.el("div", "track", slides, css="display:flex" if form == "clipped" else "")
    small = (site.picture("thumb", 70, 70, first.attributes["alt"]) for _ in [first, *others])
    has_rail = site.chance(0.25)
    thumbs = chrome.menu(site, "thumbs", small, "flex:0 0 70px" if has_rail else chrome.ROW)
    parts = [
        (0.0, site.el("div", "media", track, css="overflow:hidden")),
        (-3 if has_rail else 0.8, thumbs if has_rail or site.chance(0.55) else None),
        (
            0.0,
            site.picture("badge", 64, 64, site.any("badge"), "position:absolute;top:0") if site.chance(0.15) else None,
        ),
    ]
    shown = site.el("div", "row", site.order("gallery order", parts), css="display:flex;gap:10px" * has_rail)
    return site.wrap("gallery", shown, css=f"flex:0 0 {width + 80 * has_rail}px;min-width:0;position:relative")


def _specifications(site: Site, record: Record, product: Product) -> Element:
    outer, row, key, cell = site.pick(
        "spec tags", ("tbody", "tr", "th|td", "td"), ("dl", "div", "dt", "dd"), ("ul", "li", "b", "span")
    )
    pairs = [(name, site.el(cell, "value", spec_value(site))) for name in site.some("specs", 3, 7)]
    for field, value in (("brand", product.brand), ("sku", product.sku)):
        if field not in record.fields and site.chance(0.4):
            pairs.insert(site.rng.randint(0, 3), (site.say(field), record.label(field, site.el(cell, "value", value))))
    if "sku" in record.fields and site.chance(0.4):
        pairs.insert(site.rng.randint(0, 3), (site.say("barcode"), site.el(cell, "value", _barcode(site))))
    rows = Element(
        outer, (Element(row, site.el(key, "label", name, css="padding:4px 12px"), value) for name, value in pairs)
    )
    return site.el("table" if outer == "tbody" else "div", "specs", rows)


def _barcode(site: Site) -> str:
    return str(site.rng.randrange(10**12, 9 * 10**12))


def _codes(site: Site, record: Record, product: Product) -> Content:
    """The shop's own code, and at times a barcode in the same design."""
    own = cards.keyed(site, record, "sku", product.sku, 0.85)
    if not site.habits["sku worded"] or site.chance(0.65):
        return own
    barcode = site.line("sku", site.el("span|b", "label", site.say("barcode")), " ", _barcode(site))
    return [own, barcode][:: site.pick("barcode side", 1, 1, -1)]


def spec_value(site: Site) -> str:
    return site.any(site.rng.choice(["measure", "measure", "colour", "adjective"]), site.rng.randint(2, 400))


def _stated(site: Site, record: Record, product: Product) -> Iterator[Content]:
    """JSON-LD and Open Graph, now and then out of date or about another variant."""
    price = shelf_price(site, product.price * site.rng.uniform(0.7, 1.4)) if site.chance(0.2) else product.price
    name = f"{product.name} - {site.any('colour')}" if site.chance(0.2) else product.name
    image = (
        record.fields["image"][0].attributes["src"] if site.chance(0.7) else f"{site.address}/share/{product.sku}.jpg"
    )
    if site.chance(0.75):
        offer = {"@type": "Offer", "price": price, "priceCurrency": site.money_format[4]}
        facts = {"@context": "https://schema.org", "@type": "Product", "name": name, "image": image, "offers": offer}
        facts |= {key: value for key, value in (("sku", product.sku), ("brand", product.brand)) if site.chance(0.6)}
        yield Element("script", json.dumps(facts), type="application/ld+json")
    if site.chance(0.75):
        graph = {"og:type": "product", "og:title": name, "og:image": image, "product:price:amount": str(price)}
        yield [Element("meta", property=key, content=graph[key]) for key in list(graph)[: site.rng.randint(3, 4)]]


def _offers(site: Site, product: Product) -> Element:
    """Variants or add-ons, each with an amount of its own."""
    key, sign, least, most = site.rng.choice([("colour", "", 1.05, 1.8), ("addon", "+", 0.05, 0.3)])
    offers = [
        (name, sign + money(site, product.price * site.rng.uniform(least, most))) for name in site.some(key, 2, 4)
    ]
    if site.chance(0.3):
        return chrome.choice(f"{name} ({amount})" for name, amount in offers)
    rows = (
        Element("label", Element("input", type="radio"), name, " ", site.el("span|b", "price", amount))
        for name, amount in offers
    )
    return chrome.menu(site, "options", rows, "margin:10px 0")


def _variants(site: Site) -> Element:
    """Colours to choose from. That another one is sold out says nothing about the product."""
    names = site.some("colour", 3, 5)
    gone = site.rng.randrange(1, len(names))
    tag = site.pick("option tag", "label", "label", "button", "div")
    options = (
        Element(
            tag,
            Element("input", type="radio", disabled="" if number == gone else None) if tag == "label" else None,
            name,
            [" ", site.el("span|small", "note", site.say("sold_out"))] if number == gone else None,
        )
        for number, name in enumerate(names)
    )
    return chrome.menu(site, "options", options, chrome.ROW)


def _extras(site: Site) -> Element:
    """Accessories under the button, each with a stock of its own."""
    site = site.redesigned()
    site.habits |= {"stock": True, "stocked": 1}
    rows = (cards.card(site, "related", 64, row=True) for _ in site.times(2, 3))
    return site.el("div", "related", heading(site, site.any("together")), rows)


def _buying(site: Site, record: Record) -> tuple[Element | None, Element]:
    """The line about stock, and the form. Some shops say on the button alone that a product is gone or to come."""
    line, button = None, site.button(site.say("buy"))
    if site.chance(0.22):
        button = record.label("availability", site.button(site.say(site.pick("gone", "sold_out", "preorder"))))
    elif site.chance(0.15):
        state = f"{site.any('in_stock', site.rng.randint(2, 19))}{site.rng.choice([', ', '. ', ' – '])}"
        line = record.label("availability", site.line("availability", state + site.any("delivery", 3)))
    elif site.chance(0.45):
        line = cards.stock(site, record)
    return line, site.el("form|div", "actions", Element("input", type="number", value="1"), button)


def _own_price(site: Site, record: Record, product: Product) -> Element:
    if site.chance(0.06):
        return quantity_breaks(site, record, product.price)
    return price_block(site, record, product.price, large=True)


def product_detail(site: Site) -> Page:
    record, product, chance = site.record("main"), new_product(site), site.chance
    name = site.el("h1|h1|h1|h1|h2|h3|div", "name", product.name, css=site.look("name", 3, 18, 0.7) + "margin:8px 0")
    record.label("name", name)
    stock, buy = _buying(site, record)
    parts = [
        (0.0, name),
        (
            site.pick("brand place", -1, 1),
            cards.keyed(site, record, "brand", product.brand, 0.4) if chance(0.45) else None,
        ),
        (-0.5, cards.badge(site) if chance(0.25) else None),
        (0.8, site.line("subtitle", ", ".join(site.some("adjective", 2, 3))) if chance(0.2) else None),
        (1.5, cards.rating(site, record) if chance(0.55) else None),
        (site.pick("sku place", 1, 1, 7), _codes(site, record, product) if chance(0.5) else None),
        (
            site.pick("blurb place", 2, 4, 7),
            record.label("description", site.line("description", site.prose(1, 3))) if chance(0.4) else None,
        ),
        (2.5, _own_price(site, record, product) if chance(0.93) else None),
        (4.0, stock),
        (4.5, _variants(site) if chance(0.25) else None),
        (4.5, cards.swatches(site) if chance(0.3) else None),
        (4.5, site.line("size", site.any("size", 4), " ", chrome.choice(["S", "M", "L"])) if chance(0.3) else None),
        (5.0, _offers(site, product) if chance(0.35) else None),
        (6.0, buy),
        (6.5, site.line("delivery", site.any("delivery", 3)) if chance(0.5) else None),
        (7.0, _extras(site) if chance(0.15) else None),
        (7.5, site.line("action", site.link(site.any("action"))) if chance(0.5) else None),
    ]
    lines, gallery = site.order("detail order", parts, 0.6), _gallery(site, record, product)
    layout = site.pick("layout", "two", "two", "two", "two", "flipped", "buy box", "name above")
    above = lines[:3] if layout == "name above" else []
    boxes = [gallery, site.wrap("info", lines[len(above) : 7 if layout == "buy box" else None], css="flex:1")]
    if layout == "buy box":
        boxes.append(site.el("div", "aside", lines[7:], css="flex:0 0 230px;border:1px solid #ccc;padding:12px"))
    top = site.el("div", "product", boxes[:: -1 if layout == "flipped" else 1], css="display:flex;gap:32px")
    sections: list[tuple[float, Content]] = []
    if chance(0.8):
        bullets = Element("ul", (Element("li", site.prose(1, 1)) for _ in site.times(2, 4))) if chance(0.4) else None
        text = site.el("div", "description", (Element("p", site.prose(2, 4)) for _ in site.times(1, 3)), bullets)
        record.label("description_alt" if "description" in record.fields else "description", text)
        sections.append((0, site.el("section|div", "section", heading(site, site.say("description")), text)))
    if chance(0.25):
        total = site.line("total", site.say("total"), " ", site.el("b|span", "price", money(site, product.price * 2.4)))
        sections.append(
            (0, site.wrap("section", related(site, 3, title="together"), total, site.button(site.say("buy"))))
        )
    sections += [
        (1, _specifications(site, record, product) if chance(0.5) else None),
        (
            1.5,
            site.wrap("delivery", heading(site, site.any("footer")), Element("p", site.some("policy", 2, 3)))
            if chance(0.3)
            else None,
        ),
        (2, chrome.reviews(site) if chance(0.4) else None),
        (2.5, related(site, site.rng.choice([4, 4, 6, 10, 16, 36])) if chance(0.7) else None),
        (3, related(site) if chance(0.2) else None),
    ]
    fixed = "position:fixed;bottom:0;left:0;right:0;background:#fff;padding:8px;" + site.pick("stuck", "", HIDDEN)
    bar = [
        site.line("text", product.name),
        site.el("span", "price", money(site, product.price)),
        site.button(site.say("buy")),
    ]
    sticky = site.el("div", "sticky", bar, css=chrome.ROW + fixed) if chance(0.2) else None
    side = [chrome.links(site, "noun", 4, 9), related(site, 4, side=True)] if layout == "two" and chance(0.25) else None
    main = chrome.columns(site, [above, top, site.order("sections", sections)], side)
    head = _stated(site, record, product) if chance(0.55) else None
    title = product.name if chance(0.85) else site.any("menu")
    return Page("detail", title, [chrome.breadcrumbs(site, product.name), main, sticky], url=product.url, head=head)
