"""The amounts in a text, what each is for, and which of them is the price or the regular price."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rowsight.tables.currencies import CODES, MEANINGS, sign_after, sign_before
from rowsight.tables.numbers import NUMBER, parse_number

STRUCK = "\x01"
"""Put before a piece of text that is drawn with a line through it."""
BREAK = "\x02"
"""Put between two pieces of text that are no one number, and after a struck one."""

# A price's own node is far shorter. The limit keeps a paragraph that was taken for one from costing time.
_MAX_TEXT = 600
_REACH = 32


class Purpose(IntEnum):
    """What an amount is for, the likeliest price first."""

    NOW = 0
    PLAIN = 1
    RATE = 2
    """For a unit or a period, or without tax: the price only where there is no other."""
    FORMER = 3
    ASIDE = 4
    """A saving, coupon, instalment or shipping cost: never the price."""


class Amount(NamedTuple):
    number: str
    sign: str
    purpose: Purpose
    scale: float = 1


_NUMBER = re.compile(rf"{NUMBER}|(?<=[$£€])\.[0-9]{{2}}(?![0-9])")
# Most price texts are a number with one of the commonest signs, and need none of the work below.
_ALONE = re.compile(rf"({STRUCK})?(?:([$£€¥₹]) ?)?({NUMBER})(?(2)|(?: ?([€₽₫]))?)")
_RANGE = re.compile(r"[\s\x01\x02]*(?:[-–—~～〜]|to|bis|à|a|до|تا|đến)[\s\x01\x02]*", re.I)
_NOT_MONEY = re.compile(r" ?[%٪折]| ?[x×](?![a-z])| (?:for|für|pour|por) \D{0,3}\d")
_PREFIXES_NEXT = re.compile(r" [$£€][\d.,]++(?! ?[$£€])")
_EURO_CENTS = re.compile(r"(?<![\d.,€])(\d+(?:[ .]\d{3})*)€ ?(\d\d)(?![\d.,%€]| [%€])")
_SCALES: dict[str, float] = {
    "¢": 0.01,
    "k": 10**3,
    "K": 10**3,
    "M": 10**6,
    "万": 10**4,
    "萬": 10**4,
    "만": 10**4,
    "億": 10**8,
    "亿": 10**8,
}
_SCALES |= {"million": 10**6, "Mio": 10**6, "млн": 10**6, "тыс": 10**3, "triệu": 10**6, "tỷ": 10**9, "juta": 10**6}
_SCALES |= {"Lakh": 10**5, "lakh": 10**5, "Lac": 10**5, "Crore": 10**7, "crore": 10**7, "Cr": 10**7}
_SCALES |= {"هزار": 10**3, "میلیون": 10**6, "billion": 10**9, "Million": 10**6}
_SCALE = re.compile(rf"(?:[kKM]| ?(?:{'|'.join(word for word in _SCALES if word not in 'kKM')})\.?)(?![a-zA-Zа-я])")
_FREE = re.compile(
    r"\W*(?:free|gratis|gratuit[eo]?|grátis|kostenlos|бесплатно|ücretsiz|miễn phí|無料|免费|무료|رایگان)\W*", re.I
)

_MEMBERS = re.compile(r"(?<![a-z])(?:member|vip|clubcard|loyalty|mitglieder)", re.I)
_BESIDES_MEMBERS = re.compile(rf"{_MEMBERS.pattern}\w*|\b(?:non|for|für|only|price|preis|s)\b|[\W\d]", re.I)

_SHIPPING = (
    r"ship(?:ping)?|delivery|postage|p&p|versand(?!\w*frei|fertig|bereit)\w*|livraison|envío|frete|spedizione"
    r"|verzend\w*|dostaw\w|доставк\w"
)
_GAP = r"[\s:：\x01\x02]*"
_LEADS = {
    Purpose.ASIDE: r"\bsav(?:e|ings?)(?: up to| of| an extra)?|\bdiscount|coupon|voucher|cashback|rebate|deposit"
    r"|pfand|spar(?:e|en|st)(?: sie)?|ersparnis|rabatt?|économi\w+|ahorr\w+|economi\w+|risparmi\w*|bespaar"
    rf"|oszczędz\w+|скидка|экономия|выгода|знижка|tiết kiệm|hemat|(?<!free )(?:{_SHIPPING})(?: from| fee| cost)?"
    r"|送料|배송비|立减|省|(?:orders?|shipping|delivery) (?:over|above|of)|\bspend|\bestimate"
    r"|(?:payments?|instal+ments?) of"
    r"|\bemi(?: from)?|(?:raten|cuotas|parcelas|rate|fois)(?: sin interés| sans frais)? (?:de|von|da|à)"
    r"|\d ?[x×](?: de| of)?|\+",
    Purpose.FORMER: r"\bwas|\breg(?:ular(?:ly)?)?\.?(?: price)?|\borig(?:inal(?:ly)?)?\.?(?: price)?(?: was)?"
    r"|\blist(?: price)?|\b(?:msrp|rrp|uvp|pvp|srp|m\.?r\.?p)\.?|compare(?:d)? (?:at|to)(?: price)?|old price"
    r"|previous price|retail(?: price)?|\bstatt|vorher|\bavant|au lieu de|prix (?:habituel|normal|barré)|\bantes"
    r"|precio (?:habitual|anterior|normal)|normaler preis|\banziché|старая цена|было|giá gốc|定価|通常価格|原价"
    r"|정가",
    Purpose.RATE: r"\b(?:kg|g|l|ml|m|stück) ?=|grundpreis|unit price|price per \w+\.?",
    Purpose.NOW: r"\bnow(?: only)?|\byou pay|\bsale(?: price)?(?: from)?|(?:current|our|your|special|discounted"
    r"|deal) price(?: is| of)?|\bjetzt|\bahora|maintenant|verkaufspreis|precio de oferta|prix (?:soldé"
    r"|promotionnel)|现价|판매가",
}
_TRAILS = {
    Purpose.ASIDE: r"off\b(?!-)(?: with coupon)?|(?:coupon|voucher|cashback|savings?|saved|discount|rebate|deposit"
    r"|pfand|rabatt|gespart|korting|de (?:réduction|remise|descuento|desconto)|di sconto|(?:for "
    rf"|de )?(?:{_SHIPPING})(?! (?:incl|free|calc|grat))|with coupon)\b(?![\s:]*\D{{0,3}}\d)|[x×] ?\d|引き?|할인",
    Purpose.RATE: r"(?:/|per\b|pro\b|par\b|por (?!\D{0,3}\d)|за\b|a month|monthly) ?+(?! ?(?:ea\b|each|piece"
    r"|pcs?\b|st\b|шт))(?![ \x01\x02]*(?:[$€£]|[\d., ]+(?:[$€£]|лв)))|(?:excl?|ex|zzgl|ohne)\.? ?(?:vat|tax|gst"
    r"|btw|mwst)|ht\b|netto\b|bez dph",
    Purpose.FORMER: r"(?:was|msrp|rrp|uvp)\b(?![\s:.\x01\x02]*\D{0,3}\d)",
}


def _by_purpose(patterns: dict[Purpose, str]) -> str:
    return "|".join(f"(?P<{purpose.name}>{pattern})" for purpose, pattern in patterns.items())


_LEAD = re.compile(rf"(?:{_by_purpose(_LEADS)}){_GAP}$", re.I)
_PLAIN_LABEL = re.compile(r"\W*(?:(?:price|preis|prix|precio|prezzo|preço|prijs|цена)\W*)?", re.I)
_TRAIL = re.compile(rf"[.\s\x02]{{0,3}}(?:{_by_purpose(_TRAILS)})", re.I)


def _purpose(text: str, floor: int, start: int, end: int) -> tuple[Purpose, int]:
    """What the words around the amount from `start` to `end` say, and where they end. They start after `floor`."""
    if text.rfind(STRUCK, 0, end) > text.rfind(BREAK, 0, end):
        return Purpose.FORMER, end
    if not floor and text[:start] in ("-", "−", "- "):
        return Purpose.ASIDE, end
    lead = _LEAD.search(text, max(floor, start - _REACH), start) if start > floor else None
    trail = _TRAIL.match(text, end) if end < len(text) else None
    purpose = max((Purpose[found.lastgroup or ""] for found in (lead, trail) if found), default=Purpose.PLAIN)
    return purpose, trail.end() if trail and purpose == Purpose.ASIDE else end


@lru_cache(maxsize=4096)
def _amounts(text: str) -> tuple[Amount, ...]:
    if alone := _ALONE.fullmatch(text):
        number, sign = alone[3], alone[2] or alone[4] or ""
        purpose = Purpose.FORMER if alone[1] else Purpose.PLAIN
        return () if parse_number(number) is None else (Amount(number, sign, purpose),)
    text = _EURO_CENTS.sub(r"\1٫\2 €", text) if "€" in text else text
    amounts: list[Amount] = []
    floor = 0
    for found in _NUMBER.finditer(text):
        number, end = found[0], found.end()
        number = "0" + number if number[0] == "." else number
        if parse_number(number) is None or (
            _NOT_MONEY.match(text, end) and not sign_before(text, found.start(), floor)[0]
        ):
            continue
        scale = _SCALE.match(text, end)
        end = scale.end() if scale else end
        sign, start = sign_before(text, found.start(), floor)
        later, after = sign_after(text, end)
        if later and _PREFIXES_NEXT.match(text, end):
            later = ""
        # A sign on both sides belongs to the next amount, unless it is the code in "$5 USD".
        if later and (not sign or (later in CODES and later in MEANINGS[sign] and later != sign)):
            sign, end = later, after
        purpose, end = _purpose(text, floor, start, end)
        factor = _SCALES[scale[0].strip(" .")] if scale else 1
        amount = Amount(number, sign or "$" * (factor < 1), purpose, factor)
        if amounts and _RANGE.fullmatch(text, floor, start) and _rises(amounts[-1], amount):
            low = amounts[-1]
            purpose = amount.purpose if low.purpose == Purpose.PLAIN else low.purpose
            amounts[-1] = Amount(low.number, low.sign or sign, purpose, low.scale if low.sign else amount.scale)
        elif amounts and _is_minus(text[floor:start], text[end:]) and purpose == Purpose.PLAIN:
            amounts.append(amount._replace(purpose=Purpose.ASIDE))
        else:
            amounts.append(amount)
        floor = end
    if any(amount.sign and amount.purpose < Purpose.FORMER for amount in amounts):
        # A struck amount often goes without the sign that the price beside it has.
        return tuple(amount for amount in amounts if amount.sign or amount.purpose == Purpose.FORMER)
    return tuple(amount for amount in amounts if amount.sign) or tuple(amounts)


def _is_minus(gap: str, rest: str) -> bool:
    """Whether the gap before an amount makes it a discount. After a struck amount, the price must still follow."""
    return gap.removeprefix(BREAK) in (" -", " −") and (gap[0] != BREAK or _NUMBER.search(rest) is not None)


def _size(amount: Amount) -> float:
    return (parse_number(amount.number) or 0) * amount.scale


def _rises(low: Amount, high: Amount) -> bool:
    """Whether two amounts with a dash between them are a range, and not a price and its discount."""
    return _size(low) <= _size(high) and (high.purpose != Purpose.FORMER or low.purpose == Purpose.FORMER)


def find_amounts(text: str) -> tuple[Amount, ...]:
    """The amounts in a text that went through `plain_digits`. A range counts as its low end.

    Numbers without a currency count only where none has one.
    """
    return _amounts(text[:_MAX_TEXT])


def names_other_amount(heading: str) -> bool:
    """Whether a heading is just a word for a saving, a coupon or a shipping cost."""
    found = _LEAD.match(heading)
    return found is not None and found.lastgroup == Purpose.ASIDE.name


def is_bare(text: str) -> bool:
    """Whether a text is one amount, with at most a label such as "Price:", "Was" or "Now" before it."""
    if len(amounts := find_amounts(text)) != 1:
        return False
    label, _, rest = text.replace(amounts[0].sign, "").lstrip(STRUCK).partition(amounts[0].number)
    return not any(map(str.isalpha, rest)) and bool(_PLAIN_LABEL.fullmatch(label) or _LEAD.match(label))


def is_for_members(text: str) -> bool:
    """Whether a text is amounts and a label such as "Member price". "Free shipping for members" says more."""
    if not _MEMBERS.search(text):
        return False
    for amount in find_amounts(text):
        text = text.replace(amount.sign, " ", 1) if amount.sign else text
    return not _BESIDES_MEMBERS.sub("", text)


def _likeliest(amounts: tuple[Amount, ...]) -> list[Amount]:
    """The amounts of the best purpose, in the first one's currency."""
    best = min(amounts, key=lambda amount: amount.purpose)
    return [amount for amount in amounts if amount.purpose == best.purpose and amount.sign == best.sign]


def choose_price(text: str) -> Amount | None:
    """What one pays now. Of two amounts that nothing tells apart, it is the lower, unless for members."""
    amounts = find_amounts(text)
    if not amounts:
        return Amount("0", "", Purpose.PLAIN) if len(text) < _REACH and _FREE.fullmatch(text) else None
    if len(amounts) > 1:
        amounts = tuple(_likeliest(amounts))
    price = (
        (max if is_for_members(text) else min)(amounts, key=_size)
        if len(amounts) == 2 and amounts[0].sign and amounts[0].purpose <= Purpose.PLAIN
        else amounts[0]
    )
    return None if price.purpose == Purpose.ASIDE else price


def choose_regular_price(text: str) -> Amount | None:
    """The amount that is struck out or called a former price; else the higher of two."""
    amounts = tuple(amount for amount in find_amounts(text) if amount.purpose != Purpose.ASIDE)
    if former := [amount for amount in amounts if amount.purpose == Purpose.FORMER]:
        return max(former[:2], key=_size)
    if plain := [amount for amount in amounts if amount.purpose == Purpose.PLAIN and amount.sign == amounts[0].sign]:
        return max(plain[:2], key=_size)
    return amounts[0] if amounts else None
