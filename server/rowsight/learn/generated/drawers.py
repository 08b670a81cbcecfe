"""Products in a shop's header that are no part of the page: a filled cart, and cards in a folded menu.

A visitor sees them only on a page without styles.
"""

from rowsight.learn.generated import cards
from rowsight.learn.generated.elements import Element
from rowsight.learn.generated.prices import money
from rowsight.learn.generated.site import HIDDEN, Site

_DROPDOWN = "position:absolute;top:70px;right:40px;width:320px;background:#fff;"
_DRAWER = "position:fixed;top:0;right:0;width:340px;height:100%;background:#fff;transform:translateX(100%);"


def _folded(site: Site) -> str:
    return site.pick("fold", HIDDEN, _DROPDOWN + "opacity:0", _DROPDOWN + "visibility:hidden", _DRAWER)


def filled_cart(site: Site) -> Element:
    site = site.redesigned()
    outer, tag = site.pick("list tags", ("ul", "li"), ("div", "div"))
    products, entries = [cards.new_product(site) for _ in site.times(1, 4)], []
    for product in products:
        price = site.pick("count", "{}", "1 × {}", "{} x 1").format(money(site, product.price))
        parts = [site.el("h4|h6|div", "name", site.link(product.name)), site.el("span|p", "price", price)]
        picture, remove = site.link(site.picture("image", 70, 70, product.name)), site.link(site.say("remove"))
        entries.append(site.el(tag, "entry", picture, site.wrap("info", parts), remove, css="display:flex;gap:10px"))
    total = site.el("span|b", "price", money(site, sum(product.price for product in products)))
    content = [
        cards.heading(site, site.say("cart")) if site.chance(0.5) else None,
        site.el(outer, "entries", entries),
        site.el("div|p|h4", "total", site.say("total"), " ", total, css=site.look("total", 0, 6, 0.7)),
        site.button(site.say("cart")),
    ]
    return site.ignore(site.el("div", "minicart", content, css=_folded(site)))


def featured(site: Site) -> Element:
    """Often built like the page's own cards."""
    site = site.redesigned() if site.chance(0.5) else site
    known = len(site.records)
    shown = site.el("div", "grid", (cards.card(site, "related", 150) for _ in site.times(2, 4)), css="display:flex")
    del site.records[known:]
    return site.ignore(site.el("div", "megamenu", shown, css=_folded(site)))
