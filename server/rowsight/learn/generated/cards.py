"""Products, the parts that show them, and cards in grids, rows and carousels."""

import re
from dataclasses import dataclass

from rowsight.learn.generated.elements import Content, Element, Record
from rowsight.learn.generated.prices import money, price_block, shelf_price
from rowsight.learn.generated.site import HIDDEN, SPOKEN, Site


@dataclass
class Product:
    name: str
    brand: str
    sku: str
    price: float
    slug: str
    url: str


def new_product(site: Site) -> Product:
    rng, brand = site.rng, site.coined() + site.any("brand_ending")
    code = "".join(rng.choices("ABCDEGHKMNPRSTVX", k=2))
    words = [site.any("name", site.any("adjective"), site.any("noun"))]
    length = site.pick("name length", 0.1, 0.35, 0.35, 0.6, 0.9)
    if site.chance(length):
        words.insert(0, brand if site.has("brand in name", 0.5) else site.coined())
    for extra in (f"{code}{rng.randint(2, 990)}", site.any("measure", rng.randint(2, 64)), f"- {site.any('colour')}"):
        words += [extra] * site.chance(length)
    words += [f"({', '.join(site.some('adjective', 2, 4))})"] * site.chance(length - 0.45)
    name, number = " ".join(words), rng.randint(10_000, 9_999_999)
    slug = "-".join(re.findall("[a-z0-9]+", name.lower())) if site.has("slugs", 0.7) else ""
    slug = slug if len(slug) > 5 else str(number)
    path = site.pick("product path", "products/{}", "product/{}/", "p/{}", "{}.html", "item?id={}", "shop/{}")
    sku = site.pick("sku form", "{1}", "{0}-{1}", "{0}{1}", "{1}-{0}").format(code, number)
    return Product(name, brand, sku, shelf_price(site), slug, f"{site.address}/{path.format(slug)}")


def linked(site: Site, record: Record, url: str, *content: Content, css: str = "") -> Element:
    href = url.removeprefix(site.address) if site.has("relative", 0.6) else url
    return record.label("link", site.el("a", "link", content, href=href, css=css), urls=[url])


def name_line(site: Site, record: Record, name: str, url: str = "") -> Element:
    css = site.look("name", -1, 4, 0.5) + "display:block;margin:6px 0;"
    css += "text-transform:uppercase" * site.has("capitals", 0.1)
    inner = linked(site, record, url, name) if url else site.el("span", "", name)
    beside = badge(site) if site.has("badge at name", 0.12, 0.4) else None
    if not url and not beside:
        return record.label("name", site.el("h2|h3|h4|div|p|span", "name", name, css=css))
    parts: list[Content] = [record.label("name", inner), " ", beside]
    return site.el("h2|h3|h3|h4|h5|div|div|p", "name", parts[:: site.pick("badge side", 1, -1)], css=css)


def badge(site: Site, css: str = "") -> Element:
    paint = f"background:{site.accent};color:#fff;font-size:11px;padding:2px 6px;"
    return site.el("span", "badge", site.any("badge"), css=paint + css)


def photo(site: Site, record: Record, product: Product, width: int, height: int) -> Element:
    alt = product.name if site.has("alt", 0.7) else ""
    stem = f"{product.slug}-{site.rng.randint(1, 999)}" if site.has("named files", 0.5) else ""
    image = site.picture("image", width, height, alt, name=stem)
    return record.label("image", image, urls=[image.attributes["src"]])


def media(site: Site, record: Record, product: Product, width: int, link: bool = True) -> Element:
    height = int(width * site.pick("aspect", 1, 1, 0.75, 1.3))
    pictures = [photo(site, record, product, width, height)]
    if site.has("back picture", 0.3, 0.85):
        hide = "position:absolute;top:0;left:0;" + site.pick("hide", "opacity:0", HIDDEN, "visibility:hidden")
        back = site.picture("back", width, height, pictures[0].attributes["alt"], hide)
        pictures.insert(0 if site.styled and site.has("back first", 0.4) else 1, back)
    corner = "position:absolute;top:6px;left:6px;"
    sticker = site.picture("badge", 48, 48, site.any("badge"), corner, f"label-{site.rng.randint(1, 3)}")
    extras = [
        (0.0, linked(site, record, product.url, pictures) if link and site.has("picture link", 0.8) else pictures),
        (0.3, badge(site, corner) if site.has("badges", 0.45, 0.4) else None),
        (0.0, sticker if site.has("stickers", 0.15, 0.5) else None),
        (
            0.5,
            site.el("span", "badge", site.say("sold_out"), css=HIDDEN)
            if site.styled and site.has("idle badge", 0.15)
            else None,
        ),
    ]
    return site.wrap("media", site.order("media order", extras), css=f"position:relative;flex:0 1 {width}px")


