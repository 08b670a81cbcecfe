"""Prose that speaks to the visitor or about the sale, and so describes no product."""

import re

_OPENING, _SHORT = 24, 200
_TO_VISITOR = re.compile(
    r"\W*(?:please (?:select|choose|make|enter|log|sign|enable)|(?:we(?:['’]re| are) )?sorry,"
    r"|(?:log|sign) ?in (?:to|with)|bitte (?:wählen?|melden?)|veuillez|por favor|пожалуйста)",
    re.I,
)
# The verb keeps a baker's cookies apart.
_COOKIES = re.compile(
    r"(?:\bwe use|\buses|verwende[nt]|nutz(?:en|t)|utili[sz]\w+|usamos|gebruik(?:en|t)) (?:des |les )?cookies"
    r"|(?:plik(?:i|ów)|файл\w+) cookie",
    re.I,
)
_TAX = re.compile(r"\b(?:tax(?:es)?|vat|gst|mwst|ust|tva|ttc|iva|btw|dph|ндс|kdv)\b", re.I)
_SHIPPING = re.compile(r"shipping|delivery|versand|livraison|expédition|env[ií]o|spedizion|verzend|доставк|kargo", re.I)


def is_notice(text: str) -> bool:
    """Such as "Please select a size", a cookie banner or "incl. VAT, plus shipping"."""
    if _COOKIES.search(text, 0, _SHORT):
        return True
    is_terms = _TAX.search(text, 0, _OPENING) and _SHIPPING.search(text, 0, _SHORT)
    return len(text) <= _SHORT and bool(is_terms or _TO_VISITOR.match(text))
