"""A rating and the number of its reviews, from a text that may hold both."""

import re

from rowsight.tables.numbers import MEASURE, NUMBER, parse_number, plain_digits

_SCORE = r"(?<![\d.,])(\d{1,3}(?:[.,٫]\d+)?)"
_REVIEWS = (
    r"review|rating|vote|bewertung|rezension|avis|évaluation|reseña|opini|valoraci|calificaci|avalia|recens|recenz"
    r"|beoordeling|omdöm|anmeldel|ocen|hodnocen|értékel|отзыв|оцен|відгук|yorum|değerlendirme|đánh giá|ulasan"
    r"|κριτικ|件|条|則|개|건|نظر|دیدگاه|تقييم"
)
_COUNT = rf"(?<![\d.,])({NUMBER})(?: ?([kKM万千]|тыс|rb|mil)(?![a-zа-я]))?"
_OUT_OF = re.compile(
    rf"{_SCORE} ?(?:stars? )?(?:/|out of|of|von|sur|de|su|van|av|z|из|з|از|من) ?(?:5|10|100)(?:[.,]0+)?(?!\d)", re.I
)
_JAPANESE = re.compile(rf"5つ星のうち ?{_SCORE}")
_STARS = re.compile(rf"{_SCORE} ?(?:stars?|stern|étoile|estrel|stelle|sterren|звезд|%|★)", re.I)
_BARE = re.compile(rf"{_SCORE}(?![\d.,]?\d|[kKM]\b)")
_COUNTED = re.compile(rf"{_COUNT}\+?\)? ?(?:(?!stars?|out|on\b|with)[^\W\d]+ )?(?:{_REVIEWS})", re.I)
_INTRODUCED = re.compile(rf"(?:reviews|ratings|отзыв\w*|відгук\w*|후기|리뷰|评价|評價|レビュー)\W{{0,3}}{_COUNT}", re.I)
_BRACKETED = re.compile(rf"[(\[（] ?{_COUNT}\+? ?[)\]）]")
_ANY_COUNT = re.compile(_COUNT)
_RATED = re.compile(r"star|rat(?:ed|ing)|stern|étoile|estrel|stelle|звезд|星", re.I)
_MEAN_STARS = re.compile(r"[0-5][.,]\d\d? stars?", re.I)
_COUNT_ALONE = re.compile(r"\(?(?:\d+(?:[.,]\d{3})*|\d+(?:\.\d)?[kK])\)?")
_MEAN = re.compile(r"(?<![\d.,])\d[.,]\d\d?(?![\dkK])")
_CODE = re.compile(r"[A-Z]\d")
_OTHER_NUMBERS = re.compile(
    rf"(?<![\d.,])(?:{MEASURE.pattern}|\d\d?:\d\d|(?<!\S)[-−]\d+ ?%"
    r"|\d[\d.,]*\+? (?:colou?r|size|sold|question|вопрос|bed|bath|mile))",
    re.I,
)
_NONE_YET = re.compile(r"\bno (?:customer )?(?:reviews|ratings)|keine bewertung|aucun avis|нет отзывов", re.I)
_FACTORS = {"k": 10**3, "千": 10**3, "тыс": 10**3, "rb": 10**3, "mil": 10**3, "万": 10**4, "m": 10**6}
_LONGEST, _LONGEST_SUMMARY = 400, 60


def _count(found: re.Match[str]) -> int | None:
    value = parse_number(found[1])
    if value is None:
        return None
    if found[2]:
        return round(value * _FACTORS.get(found[2].lower(), 1))
    return int(value) if value.is_integer() and not re.search(r"[.,٫]\d\d?$", found[1]) else None


def read_rating(text: str) -> float | None:
    """The score on the page's own scale."""
    text = _OTHER_NUMBERS.sub(" ", plain_digits(text[:_LONGEST]))
    found = _JAPANESE.search(text) or _OUT_OF.search(text) or _STARS.search(text)
    if found:
        score = float(re.sub("[,٫]", ".", found[1]))
        return score if score <= 100 else None
    for counted in (_COUNTED, _BRACKETED):
        text = counted.sub(lambda count: count[0] if _count(count) is None else " ", text)
    scores = [float(re.sub("[,٫]", ".", number)) for number in _BARE.findall(text) if not re.search(r",\d{3}$", number)]
    if scores and scores[0] <= 10:
        return scores[0]
    # Five filled stars are as often a backdrop that a style sheet cuts to length.
    full, empty = text.count("★"), text.count("☆")
    return float(full) if full and empty and full + empty == 5 else None


def read_review_count(text: str) -> int | None:
    text = _OTHER_NUMBERS.sub(" ", plain_digits(text[:_LONGEST]))
    if _NONE_YET.search(text):
        return 0
    rest = _STARS.sub(" ", _OUT_OF.sub(" ; ", _JAPANESE.sub(" ", text)).replace("stars.", " "))
    for pattern in (_COUNTED, _INTRODUCED, _BRACKETED, *(() if _CODE.search(rest) else (_ANY_COUNT,))):
        counts = [count for found in pattern.finditer(rest) if (count := _count(found)) is not None]
        if counts:
            return counts[-1 if pattern is _ANY_COUNT else 0]
    return None


def states_rating(text: str) -> bool:
    """Whether a short line gives a score and its scale, as "4.5 out of 5" does. "2 of 5" may count pictures."""
    if len(text) > _LONGEST_SUMMARY:
        return False
    if found := _JAPANESE.search(text) or _OUT_OF.search(text):
        return (found[0] == text and not found[1].isdigit()) or _RATED.search(text) is not None
    return _MEAN_STARS.fullmatch(text) is not None


def counts_reviews(text: str, before: str) -> bool:
    """Whether a short line says "12 reviews", or is a whole number after a rating."""
    if len(text) > _LONGEST_SUMMARY:
        return False
    return bool(_COUNTED.search(text) or (_COUNT_ALONE.fullmatch(text) and states_rating(before)))


def sums_up_reviews(text: str) -> bool:
    """Whether a line gives a mean rating and a count, as "4.7 (213 reviews)" does and a single review does not."""
    if len(text) > _LONGEST_SUMMARY or not (_COUNTED.search(text) or _INTRODUCED.search(text)):
        return False
    return bool(_MEAN.search(text) and read_review_count(text) and read_rating(text))
