"""Prose that speaks to the visitor or about the sale, and so describes no product."""

import re

_REACH, _LONGEST_TERMS = 200, 120
_TO_VISITOR = re.compile(
    r"\W*(?:please (?:select|choose|make|enter|log|sign|enable)|(?:we(?:['’]re| are) )?sorry,"
    r"|(?:log|sign) ?in (?:to|with)|bitte (?:wählen?|melden?)|veuillez|por favor|пожалуйста)",
    re.I,
)
# The verb keeps a baker's cookies apart.
_COOKIES = re.compile(
    r"(?:\buses?|verwende[nt]|nutz(?:en|t)|utili[sz]\w+|usamos|gebruik(?:en|t)|plik(?:i|ów)|использу\w+)"
    r" (?:des |les |i |файлы )?cookie",
    re.I,
)
_TAX = re.compile(r"\b(?:tax(?:es)?|vat|gst|mwst|ust|tva|ttc|iva|btw|dph|ндс|kdv)\b", re.I)
_SHIPPING = re.compile(r"shipping|delivery|versand|livraison|expédition|env[ií]o|spedizion|verzend|доставк|kargo", re.I)


def is_notice(text: str) -> bool:
    """Such as "Please select a size", a cookie banner or "incl. VAT, plus shipping"."""
    is_terms = len(text) <= _LONGEST_TERMS and _TAX.search(text) and _SHIPPING.search(text)
    return bool(is_terms or _TO_VISITOR.match(text) or _COOKIES.search(text, 0, _REACH))
