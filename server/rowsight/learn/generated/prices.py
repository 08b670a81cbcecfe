"""Amounts of money as sites write them, and the price block with the other amounts that stand in it."""

from rowsight.learn.generated.elements import Content, Element, Record
from rowsight.learn.generated.site import HIDDEN, SPOKEN, Site

# Amounts that stand beside a price and are none, as the least and greatest multiple of it.
_OTHER_AMOUNTS = {
    "coupon": (0.05, 0.3),
    "instalment": (0.08, 0.34),
    "unit": (0.1, 4),
    "shipping": (0.03, 0.4),
    "member": (0.8, 0.95),
    "used": (0.5, 0.9),
    "threshold": (1.1, 3),
    "lowest": (0.85, 1.3),
    "tax": (0.8, 0.85),
}


def rounded(site: Site, amount: float) -> float:
    """A site's money format is pattern, thousands mark, decimal mark, worth of a dollar and currency code."""
    _, _, decimal, scale, _ = site.money_format
    if decimal:
        return round(max(amount, 0.05), 2)
    step = 10 ** max(len(scale) - 2, 0)
    return float(max(round(amount / step), 1) * step)


def shelf_price(site: Site, near: float = 0) -> float:
    dollars = site.pick("price level", 2, 9, 25, 60, 200, 900) * site.rng.uniform(0.4, 2.5)
    whole = int(near or dollars * int(site.money_format[3])) + 1
    return rounded(site, whole + site.rng.choice(site.pick("cents", [0.99], [0.0], [0.95, 0.5, 0.0, 0.49, 0.9])))


def _pieces(site: Site, amount: float) -> tuple[str, str, str, str]:
    pattern, thousands, decimal, _, _ = site.money_format
    before, after = pattern.split("#")
    whole, cents = f"{amount:,.2f}".split(".")
    short = not decimal or (cents == "00" and site.has("no zero cents", 0.3))
    return before, whole.replace(",", thousands), "" if short else decimal + cents, after


def money(site: Site, amount: float | None = None) -> str:
    """Any price if no amount is given."""
    return "".join(_pieces(site, shelf_price(site) if amount is None else amount and rounded(site, amount)))


def _figure(site: Site, amount: float, plain: bool) -> Content:
    before, whole, cents, after = _pieces(site, amount)
    form = site.pick("figure", "text", "text", "text", "text", "sign", "sign", "raised", "split", "twin", "bare")
    if form == "bare":
        return whole + cents
    if form == "text" or (plain and site.has("plain regular", 0.6)):
        return before + whole + cents + after
    small = "font-size:.6em;vertical-align:super"
    first, last = (site.el("span", "currency", sign) if sign else None for sign in (before, after))
    if form == "sign":
        return first, whole + cents, last
    digits = cents[1:] if site.has("no decimal mark", 0.6) else cents
    fraction = site.el("sup" if form == "raised" else "sup|span", "cents", digits, css=small) if cents else None
    if form == "raised":
        return before + whole, fraction, after
    parts = first, site.el("span", "whole", whole), fraction, last
    if form == "split":
        return parts
    return site.el("span", "spoken", money(site, amount), css=SPOKEN), Element("span", parts, aria_hidden="true")


def _priced(
    site: Site, record: Record, field: str, amount: float, wording: str, tag: str, part: str, css: str
) -> Content:
    """One amount, labelled, with its wording inside it, beside it or for screen readers only."""
    figure = _figure(site, amount, field == "regular_price")
    place = site.pick("wording place", "inside", "beside", "beside", "spoken")
    inside = f"{wording} " if wording and place == "inside" else None
    if site.has("inner figure", 0.25):
        labelled = site.el("span|bdi", "amount", figure)
        element = site.el(tag, part, inside, labelled, css=css)
    else:
        labelled = element = site.el(tag, part, inside, figure, css=css)
    record.label(field, labelled, text=labelled.text, amount=amount)
    if not wording or inside:
        return element
    word = site.el("span", "spoken", wording, css=SPOKEN) if place == "spoken" else site.el("span", "label", wording)
    return site.el("span|div", f"{part}-wrap", word, " ", element) if site.has("pair", 0.6) else (word, " ", element)


