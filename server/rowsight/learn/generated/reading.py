"""Pages that sell nothing: lists of jobs, news, documents and search results."""

from rowsight.learn.generated import cards, chrome
from rowsight.learn.generated.cards import heading, name_line
from rowsight.learn.generated.elements import Content, Element
from rowsight.learn.generated.prices import money
from rowsight.learn.generated.shop import Page
from rowsight.learn.generated.site import Site


def headline(site: Site, subject: str) -> str:
    if subject == "job":
        return site.any("job") + site.rng.choice(["", "", f" – {site.any('menu')}", f" ({site.coined()})"])
    text = site.any("headline", site.any("noun"), site.coined(), site.rng.randint(2015, 2026))
    return text + " (PDF)" * (subject == "document" and site.chance(0.3))


def _entry(site: Site, role: str, subject: str, form: str) -> Content:
    record, has = site.record(role), site.has
    url = (
        f"{site.address}/{site.pick('folder', *site.words['path'])}/{site.coined().lower()}-{site.rng.randint(1, 9999)}"
    )
    title = headline(site, subject)
    if form == "links":
        link = record.label("name", cards.linked(site, record, url, title))
        day = record.label("date", site.el("span|small", "date", chrome.some_date(site))) if has("dated", 0.3) else None
        return record.root(site.el("li", "entry", link, " ", day, css="margin:5px 0"))
    more = form == "cards" and has("link apart", 0.2)
    name = name_line(site, record, title, "" if more else url)
    facts = {"job": money(site, site.rng.randint(30, 120) * 500 * int(site.money_format[3])), "search-result": url}
    fact = facts.get(subject, f"{site.rng.randint(20, 900)} KB" if subject == "document" else site.any("menu"))
    told = has("told", 0.25 if form == "table" else 0.75)
    details = [
        (1.0, record.label("date", site.line("date", chrome.some_date(site))) if has("dated", 0.7) else None),
        (1.0, site.line("author", site.coined() + site.any("brand_ending")) if has("source", 0.6) else None),
        (1.5, site.line("meta", fact) if has("fact", 0.6) or form != "cards" else None),
        (2.0, record.label("description", site.line("description", site.prose(1, 3))) if told else None),
    ]
    if form in ("terms", "two rows"):
        rest = site.order("entry order", details)
        if form == "terms":
            return record.root(Element("dt", name)), record.root(Element("dd", rest))
        return [record.root(site.el("tr", part, Element("td", one))) for part, one in (("entry", name), ("meta", rest))]
    parts = site.order("entry order", [(0.0, name), *details], 0.7)
    if form == "table":
        return record.root(site.el("tr", "row", (Element("td", part) for part in parts if part)))
    picture = None
    if has("pictures", 0.5 if subject in ("article", "job") else 0.1, 0.9):
        width = 56 if subject == "job" or role == "related" else site.pick("width", 120, 200, 260)
        picture = site.picture("image", width, width * 2 // 3, title if has("alt", 0.5) else "")
        record.label("image", picture, urls=[picture.attributes["src"]])
    onward = cards.linked(site, record, url, site.say("more")) if more else None
    css = "margin:14px 0;gap:14px;" + "display:flex" * (not has("tiled", 0.3))
    return record.root(site.el("div|article", "post", picture, site.wrap("info", parts, onward), css=css))


def _entries(site: Site, role: str, subject: str, form: str, count: int) -> Element:
    entries = [_entry(site, role, subject, form) for _ in range(count)]
    if form in ("table", "two rows"):
        body = Element("tbody", entries)
        first = body.children[0]
        titles = site.some("column", len(first.children), len(first.children)) if isinstance(first, Element) else []
        head = Element("thead", Element("tr", (Element("th", title) for title in titles))) if form == "table" else None
        return site.el("table", "table", head, body, css="width:100%")
    tiled = form == "cards" and role == "main" and site.has("tiled", 0.3)
    tag = {"links": "ul|ol", "terms": "dl"}.get(form, "div|section")
    return site.el(tag, "results", entries, css="display:grid;grid-template-columns:1fr 1fr 1fr;gap:20px" * tiled)


def teasers(site: Site, most: int = 4) -> Element:
    site = site.redesigned()
    entries = _entries(site, "related", "article", site.rng.choice(["links", "cards"]), site.rng.randint(3, most))
    return site.el("section|div", "related", heading(site, site.any("latest")), entries)


def sidebar(site: Site) -> Content:
    return [chrome.links(site, "menu", 4, 9), teasers(site) if site.chance(0.5) else None] if site.chance(0.5) else None


def other_list(site: Site) -> Page:
    subject = site.rng.choice(["job", "article", "article", "document", "search-result"])
    form = site.rng.choice(
        ["cards", "cards", "cards", "cards", "table", "table", "links", "links", "terms", "two rows"]
    )
    title = site.any("latest")
    if site.chance(0.7 if form == "links" else 0.15):
        body = [
            [heading(site, site.any("menu")), _entries(site, "main", subject, form, site.rng.randint(2, 6))]
            for _ in site.times(2, 4)
        ]
    else:
        body = [[_entries(site, "main", subject, form, site.rng.randint(5, 18))]]
    sections = [site.wrap("section", part) for part in body] if site.chance(0.5) else body
    main = [
        chrome.page_title(site, title),
        chrome.toolbar(site) if site.chance(0.3) else None,
        sections,
        chrome.pager(site),
    ]
    return Page("list", title, [chrome.breadcrumbs(site, title), chrome.columns(site, main, sidebar(site))], subject)
