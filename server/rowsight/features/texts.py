"""Measures of each distinct text: its signs, its words' jobs, and its agreement with what the page says of itself."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

import numpy as np

from rowsight.features.lexicon import TEXT
from rowsight.features.markup import Facts, stated_amount
from rowsight.features.naming import distinct_strings
from rowsight.features.words import Lexicon, Sign, Words, split_words
from rowsight.model.graph import Floats
from rowsight.page.snapshot import Ints, Snapshot
from rowsight.page.tree import Bools, VisionTree

# A long text is judged by its start.
_READ_LENGTH = 160
_STATED_VALUES = 8
_FIRST_AMOUNT = re.compile(r"(\d+(?:[.,٬ ']\d{3})*)(?:[.,٫](\d\d?)|(p)\b)?")
_CENTS = re.compile(r"[.,]?(\d\d)[^\d%]{0,4}")
_PENCE = re.compile(r"(?:[^\W\d]+ )?[0-9]{1,2}p\b")

SIGNS = tuple(sign.name.lower() for sign in Sign)[1:]
SHAPES = ("characters", "words", "numbers", "cents", "codes", "fraction", "thousands", "long_number")
HEADINGS = ("title", "slug", "site")
STATED = ("name", "price", "sku", "brand", "description", "rating", "review_count")
MEASURES = SHAPES + SIGNS + tuple(f"says_{name}" for name in TEXT.names)
"""These add up over a block's texts, as do the counts of words shared with each of `HEADINGS` and `STATED`."""
_SIGNS_OF_MONEY = [MEASURES.index(name) for name in ("currency", "says_currency", "cents")]


@dataclass
class Texts:
    strings: list[str]
    slot: Ints
    """Each tree node's string."""
    words: Words
    bits: Ints
    """By string: its `TEXT` groups."""
    measures: Floats
    """(strings, MEASURES + HEADINGS + STATED)"""
    known: Lexicon
    """The words of `HEADINGS` and `STATED`."""
    first_sign: Ints
    last_sign: Ints

    @property
    def is_money(self) -> Bools:
        """By tree node: whether its string has a currency or cents."""
        return self.measures[:, _SIGNS_OF_MONEY].any(axis=1)[self.slot]

    def amounts(self, slots: Ints, next_slots: Ints) -> Floats:
        """The first number in some strings, whose cents may stand in the next: enough to tell which price is higher."""
        pairs = list(zip(slots.tolist(), next_slots.tolist(), strict=True))
        amount = {pair: _rough_amount(self.strings[pair[0]], self.strings[pair[1]]) for pair in set(pairs)}
        return np.array([amount[pair] for pair in pairs], float)


def _rough_amount(text: str, next_text: str) -> float:
    if not (found := _FIRST_AMOUNT.search(text)):
        return 0
    whole, cents, in_pence = found.groups()
    if not cents and text[found.end() :] in ("", ".", ",") and (apart := _CENTS.fullmatch(next_text)):
        cents = apart[1]
    amount = float(f"{re.sub(r'\D', '', whole)[:15]}.{cents or 0}")
    return amount / 100 if in_pence else amount


def _price_spellings(stated: str) -> str:
    amount = stated_amount(stated)
    return stated if amount is None else f"{amount:.2f} {amount:,.0f} {amount // 1:,.0f}".replace(".00", "")


def _known(snapshot: Snapshot, facts: Facts) -> dict[str, str]:
    site, _, path = snapshot.url.partition("//")[2].partition("?")[0].partition("/")
    stated = {name: list(dict.fromkeys(facts.stated(name)))[:_STATED_VALUES] for name in STATED}
    stated["price"] = list(map(_price_spellings, stated["price"]))
    stated["sku"] += facts.stated("code")[:_STATED_VALUES]
    stated["name"] = stated["name"][:1]
    known = {
        "title": snapshot.title,
        "slug": unquote(path),
        "site": f"{site} {snapshot.markup.meta.get('og:site_name', '')}",
    }
    known |= {name: " ".join(value[:400] for value in values) for name, values in stated.items()}
    return {name: text[:1200] for name, text in known.items()}


def read_texts(tree: VisionTree, facts: Facts) -> Texts:
    whole, slot = distinct_strings(tree.snapshot, tree.text_index)
    strings = [string[:_READ_LENGTH] for string in whole]
    words, count = split_words(strings), len(strings)
    owner, sign = words.owner, words.sign
    is_word, is_number = sign <= Sign.IDEOGRAPH.value, sign == Sign.DIGIT.value
    touches = np.append(False, (words.place[1:] == (words.place + words.length)[:-1]) & (owner[1:] == owner[:-1]))[
        : len(sign)
    ]
    sign_before = np.roll(sign, 1) * touches
    after_point = is_number & (sign_before == Sign.POINT.value)
    shapes = (
        is_word,
        is_number,
        after_point & (words.length == 2) & (words.place > 1),
        is_word
        & (sign_before > 0)
        & (sign_before <= Sign.DIGIT.value)
        & (is_number != (sign_before == Sign.DIGIT.value)),
        after_point & (words.length == 1),
        after_point & (words.length == 3),
        is_number & (words.length > 4),
    )
    bits = TEXT.look_up(words)
    known = Lexicon(_known(tree.snapshot, facts))
    found, known_bits = known.find(words.key * is_word)
    sharing, shared = np.nonzero(known.unpack(known_bits))

    measures = np.empty((len(MEASURES) + len(known.names), count), np.float32)
    measures[0] = np.fromiter(map(len, whole), np.int64, count)
    for row, shape in enumerate(shapes, 1):
        measures[row] = np.bincount(owner[shape], minlength=count)
    measures[len(SHAPES) : len(SHAPES) + len(SIGNS)] = words.counts.T[1:]
    measures[len(SHAPES) + len(SIGNS) : len(MEASURES)] = TEXT.unpack(bits)
    if any("£" in string for string in strings):
        measures[MEASURES.index("currency")] += [bool(_PENCE.match(string)) for string in strings]
    cells = sharing * count + owner[found[shared]]
    measures[len(MEASURES) :] = np.bincount(cells, minlength=len(known.names) * count).reshape(-1, count)
    first_sign, last_sign = np.zeros((2, count), np.int64)
    first_sign[owner[::-1]], last_sign[owner] = sign[::-1], sign
    return Texts(strings, slot, words, bits, measures.T, known, first_sign, last_sign)
