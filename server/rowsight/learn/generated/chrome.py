"""What surrounds a page's data: header, menus, filters, pager, teasers, reviews and footer."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from rowsight.learn.generated.cards import heading, rating
from rowsight.learn.generated.drawers import featured, filled_cart
from rowsight.learn.generated.elements import Content, Element, Record
from rowsight.learn.generated.prices import money, shelf_price
from rowsight.learn.generated.site import HIDDEN, Site

ROW = "display:flex;flex-wrap:wrap;gap:18px;align-items:center;"


def some_date(site: Site) -> str:
    day = date(2019, 1, 1) + timedelta(site.rng.randrange(2800))
    month = site.words["month"][day.month - 1] if "month" in site.words else ""
    return site.say("date", day.year, day.month, day.day, month)


def menu(site: Site, part: str, entries: Iterable[Content], css: str = "") -> Element:
    outer, inner = site.pick(f"{part} tags", ("ul", "li"), ("ul", "li"), ("div", "div"))
    return site.el(outer, part, (site.el(inner, "entry", entry) for entry in entries), css=css)


def links(site: Site, key: str, least: int, most: int, css: str = "") -> Element:
    return menu(site, "menu", map(site.link, site.some(key, least, most)), css)


def header(site: Site, shop: bool) -> Content:
    offers = [featured(site) for _ in site.times(1, 2)] if shop and site.chance(0.2) else []
    site = site.redesigned()
    bar = f"background:{site.accent};color:#fff;text-align:center;padding:6px"
    promo = (
        site.el("div|p", "banner", site.any("threshold", money(site)), css=bar) if shop and site.chance(0.5) else None
    )
    logo = site.link(site.picture("logo", 150, 44, site.name, name="logo") if site.chance(0.7) else site.name)
    search = site.el("form", "search", Element("input", type="search", name="q"), site.button(site.say("search")))
    total = site.el("span", "price", money(site, site.rng.choice([0, None])), css=site.look("total", 0, 3, 0.6))
    cart = site.el("div", "cart", site.link(site.say("cart")), " ", total) if shop and site.chance(0.6) else None
    entries: list[Content] = []
    for name in site.some("menu" if shop else "footer", 4, 8):
        folded = links(site, "noun", 3, 6, HIDDEN) if shop and site.has("mega", 0.4, 0.5) else None
        entries.append([site.link(name), folded, offers.pop() if offers else None])
    tools = [search if site.chance(0.7) else None, cart, filled_cart(site) if cart and site.chance(0.6) else None]
    top = site.el("div", "row", logo, tools, css=ROW + "justify-content:space-between")
    navigation = site.el("nav|div", "nav", menu(site, "menu", entries, ROW), css="margin-top:12px")
    return promo, site.el("header|div", "header", top, navigation, css="padding:16px 40px;border-bottom:1px solid #ddd")


def footer(site: Site) -> Content:
    site = site.redesigned()
    columns = [
        site.el("div", "column", heading(site, site.any("footer")), links(site, "footer", 3, 5))
        for _ in site.times(1, 4)
    ]
    legal = site.line("copyright", f"© {site.rng.randint(2015, 2026)} {site.name}")
    fixed = "position:fixed;bottom:0;left:0;right:0;background:#fff;padding:14px;border-top:1px solid"
    cookies = site.el("div", "cookies", site.line("text", site.say("cookies")), site.button("OK"), css=fixed)
    row = site.el("div", "row", columns, css="display:flex;gap:70px")
    bottom = site.el("footer|div", "footer", row, legal, css="background:#f1f1f1;padding:30px 40px;margin-top:40px")
    return bottom, cookies if site.chance(0.25) else None


def breadcrumbs(site: Site, last: str) -> Element | None:
    steps: list[Content] = [*map(site.link, [site.say("home"), *site.some("menu", 0, 2)]), *[last] * site.chance(0.7)]
    return menu(site, "breadcrumbs", steps, ROW + "font-size:12px;margin:12px 0") if site.chance(0.65) else None


def filters(site: Site) -> Iterator[Element]:
    steps = sorted(shelf_price(site) for _ in site.times(3, 5))
    groups = {
        site.say("price"): [f"{money(site, step)} - {money(site, step * 2)}" for step in steps],
        site.say("brand"): [site.coined() for _ in site.times(3, 7)],
        site.any("specs"): site.some("colour", 3, 6),
        site.any("menu"): site.some("noun", 3, 8),
    }
    for title in site.rng.sample(list(groups), site.rng.randint(1, 3)):
        options: list[Content] = []
        for text in groups[title]:
            count = (
                site.el("span", "count", f" ({site.rng.randint(1, 140)})") if site.has("facet counts", 0.7) else None
            )
            box = Element("label", Element("input", type="checkbox"), text, count)
            options.append(box if site.has("boxes", 0.5) else [site.link(text), count])
        yield site.el(
            "div", "filter", site.el("h4|div", "heading", title.rstrip(":：")), menu(site, "options", options)
        )


def choice(options: Iterable[str]) -> Element:
    return Element("select", (Element("option", option) for option in options))


def toolbar(site: Site) -> Element:
    count = site.line("results", site.say("results", site.rng.randint(12, 900)))
    return site.el("div", "toolbar", count, choice(site.words["sort"]), css=ROW + "justify-content:space-between")


def pager(site: Site) -> Element | None:
    numbers = [*(str(number + 1) for number in site.times(2, 6)), site.say("next")]
    pages = (Element("a", text, href=f"?page={number}") for number, text in enumerate(numbers, 1))
    return menu(site, "pager", pages, ROW + "margin:20px 0") if site.chance(0.65) else None


def tiles(site: Site) -> Element:
    """Categories, which look like cards and are none."""
    site = site.redesigned()
    size = site.rng.choice([60, 100, 150])
    each = (
        site.link(site.picture("image", size, size, name), site.line("name", name)) for name in site.some("noun", 3, 6)
    )
    return menu(site, "categories", each, ROW + "margin:16px 0")


def promises(site: Site) -> Element:
    """A strip of services, each with an icon."""
    site = site.redesigned()
    titles = [*site.some("delivery", 2, 4), site.any("threshold", money(site))]
    each = (
        [site.picture("icon", 56, 56), heading(site, title.format(3)), site.line("text", site.any("policy"))]
        for title in titles
    )
    return menu(site, "services", each, "display:flex;gap:24px;margin:24px 0")


def reviews(site: Site) -> Element:
    site = site.redesigned()
    site.habits |= {"counts": False, "sold": False}
    entries = []
    for _ in site.times(2, 5):
        author, day = site.line("author", site.coined()), site.line("date", some_date(site))
        parts = [
            (0, rating(site, Record("none"))),
            (0, author),
            (1, day),
            (2, site.line("text", " ".join(site.some("opinion", 1, 3)))),
        ]
        entries.append(site.el("div|article", "review", site.order("review order", parts), css="margin:16px 0"))
    return site.el("section|div", "reviews", heading(site, site.say("reviews", len(entries))), entries)


def columns(site: Site, main: Content, side: Content) -> Element:
    parts = [site.wrap("content", main, css="flex:1;min-width:0")]
    if side:
        parts.insert(site.pick("side", 0, 0, 1), site.el("aside|div", "sidebar", side, css="flex:0 0 220px"))
    return site.el("div", "row", parts, css="display:flex;gap:28px")


def page_title(site: Site, text: str) -> Element:
    return site.el("h1|h1|h1|h2", "heading", text, css=site.look("title", 6, 18, 0.8))
