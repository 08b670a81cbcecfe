"""Joins the pieces of a price into one text that keeps what only their looks say: raised cents and struck amounts."""

import re

from rowsight.page.snapshot import Flag
from rowsight.tables.currencies import MEANINGS
from rowsight.tables.numbers import POINT, plain_digits
from rowsight.tables.prices import BREAK, STRUCK, find_amounts
from rowsight.tables.view import TreeView

_STRUCK, _SPACE, _RAISED, _LINE = Flag.STRUCK.value, Flag.SPACE_BEFORE.value, Flag.RAISED.value, Flag.LINE_BEFORE.value
_CENTS = re.compile(r"[0-9]{2}(?: ?[^\d\s%.,]{1,3})?\*?")
_DECIMALS = re.compile(r"[.,] ?[0-9]{2}(?![0-9])")
_WHOLE = re.compile(r"(?<![0-9.,٫])[0-9]+(?:(?:,[0-9]{2})*[.,' ][0-9]{3})*([.,]?)( ?[€$]?) ?$")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_SUPERSCRIPT_CENTS = re.compile(r"(?<=[0-9])[.,]?([⁰¹²³⁴-⁹]{2})")
_HAS_CENTS = re.compile(r"[.,]\d\d$")
_PENCE = re.compile(rf"(^|[{STRUCK}{BREAK}] ?)([0-9]{{1,3}})p\b")
_FIGURES = re.compile(r"[0-9]{1,3}|[.,](?:[0-9]{2})?")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[.,][0-9]{3})+(?:[.,][0-9]{2})?")
_RANGE_WORDS = ("-", "–", "—", "~", "～", "to", "bis")
_POINTS = (".", ",")
_MAX_PIECES = 60
# A price in fragments has at most a sign, a whole part, a point, cents and a code, and they lie close together.
_MAX_FRAGMENTS, _MAX_PIECE, _SMALL_BLOCK = 5, 16, 10


def price_text(view: TreeView, node: int) -> str:
    """The node's text for `prices.find_amounts`. A node that is part of a price takes in the other parts."""
    leaves = price_leaves(view, node)
    if len(leaves) > 1:
        text = _join(view, leaves)
    else:
        text = plain_digits(view.text(node))
        text = STRUCK + text if leaves and view.flags[leaves[0]] & _STRUCK else text
    # Pence after a price in pounds are an aside, as in "£1.50 15p each".
    if "p" in text and not text.startswith("£") and _PENCE.search(text) and view.shows_pounds:
        text = _PENCE.sub(lambda pence: f"{pence[1]}£{int(pence[2]) / 100:.2f}", text)
    if text.isascii():
        return text
    return _SUPERSCRIPT_CENTS.sub(lambda cents: POINT + cents[1].translate(_SUPERSCRIPTS), text)


def _is_sign(text: str) -> bool:
    return len(text) < 7 and plain_digits(text).rstrip(".") in MEANINGS


def _beside(view: TreeView, leaf: int, step: int) -> int:
    """The short text leaf just before or after one, if the two are siblings or share a small block; else 0."""
    texts, other = view.texts, leaf + step
    # Where the cents are raised, the point before them is often kept for screen readers alone.
    while 0 < other < len(texts) and (view.end[other] > other + 1 or (view.hidden[other] and texts[other] in _POINTS)):
        other += step
    if not 0 < other < len(texts) or not 0 < len(texts[other]) <= _MAX_PIECE or view.hidden[other] or view.hidden[leaf]:
        return 0
    if view.parent[other] == view.parent[leaf]:
        return other
    block = view.common_ancestor(min(leaf, other), max(leaf, other))
    return other if view.end[block] - block <= _SMALL_BLOCK else 0