def rating(site: Site, record: Record) -> Element:
    score, count = f"{site.rng.randint(28, 50) / 10}", int(site.rng.lognormvariate(3, 1.6)) + 1
    form = site.pick("rating form", "number", "number", "sentence", "aria", "aria", "title", "spoken", "icons")
    sentence, css = site.say("rating", score), "display:inline-block;width:80px;height:14px;background:#fb3"
    if site.has("rating in one", 0.25):
        counted = site.say("reviews", count)
        wording = site.pick("one form", "★★★★★ {0} ({1})", "{0} ★ ({1})", "{2} · {3}", "{0}/5 | {3}", "★★★★☆ {0} ({3})")
        line = site.line("ratings", wording.format(score, count, sentence, counted))
        return record.label("rating", record.label("review_count", line))
    if form in ("number", "sentence"):
        text = record.label("rating", site.el("span|b", "rating", score if form == "number" else sentence))
        stars: Content = [site.el("span|i", "stars", site.pick("glyphs", "★", "★★★★★", "")), " ", text]
    elif form == "icons":
        stars = [site.el("i", "stars", css=css.replace("80", "14")) for _ in range(5)]
    else:
        spoken = site.el("span", "spoken", sentence, css=SPOKEN) if form == "spoken" else None
        stated = {} if spoken else {"aria_label" if form == "aria" else "title": sentence}
        stars = site.el("span|div", "stars", spoken, css=css, **stated)
        record.label("rating", spoken or stars, text=sentence)
    parts = [stars]
    if site.has("counts", 0.8):
        wording = site.pick("count form", "({})", "({})", "{}", site.say("reviews", "{}"), site.say("reviews", "{}"))
        parts += [" ", record.label("review_count", site.el("span", "count", wording.format(count)))]
    if site.has("sold", 0.25):
        parts += [" ", site.el("span", "sold", site.say("sold", count * site.rng.randint(2, 30)))]
    return site.el("div", "ratings", parts, css=site.look("rating", -3, 0))


def keyed(site: Site, record: Record, field: str, value: str, worded: float) -> Element:
    if not site.has(f"{field} worded", worded):
        return record.label(field, site.line(field, value))
    if site.has(f"{field} in one", 0.4):
        return record.label(field, site.line(field, f"{site.say(field)} {value}"))
    key = site.el("span|b", "label", site.say(field))
    return site.line(field, key, " ", record.label(field, site.el("span", "value", value)))


def stock(site: Site, record: Record) -> Element:
    state = site.say("sold_out") if site.chance(0.2) else site.any("in_stock", site.rng.randint(2, 19))
    return keyed(site, record, "availability", state, 0.2)


def swatches(site: Site) -> Element:
    return site.el("div", "swatches", (site.picture("swatch", 24, 24, name) for name in site.some("colour", 2, 4)))


def card(site: Site, role: str, width: int, tag: str = "div", row: bool = False) -> Element:
    record, product, has = site.record(role), new_product(site), site.has
    whole_link, rich = has("card is link", 0.15), 1 if role == "main" else 0.5
    url = product.url if not whole_link and has("name link", 0.9) else ""
    logo = site.picture("logo", 60, 22, product.brand) if has("logos", 0.08) else None
    priced = not has("some unpriced", 0.15, 0.15)
    told = has("blurb", 0.6 if row and role == "main" else 0.12)
    parts = [
        (0.0, name_line(site, record, product.name, url)),
        (
            site.pick("brand place", -1.5, -1.5, 1),
            keyed(site, record, "brand", product.brand, 0.15) if has("brand", 0.3) else logo,
        ),
        (0.5, site.line("subtitle", " / ".join(site.some("colour", 1, 2))) if has("subtitle", 0.18) else None),
        (-1.0, site.line("category", site.any("menu")) if has("category", 0.12) else None),
        (1.5, rating(site, record) if has("ratings", 0.45 * rich, site.pick("rated", 0.5, 0.8, 1)) else None),
        (1.0, keyed(site, record, "sku", product.sku, 0.7) if has("sku", 0.18 * rich) else None),
        (2.0, record.label("description", site.line("description", site.prose(1, 2))) if told else None),
        (2.5, price_block(site, record, product.price) if priced else None),
        (3.0, stock(site, record) if has("stock", 0.28 * rich, site.pick("stocked", 0.3, 1, 1)) else None),
        (
            3.5,
            site.line("delivery", site.any("delivery", site.rng.randint(2, 5))) if has("delivery", 0.2, 0.7) else None,
        ),
        (3.0, site.line("size", site.any("size", site.rng.randint(2, 9))) if has("sizes", 0.12, 0.7) else None),
        (2.5, swatches(site) if has("swatches", 0.15, 0.6) else None),
        (6.0, site.button(site.say("buy")) if not whole_link and has("buy", 0.5) else None),
        (
            6.0,
            site.el("button", "action", site.say("action"), css="border:0;background:none")
            if has("action", 0.25)
            else None,
        ),
    ]
    lines = site.order("card order", parts, 0.8)
    picture = media(site, record, product, width, not whole_link) if not has("no pictures", 0.04) else None
    if row and role == "main" and has("buy column", 0.5):
        lines = [site.el("div", "info", lines[:8], css="flex:1"), site.el("div", "aside", lines[8:], css="width:180px")]
    elif row or has("info box", 0.65):
        lines = [site.wrap("info", lines, css="flex:1")]
    body: Content = [lines[0], picture, lines[1:]] if not row and has("text first", 0.06) else [picture, lines]
    frame = site.pick("frame", "", "border:1px solid #ddd;padding:8px;", "background:#f6f6f6;padding:10px;")
    inside = "display:flex;gap:14px" if row else f"display:block;text-align:{site.pick('align', 'start', 'center')}"
    if whole_link:
        body, inside = linked(site, record, product.url, body, css=inside), ""
    elif has("card inner", 0.5):
        body, inside = site.el("div", "inner0", body, css=inside), ""
    return record.root(site.el(tag, "card", body, css=f"min-width:0;{frame}{inside}"))


