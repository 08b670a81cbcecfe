"""Whether a value is the one that a label states."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise

from rowsight.learn.labels import FieldLabel
from rowsight.result import Value
from rowsight.tables.values import FieldReader

_COMPARED_LENGTH = 600


def letters(text: str) -> str:
    """A text without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def overlap(first: str, second: str) -> float:
    """The Dice coefficient of two texts' letter pairs, over their openings."""
    first, second = (letters(text[: 3 * _COMPARED_LENGTH])[:_COMPARED_LENGTH] for text in (first, second))
    if first == second:
        return float(bool(first))
    one, other = Counter(pairwise(first)), Counter(pairwise(second))
    return 2 * (one & other).total() / max(one.total() + other.total(), 1)


def picture_key(address: str) -> str:
    """An address without the parts that choose a size."""
    return re.sub(r"[-_]\d+x\d*(?=\.\w+$)", "", address.partition("?")[0].partition("//")[2])


def is_right(name: str, value: Value, label: FieldLabel, reader: FieldReader, node: int) -> bool:
    """`node` is the label's tree node, or -1. It is read where the label itself states no value."""
    if label.amount is not None:
        return isinstance(value, int | float) and abs(value - label.amount) < 0.005
    if label.urls:
        key = picture_key if name == "image" else lambda address: address.partition("#")[0]
        return key(str(value)) in map(key, label.urls)
    if node >= 0 and (not label.text or name in ("availability", "date")) and value == reader.read(name, node):
        return True
    if isinstance(value, int | float):
        numbers = re.findall(r"\d+(?:[.,]\d+)*", label.text)
        return letters(f"{value:g}") in {
            letters(re.sub(r"[.,]0{1,2}$|(?<=[.,]\d)0$", "", number)) for number in numbers
        }
    if name in ("brand", "sku"):
        return bool(letters(str(value))) and letters(str(value)) in letters(label.text)
    if label.text.endswith(("...", "…")) and letters(str(value)).startswith(letters(label.text)):
        return True
    return overlap(str(value), label.text) >= (0.9 if name == "name" else 0.7)