def price_leaves(view: TreeView, node: int) -> list[int]:
    """The node's text leaves, and the rest of a price that it holds only a part of, such as "12." or "99 €"."""
    if view.texts[node]:
        return _around(view, node)
    leaves = view.tree.text_leaves(node)[:_MAX_PIECES]
    numbers = [leaf for leaf in leaves if view.texts[leaf][-1].isdigit()] if len(leaves) <= 2 else []
    return sorted({*leaves, *_around(view, numbers[0])}) if len(numbers) == 1 else leaves


def outside_leaves(view: TreeView, node: int) -> list[int]:
    """The parts of a node's price that the node does not hold."""
    return [leaf for leaf in price_leaves(view, node) if not node <= leaf < view.end[node]]


def _touching_figures(view: TreeView, leaf: int, step: int) -> list[int]:
    """The leaves of digits and points that go on from one, in one direction and without a space."""
    found: list[int] = []
    while len(found) < _MAX_PIECES and _FIGURES.fullmatch(view.texts[other := _beside(view, leaf, step)]):
        if view.flags[max(leaf, other)] & _SPACE:
            break
        found.append(leaf := other)
    return found


def _grouped(view: TreeView, leaf: int) -> list[int]:
    """The leaves of a price such as "2.599,00" that has an element for each group and mark, if the leaf is one."""
    leaves = [*_touching_figures(view, leaf, -1)[::-1], leaf, *_touching_figures(view, leaf, 1)]
    texts = [view.texts[each] for each in leaves]
    if len(texts) < 3 or len(texts[-1]) == 1 or not _GROUPED.fullmatch("".join(texts)):
        return []
    before, after = _beside(view, leaves[0], -1), _beside(view, leaves[-1], 1)
    if _opens_amount(view, before):
        return [before, *leaves]
    return [*leaves, after] if _is_sign(view.texts[after]) else leaves


def _around(view: TreeView, leaf: int) -> list[int]:
    """All the leaves of the price that a leaf is part of: its signs, whole part, point and cents, or its range."""
    if _FIGURES.fullmatch(view.texts[leaf]) and (grouped := _grouped(view, leaf)):
        return grouped
    texts, before = view.texts, _beside(view, leaf, -1)
    if not before:
        return _from_whole(view, leaf, 0)
    if texts[before] in _RANGE_WORDS and (low := _beside(view, before, -1)) and _is_low_end(view, low, leaf):
        return [low, before, leaf]
    whole = _beside(view, before, -1) if texts[before] in _POINTS else before
    if whole and len(texts[leaf]) < 7 and not _is_sign(texts[leaf]) and _WHOLE.search(plain_digits(texts[whole])):
        leaves = _from_whole(view, whole, _beside(view, whole, -1))
        if leaf in leaves:
            return leaves
    return _from_whole(view, leaf, before)


def _is_low_end(view: TreeView, low: int, high: int) -> bool:
    """Whether two leaves with a dash between them are prices that look the same."""
    sizes, amounts = view.snapshot.font_size, find_amounts(plain_digits(view.texts[low]))
    alike = sizes[view.node[low]] == sizes[view.node[high]] and not (view.flags[low] ^ view.flags[high]) & _STRUCK
    return alike and len(amounts) == 1 and bool(amounts[0].sign)


def _from_whole(view: TreeView, whole: int, before: int) -> list[int]:
    texts, leaves = view.texts, [whole]
    if before and texts[whole][0].isdigit() and _opens_amount(view, before):
        leaves.insert(0, before)
    if not texts[whole][-1].isdigit() and texts[whole][-1] not in ".,":
        return leaves
    has_cents = _HAS_CENTS.search(texts[whole]) is not None
    while len(leaves) < _MAX_FRAGMENTS and (after := _beside(view, leaves[-1], 1)):
        text = texts[after]
        if _is_sign(text):
            number = _beside(view, after, 1)
            is_whole = has_cents or texts[leaves[0]] == text
            if number and texts[number][0].isdigit() and (is_whole or not _is_cents(view, number, whole)):
                # The sign starts the next amount, unless this one has none and they stand in one element.
                if len(leaves) == 1 and texts[whole][0].isdigit() and view.parent[after] == view.parent[whole]:
                    leaves.append(after)
                break
        elif has_cents or (text[-1].isdigit() and (view.flags[after] ^ view.flags[whole]) & _STRUCK):
            break
        elif text not in _POINTS:
            has_cents = bool(_DECIMALS.match(text) or (texts[leaves[-1]][-1] in ".," and _CENTS.fullmatch(text)))
            has_cents = has_cents or _is_cents(view, after, whole)
            if not has_cents:
                break
        leaves.append(after)
    return leaves


