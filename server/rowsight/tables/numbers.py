"""Numbers as the world's pages write them."""

import re

POINT = "٫"
"""The Arabic decimal separator. It never groups digits, so it also stands for the point that raised cents imply."""

# Arabic-Indic, Persian, Devanagari, Bengali, Thai and full-width digits.
_ZEROS = "٠۰०০๐０"
_PLAIN = str.maketrans(
    {chr(ord(zero) + digit): str(digit) for zero in _ZEROS for digit in range(10)}
    | {"٬": "'", "’": "'", "，": ",", "．": ".", "／": "/", "％": "%", "＄": "$", "￥": "¥", "￦": "₩", "￡": "£"}
    | dict.fromkeys("\u00a0\u2009\u202f\u2007", " ")
    | dict.fromkeys("\u200b\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069\ufeff")
)
_ARABIC_COMMA = re.compile(r"(?<=\d)،(?=\d{3})")

NUMBER = r"[0-9]{1,3}(?: [0-9]{3}(?![0-9]))+(?:[.,٫][0-9]{1,2}(?![0-9]))?|[0-9]+(?:[.,'٫][0-9]+)*"
"""A pattern for one number in a text that went through `plain_digits`."""

MEASURE = re.compile(
    r"\d[\d.,/]*(?: \d/\d+)? ?(?:(?:[mck]m|[mk]?g|gr|grams?|[mc]?l|fl\.? ?oz|oz|lbs?|inch(?:es)?|ft|[mgt]b"
    r"|mah|°[cf]|hrs|ct|pcs|pack|[мк]?г|м?л|[мс]м|шт)\b\.?|[\"″”])",
    re.I,
)
"""A number with a common unit of size, weight or amount."""

_PARTS = re.compile(r"([.,' ٫])")
# Past this a float no longer holds every digit, and the number is an identifier.
_MAX_DIGITS = 15


def plain_digits(text: str) -> str:
    """The text with ASCII digits and separators, and without direction marks."""
    return text if text.isascii() else _ARABIC_COMMA.sub("'", text.translate(_PLAIN))


def doubtful_mark(number: str) -> str:
    """The separator of a number such as `1.299`, which may group thousands or start decimals; else nothing."""
    if 5 <= len(number) <= 7 and number[-4] in ".," and number[0] != "0" and number[:-4].isdigit():
        return number[-4]
    return ""


def decimal_mark(number: str) -> str:
    """The decimal mark of the convention that a number proves; nothing if it proves none."""
    marks = [mark for mark in number if mark in ".,"]
    if not marks or doubtful_mark(number) or parse_number(number) is None:
        return ""
    if len(marks) > 1 and marks[0] == marks[-1]:
        return "," if marks[0] == "." else "."
    return marks[-1]


def parse_number(number: str, three_decimals: bool = False) -> float | None:
    """The value of a match of `NUMBER`; None for a date, a version or another run of digits that is no number."""
    if number[-3:-2] == "." and number[:-3].isdigit() and len(number) <= _MAX_DIGITS and number[-2:].isdigit():
        return float(number)
    parts = _PARTS.split(number)
    groups, marks = parts[::2], parts[1::2]
    if len(number) - len(marks) > _MAX_DIGITS:
        return None
    if not marks:
        return float(number)
    if doubtful_mark(number):
        has_decimals = three_decimals
    else:
        has_decimals = marks[-1] != " " and marks.count(marks[-1]) == 1 and (marks[-1] != "'" or len(groups[-1]) < 3)
    decimals = groups.pop() if has_decimals else "0"
    # Indian grouping has pairs of digits before the last three.
    if len(groups) > 1 and (len(groups[-1]) != 3 or any(len(group) not in (2, 3) for group in groups[1:-1])):
        return None
    return float(f"{''.join(groups)}.{decimals}")