def price_block(site: Site, record: Record, amount: float, large: bool = False) -> Element:
    on_sale = site.has("sales", 0.7, 0.75 if large else site.pick("sale share", 0.2, 0.4, 0.7, 1))
    told = site.pick("told by", "tag", "tag", "style", "style", "style", "wording", "wording", "height")
    spacing = f"margin:0 3px;display:{site.pick('price flow', 'inline-block', 'inline-block', 'block')};"
    look = (site.look("price", 2, 14, 0.7) if large else site.look("price", -1, 5, 0.7)) + spacing
    worded = told == "wording" or (told != "height" and site.has("also worded", 0.25))
    wording = site.say("now") if on_sale and worded and site.has("now", 0.6) else ""
    wording = wording or (site.say("from") if site.has("from", 0.15, 0.4) else "")
    wording = wording or (site.say("price") if site.has("price word", 0.15) else "")
    part = "sale" if on_sale and told != "height" and site.has("sale class", 0.6) else "price"
    parts: list[Content] = [_priced(site, record, "price", amount, wording, "span|span|div|strong", part, look)]
    if on_sale:
        regular = shelf_price(site, amount * site.rng.uniform(1.1, 1.9))
        regular = rounded(site, amount * site.rng.uniform(1.05, 1.3)) if site.has("slight cuts", 0.25) else regular
        regular = regular if regular > amount else amount * 2
        struck = told in ("tag", "style") or (told == "wording" and site.has("struck too", 0.3))
        css = site.look("regular", -2, 3 if large else 1, 0.1) + spacing + "text-decoration:line-through" * struck
        tag, part = "del|s" if told == "tag" else "span|div", "price" if told == "height" else "regular"
        old = _priced(site, record, "regular_price", regular, site.say("was") if worded else "", tag, part, css)
        parts.insert(0 if site.has("regular first", 0.45) else 1, (" ", old, " "))
        if site.has("saving", 0.45):
            percent = f"-{round(100 - 100 * amount / regular)}%"
            saved = site.say("saving", money(site, regular - amount))
            saving = (percent, saved, f"{saved} ({percent[1:]})")[site.pick("saving form", 0, 1, 1, 2)]
            badge = site.el("span|div", "saving", saving, css=site.look("saving", -2, 1, 0.5))
            parts.insert(site.pick("saving place", 0, 2, 2, 2), badge)
    elif site.has("range", 0.12, 0.3):
        parts += [" – ", site.el("span", "price", _figure(site, rounded(site, amount * 1.6), False), css=look)]
    elif site.styled and site.has("idle regular", 0.12):
        parts.append(site.el("s|span", "regular", money(site, amount * site.pick("idle", 1, 0)), css=HIDDEN))
    above: list[Element] = []
    below: list[Element] = []
    for kind, (least, most) in _OTHER_AMOUNTS.items():
        if site.has(kind, 0.2 if large else 0.1, 1 if large else site.pick(f"{kind} share", 0.3, 0.6, 1)):
            figure = money(site, amount * site.rng.uniform(least, most))
            start, _, end = site.say(kind, "\0").partition("\0")
            shown = site.el("span|b", "amount", figure) if site.has(f"{kind} marked", 0.5) else figure
            (above if site.has(f"{kind} above", 0.15) else below).append(site.line(kind, start, shown, end))
    if site.has("price row", 0.5) and (above or below):
        parts = [site.el("div", "prices", parts)]
    return site.el("div", "prices", above, parts, below, css="margin:6px 0")


def plain_price(site: Site, record: Record, field: str, amount: float) -> Element:
    shown = money(site, amount)
    return record.label(
        field, site.el("span|span|b", "price" if field == "price" else "", shown), text=shown, amount=amount
    )


def quantity_breaks(site: Site, record: Record, amount: float) -> Element:
    """The price of one, and the lower ones of larger orders."""
    quantities = site.pick("breaks", (1, 10, 100), (1, 5, 25, 50), (1, 10, 100, 500, 1000))
    form, rows = site.pick("break form", "{}", "{}", "{}+"), []
    for step, least in enumerate(quantities):
        each = amount * (1 - 0.09 * step)
        cells: list[Content] = [
            form.format(least),
            money(site, each) if step else plain_price(site, record, "price", amount),
        ]
        cells += [money(site, each * least)] * site.has("extended", 0.25)
        rows.append(Element("tr", (site.el("td", "", cell, css="padding:2px 8px") for cell in cells)))
    return site.el("table", "prices", Element("tbody", rows))