def promo_tile(site: Site, tag: str, width: int) -> Element:
    offer = site.any("promo", site.rng.choice([10, 20, 30, 50]))
    terms = site.line("text", site.any("threshold", money(site))) if site.chance(0.4) else None
    words = [site.el("h3|div", "heading", offer), terms, site.button(site.any("action"))]
    picture = site.link(site.picture("banner", width, width, offer)) if site.chance(0.7) else None
    return site.el(tag, site.pick("tile class", "banner", "card"), picture, words, css="background:#eee;padding:12px")


def category_tile(site: Site, tag: str, width: int) -> Element:
    name = site.any("noun")
    words = site.el("h2|h3|div", "heading", name, " ", site.el("span", "count", f"({site.rng.randint(2, 90)})"))
    return site.el(tag, "card", site.link(site.picture("image", width, width, name), words))


def grid(site: Site, role: str, count: int) -> Element:
    row = role == "main" and site.has("rows", 0.22)
    columns = 1 if row else site.pick("columns", 2, 3, 3, 4, 4, 5)
    width = site.pick("row picture", 90, 140, 200) if row else 900 // columns - 20
    outer, tag = site.pick("list tags", ("div", "div"), ("div", "div"), ("ul", "li"), ("div", "article"), ("ol", "li"))
    cards = [card(site, role, width, tag, row) for _ in range(count)]
    if role == "main" and count > 3 and site.has("promo tiles", 0.2):
        cards.insert(site.rng.randrange(count), promo_tile(site, tag, width))
    elif role == "main" and site.has("category tiles", 0.06):
        cards[:0] = [category_tile(site, tag, width) for _ in site.times(2, 4)]
    css = f"display:grid;grid-template-columns:repeat({columns},1fr);gap:{site.pick('gap', 8, 16, 24)}px;margin:12px 0"
    if columns > 1 and site.has("row boxes", 0.15):
        rows = (cards[start : start + columns] for start in range(0, len(cards), columns))
        return site.el("div", "grid", (site.el(outer, "row", part, css=css) for part in rows))
    return site.el(outer, "grid", cards, css=css)


def heading(site: Site, text: str) -> Element:
    return site.el("h2|h2|h3|div", "heading", text, css=site.look("heading", 2, 10, 0.8) + "margin:14px 0")


def related(site: Site, most: int = 6, side: bool = False, title: str = "related") -> Element:
    """Other products in a design of their own: a sidebar, a carousel or a grid."""
    site = site.redesigned()
    count = site.rng.randint(2 if side else 3, most)
    if side:
        row = site.chance(0.6)
        body = site.el("div", "grid", (card(site, "related", 64 if row else 170, row=row) for _ in range(count)))
    elif site.chance(0.55):
        width = site.rng.choice([130, 170, 220])
        slides = [
            site.el("div", "slide", card(site, "related", width), css=f"flex:0 0 {width + 24}px") for _ in range(count)
        ]
        track = site.el("div", "track", slides, css="display:flex;gap:10px")
        body = site.el("div", "carousel", track, site.el("button", "next", "›"), css="overflow:hidden")
    else:
        body = grid(site, "related", count)
    top = heading(site, site.any(title)) if site.chance(0.9) else None
    return site.el("section|div", site.pick("related class", "related", "section"), top, body, css="margin:24px 0")
