"""Pages with no records: articles, policies, manuals, forms, and shop pages with nothing on them."""

from collections.abc import Iterator

from rowsight.learn.generated import cards, chrome
from rowsight.learn.generated.cards import heading
from rowsight.learn.generated.elements import Content, Element
from rowsight.learn.generated.prices import money
from rowsight.learn.generated.reading import headline, sidebar, teasers
from rowsight.learn.generated.shop import Page, spec_value
from rowsight.learn.generated.site import Site


def _sections(site: Site, is_policy: bool, least: int, most: int) -> Iterator[Content]:
    for number in site.times(least, most):
        fee = site.any("threshold", money(site)) if site.chance(0.3) else ""
        texts = [
            " ".join([*site.some("policy", 2, 4), fee]) if is_policy else site.prose(3, 6) for _ in site.times(1, 3)
        ]
        paragraphs = [
            Element("p", text, " ", site.link(site.any("footer")) if site.chance(0.2) else None) for text in texts
        ]
        points = (Element("li", text) for text in site.some("policy", 2, 4))
        title = f"{number + 1}. " * site.has("numbered", 0.4) + site.any("footer")
        section: Content = [
            heading(site, title) if is_policy or site.has("subheadings", 0.6) else None,
            paragraphs,
            Element("ul", points) if site.chance(0.25) else None,
            Element("pre", f"{site.coined().lower()}({site.rng.randint(1, 99)})")
            if site.has("code", 0.1, 0.7)
            else None,
        ]
        yield site.el("section|div", "section", section) if site.has("sections", 0.5) else section


def _comments(site: Site) -> Element:
    site = site.redesigned()
    outer, tag = site.pick("list tags", ("div", "div"), ("ol", "li"), ("ul", "li"), ("div", "article"))
    entries = []
    for _ in site.times(3, 14):
        author = site.coined()
        parts = [
            site.el("b|div|h4|span", "author", site.link(author) if site.has("profiles", 0.5) else author),
            site.line("date", chrome.some_date(site)),
            site.el("p|div", "text", " ".join(site.some("opinion", 1, 4))),
            site.link(site.say("reply")) if site.has("replies", 0.7) else None,
        ]
        face = site.picture("avatar", 48, 48, author) if site.has("avatars", 0.7) else None
        entries.append(
            site.el(tag, "comment", face, site.wrap("info", parts), css="display:flex;gap:12px;margin:14px 0")
        )
    title = site.pick("count", "{0} {1}", "{1} ({0})", "{1}").format(len(entries), site.say("comments"))
    form = Element("form", Element("textarea"), site.button(site.say("reply"))) if site.chance(0.5) else None
    return site.el("section|div", "comments", heading(site, title), site.el(outer, "thread", entries), form)


def _article(site: Site) -> tuple[str, Content, Content]:
    title = headline(site, "article")
    sources = (Element("li", f"{site.coined()}. ", site.link(headline(site, "article"))) for _ in site.times(3, 9))
    story: Content = [
        chrome.page_title(site, title),
        site.line("author", site.coined()) if site.chance(0.5) else None,
        site.line("date", chrome.some_date(site)),
        site.picture("image", 640, 360, title) if site.chance(0.6) else None,
        _sections(site, False, 2, 7),
        site.el("ol", "references", sources) if site.chance(0.3) else None,
    ]
    after: list[Content] = [
        _comments(site) if site.chance(0.45) else None,
        *(teasers(site, 8) for _ in site.times(0, 2)),
    ]
    site.rng.shuffle(after)
    body: Content = [site.el("article|div", "content", story), *after]
    return title, body, teasers(site, 10) if site.chance(0.5) else None


def _policy(site: Site) -> tuple[str, Content, Content]:
    title = site.any("footer")
    return title, [chrome.page_title(site, title), _sections(site, True, 3, 12)], None


def _about(site: Site) -> tuple[str, Content, Content]:
    """A picture beside a heading and prose, as on a product's page."""
    title = site.any("footer")
    top: list[Content] = [chrome.page_title(site, title), None]
    site.rng.shuffle(top)
    story = [top[1] or heading(site, site.name), [Element("p", site.prose(2, 4)) for _ in site.times(1, 3)]]
    parts = [site.picture("image", 440, 360, title), site.wrap("info", story, css="flex:1")]
    opening = site.el("div|section", "row", parts[:: site.pick("side", 1, -1)], css="display:flex;gap:32px")
    return title, [top[0], opening, _sections(site, False, 0, 2)], None


def _manual(site: Site) -> tuple[str, Content, Content]:
    title, site.habits["code"] = site.any("noun"), True
    rows = (Element("tr", Element("td", name), Element("td", spec_value(site))) for name in site.some("specs", 2, 5))
    table = Element("table", Element("tbody", rows)) if site.chance(0.5) else None
    body: Content = [chrome.page_title(site, title), _sections(site, False, 2, 4), table, _sections(site, False, 1, 4)]
    return title, body, chrome.links(site, "noun", 8, 20)


def _form(site: Site) -> tuple[str, Content, Content]:
    title = site.any("footer")
    fields = (site.wrap("field", Element("label", name), Element("input")) for name in site.some("column", 3, 5))
    phone = f"+{site.rng.randint(1, 90)} {site.rng.randint(200, 999)} {site.rng.randint(10**5, 10**6)}"
    return (
        title,
        [chrome.page_title(site, title), site.line("text", phone), Element("form", fields, site.button("OK"))],
        None,
    )


def _empty(site: Site) -> tuple[str, Content, Content]:
    """A cart or a search with nothing in it, which offers something else."""
    is_cart = site.chance(0.4)
    title = site.any("cart" if is_cart else "search") if site.chance(0.5) else site.any("empty")
    totals = (
        site.el("div", "row", site.el("span", "label", name), " ", site.el("span|b", "price", money(site, 0)))
        for name in site.rng.choices(site.words["total"], k=site.rng.randint(1, 3))
    )
    body: Content = [
        chrome.page_title(site, title),
        site.picture("empty", 200, 160) if site.chance(0.4) else None,
        site.line("text", site.any("empty")),
        site.wrap("summary", totals) if is_cart else site.line("results", site.say("results", 0)),
        site.button(site.say("home")),
        cards.related(site, 6, title=site.rng.choice(["related", "sponsored"])) if site.chance(0.6) else None,
    ]
    return title, body, list(chrome.filters(site)) if not is_cart and site.chance(0.5) else None


_MIX = {_article: 9, _policy: 5, _about: 4, _manual: 2, _form: 3, _empty: 4}


def no_records(site: Site) -> Page:
    title, body, side = site.rng.choices(list(_MIX), list(_MIX.values()))[0](site)
    if not side and site.chance(0.75):
        side = [sidebar(site), cards.related(site, 5, side=True) if site.chance(0.5) else None]
    return Page("none", title, [chrome.breadcrumbs(site, title), chrome.columns(site, body, side)], "none")