def _opens_amount(view: TreeView, leaf: int) -> bool:
    """Whether a leaf is a sign, and does not end the element of the amount before it."""
    return _is_sign(view.texts[leaf]) and not (
        view.end[view.parent[leaf]] == leaf + 1 and view.texts[leaf - 1][-1:].isdigit()
    )


def _is_cents(view: TreeView, leaf: int, whole: int) -> bool:
    """Whether a leaf is two digits that are raised, smaller than the whole part, or set hard against it."""
    if not _CENTS.fullmatch(plain_digits(view.texts[leaf])):
        return False
    flags, sizes = view.flags[leaf], view.snapshot.font_size
    if flags & _RAISED or not flags & _SPACE or "sup" in view.tags(leaf):
        return True
    if view.snapshot.route == "html":
        classes = view.snapshot.strings[view.snapshot.classes[view.node[leaf]]]
        return re.search("cent|fraction|decimal|penn", classes, re.I) is not None
    (_, top, _, height), (_, other_top, _, _) = view.tree.box[[whole, leaf]].tolist()
    return sizes[view.node[leaf]] < sizes[view.node[whole]] and other_top < top + height * 0.7


def _join(view: TreeView, leaves: list[int]) -> str:
    text, struck, last_number = "", False, leaves[0]
    for leaf in leaves:
        piece, flags = plain_digits(view.texts[leaf]), view.flags[leaf]
        has_digit = any(map(str.isdigit, piece))
        gap = " " if flags & _SPACE and text else ""
        if has_digit and struck != bool(flags & _STRUCK):
            struck = not struck
            # The mark goes before the amount's own sign, so that the sign stays beside its number.
            at = len(text)
            if piece[0].isdigit() and _is_sign(view.texts[leaf - 1]) and view.parent[leaf - 1] == view.parent[leaf]:
                at = max(text.rfind(plain_digits(view.texts[leaf - 1])), 0)
            text = text[:at] + (STRUCK if struck else BREAK) + text[at:] + gap + piece
        elif (
            (whole := _WHOLE.search(text[-30:]))
            and _CENTS.fullmatch(piece)
            and (whole[1] or _is_cents(view, leaf, last_number))
            # The second sign of "$99$49" opens an amount, unlike that of "99$49".
            and not (whole[2] and whole.string[: whole.start()].rstrip().endswith(whole[2].lstrip()))
        ):
            text = text[: len(text) - len(whole[0]) + whole.start(1) - whole.start()] + POINT + piece + whole[2]
        elif text[-1:].isdigit() and (piece in _POINTS or _DECIMALS.match(piece)):
            text += piece.replace(" ", "", 1) if piece[1:2] == " " else piece
        elif text[-1:].isdigit() and piece[:1].isdigit() and not _continues(text, piece, flags):
            text += BREAK + STRUCK * struck + piece
        else:
            text += gap + piece
        last_number = leaf if has_digit else last_number
    return text


def _continues(text: str, piece: str, flags: int) -> bool:
    """Whether digits go on with the number before them: a group of thousands, or one digit an element."""
    if flags & _LINE or not _WHOLE.search(text[-30:]):
        return len(piece) == 1 and not flags & _SPACE
    return len(piece) == 1 or (
        re.search(r"(?<![0-9])[0-9]{1,2}$", text) is not None and re.match(r"[0-9]{3}(?![0-9])", piece) is not None
    )
