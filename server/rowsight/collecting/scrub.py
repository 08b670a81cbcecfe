"""Takes tokens out of a page before it is stored. Nodes keep their numbers, so labels stay valid.

Each token becomes a stand-in such as `x7`, the same one all over the page. What was equal stays equal, and the model
still sees which links agree and which picture the markup names.
"""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit, urlunsplit

import orjson

from rowsight.learn.labels import PageLabels
from rowsight.page.snapshot import Attributes, Flag, Markup, Snapshot

_RUN = re.compile(r"[A-Za-z0-9][A-Za-z0-9_+=%~-]{6,}[A-Za-z0-9=]")
_STAND_IN = re.compile(r"x\d{1,6}")
_PIECE = re.compile(r"[A-Za-z0-9]+")
_WORD = re.compile(r"[A-Z]?[a-z]+")
_ADDRESS = re.compile(r"https?://[^\s\"'<>]+")
_EMAIL = re.compile(r"[\w.+-]{1,64}(?:@|%40)[\w-]{1,64}(?:\.[\w-]{1,64})+")
_PLAIN = re.compile(r"[A-Z]?[a-z]{1,23}(?:-[A-Z]?[a-z]{1,23}){0,2}|\d{1,6}(?:-\w{1,6})?")
# Too long to be a word or a size, or letters and digits in a jumble.
_RANDOM = re.compile(
    r"[A-Za-z0-9]{28}|\d{9}|[A-Z]{10}|(?=[A-Za-z0-9]{8})[A-Za-z0-9]*?(?:\d[A-Za-z]+\d|[A-Za-z]{6}\d{3})"
)
_TELLING = re.compile(r"secret|token|session|sessid|[cx]srf|passw|api[_-]?key|bearer|nonce|jwt|\bauth\b", re.IGNORECASE)
# A text that the visitor sees loses only runs that no product code is as long as.
_SHOWN_TOKEN = 24

_PARAMETERS = re.compile(
    r"(?:(?:products?|item|article|cat|category|variant)[_-]?)?id|p|pid|sku|variant|page|paged|cat|category|route|sort",
    re.IGNORECASE,
)
_PARAMETER_VALUE = re.compile(r"\d{1,8}|[a-z][a-z/_-]{0,23}")
_CONTROLS = ("input", "select", "textarea")
_PROPERTY = re.compile(
    "@type|@graph|mainEntity|itemListElement|item|offers|priceSpecification|aggregateRating|hasVariant|name|headline|"
    "price|lowPrice|priceCurrency|image|description|brand|sku|mpn|productID|availability|ratingValue|reviewCount|"
    "ratingCount|url|datePublished"
)
_MAX_NESTING = 16
_META = re.compile(
    r"description|(?:og|product):"
    r"(?:title|type|image|description|site_name|brand|availability|retailer_item_id|price:amount|price:currency)"
)


class _Scrubber:
    def __init__(self) -> None:
        self._stand_ins: dict[str, str] = {}
        self._shown_runs: set[str] = set()
        self._known_words: set[str] = set()

    def _learn_words(self, snapshot: Snapshot) -> None:
        strings = snapshot.strings
        seen = {text for text, flags in zip(snapshot.text, snapshot.flags, strict=True) if not flags & Flag.INVISIBLE}
        shown = " ".join(self.shown(strings[text]) for text in sorted(seen))
        classes = " ".join(self.name(strings[names]) for names in sorted(set(snapshot.classes)))
        self._shown_runs = set(_RUN.findall(shown.lower()))
        self._known_words = {word.lower() for word in _WORD.findall(f"{shown} {classes}")}

    def _stand_in(self, token: str) -> str:
        if _STAND_IN.fullmatch(token):
            return token
        return self._stand_ins.setdefault(token, f"x{len(self._stand_ins) + 1}")

    def _without(self, text: str, is_token: Callable[[str], object]) -> str:
        if "@" in text or "%40" in text:
            text = _EMAIL.sub(lambda found: self._email(found[0]), text)
        return _RUN.sub(lambda found: self._stand_in(found[0]) if is_token(found[0]) else found[0], text)

    def _email(self, address: str) -> str:
        # Such as logo@2x.png.
        is_picture = address.lower().endswith((".png", ".jpg", ".jpeg", ".webp", ".avif", ".gif", ".svg"))
        return address if is_picture or address.endswith("@example.com") else f"{self._stand_in(address)}@example.com"

    def _without_addresses(self, text: str) -> str:
        return _ADDRESS.sub(lambda found: self.address(found[0]), text)

    def shown(self, text: str) -> str:
        """A text that the visitor sees."""
        return self._without(self._without_addresses(text), lambda run: len(run) >= _SHOWN_TOKEN and _is_random(run))

    def unseen(self, text: str) -> str:
        """A label, a title or a stated value. It keeps plain words and what the page shows anyway."""

        def is_token(run: str) -> bool:
            is_plain = _PLAIN.fullmatch(run) and ((run.isalpha() and len(run) < 12) or not _TELLING.search(run))
            return not is_plain and run.lower() not in self._shown_runs

        parts = re.split(f"({_ADDRESS.pattern})", text)
        return "".join(
            self.address(part) if odd % 2 else self._without(part, is_token) for odd, part in enumerate(parts)
        )

    def name(self, text: str) -> str:
        """Class names, a path, or another value that is written for machines."""
        return self._without(text, lambda run: _TELLING.search(run) or _is_random(run))

    def identifier(self, text: str) -> str:
        """An `id` often holds a user's number or name. Only its words that occur elsewhere on the page are kept."""
        return "-".join(word for word in map(str.lower, _WORD.findall(text)) if word in self._known_words)

    def address(self, url: str, *, distinct: bool = True) -> str:
        """Without user, fragment and all parameters but a few plain ones. One stand-in keeps the rest `distinct`."""
        try:
            parts = urlsplit(url)
        except ValueError:
            return ""
        if parts.scheme in ("mailto", "tel"):
            return f"{parts.scheme}:{self._stand_in(parts.path)}"
        kept: list[tuple[str, str]] = []
        dropped: list[tuple[str, str]] = []
        for key, value in parse_qsl(parts.query, keep_blank_values=True):
            is_plain = _PARAMETERS.fullmatch(key) and _PARAMETER_VALUE.fullmatch(value) and not _TELLING.search(value)
            (kept if is_plain else dropped).append((key, value))
        if dropped and distinct:
            kept.append(("_", self._stand_in(urlencode(dropped).removeprefix("_="))))
        path = self.name(re.sub(r";[^/]*", "", parts.path))
        return urlunsplit((parts.scheme, parts.netloc.rpartition("@")[2], path, urlencode(kept, safe="/"), ""))

    def attribute(self, name: str, value: str, tag: str) -> str:
        if tag in _CONTROLS and name != "type":
            return ""
        if name in ("href", "src"):
            return self.address(value)
        if name in ("id", "data-testid"):
            return self.identifier(value)
        if name == "datetime":
            return value[:10]
        return self.unseen(value) if name in ("alt", "title", "aria-label") else self.name(value)

    def stated(self, key: str, value: str) -> str:
        if key.endswith(("image", "url")):
            return self.address(value)
        return self.name(value) if key.endswith(("type", "availability", "Published")) else self.unseen(value)

    def _json_ld(self, value: Any, key: str, nesting: int) -> Any:
        if isinstance(value, str):
            return self.stated(key, value)
        if not isinstance(value, list | dict):
            return value
        if not nesting:
            return None
        if isinstance(value, list):
            return [self._json_ld(entry, key, nesting - 1) for entry in value]
        return {
            name: self._json_ld(entry, name, nesting - 1) for name, entry in value.items() if _PROPERTY.fullmatch(name)
        }

    def markup(self, markup: Markup) -> Markup:
        """Only the properties that describe records. JSON-LD is a script, and sites put their own state in it."""
        documents = []
        for source in markup.json_ld:
            try:
                document = orjson.loads(re.sub(r"[\n\t\r]", " ", source))
            except orjson.JSONDecodeError:
                continue
            documents.append(orjson.dumps(self._json_ld(document, "", _MAX_NESTING)).decode())
        return Markup(
            json_ld=documents,
            meta={key: self.stated(key, value) for key, value in markup.meta.items() if _META.fullmatch(key)},
            microdata=[(key, self.stated(key, value)) for key, value in markup.microdata if _PROPERTY.fullmatch(key)],
        )

    def snapshot(self, snapshot: Snapshot) -> Snapshot:
        url = self.address(snapshot.url, distinct=False)
        self._learn_words(snapshot)
        old, strings = snapshot.strings, {"": 0}

        def intern(text: str) -> int:
            return strings.setdefault(text, len(strings))

        def rewritten(column: list[int], clean: Callable[[str], str]) -> list[int]:
            new = {index: intern(clean(old[index])) for index in dict.fromkeys(column)}
            return [new[index] for index in column]

        is_hidden = [flags & Flag.INVISIBLE > 0 for flags in snapshot.flags]
        texts = list(zip(snapshot.text, is_hidden, strict=True))
        shown = rewritten([0 if hidden else text for text, hidden in texts], self.shown)
        unseen = rewritten([text if hidden else 0 for text, hidden in texts], self.unseen)
        attributes = Attributes()
        for node, name, value in zip(*(column for _, column in snapshot.attributes), strict=True):
            if cleaned := self.attribute(old[name], old[value], snapshot.tag_name(node)):
                attributes.node.append(node)
                attributes.name.append(intern(old[name]))
                attributes.value.append(intern(cleaned))
        changes = {
            "url": url,
            "title": self.unseen(snapshot.title),
            "tag": rewritten(snapshot.tag, str),
            "classes": rewritten(snapshot.classes, self.name),
            "text": list(map(max, shown, unseen, strict=True)),
            "attributes": attributes,
            "markup": self.markup(snapshot.markup),
            "skipped_frames": [],
            "strings": list(strings),
        }
        return Snapshot.model_validate({name: getattr(snapshot, name) for name in Snapshot.model_fields} | changes)

    def labels(self, labels: PageLabels) -> PageLabels:
        labels = labels.model_copy(deep=True)
        for label in (label for record in labels.records for field in record.fields.values() for label in field):
            label.text = self.shown(label.text)
            label.urls = [self.address(url) for url in label.urls]
        return labels


def _is_random(run: str) -> bool:
    return any(_RANDOM.search(piece) for piece in _PIECE.findall(run))


def scrub(snapshot: Snapshot, labels: PageLabels | None = None) -> tuple[Snapshot, PageLabels | None]:
    scrubber = _Scrubber()
    return scrubber.snapshot(snapshot), labels and scrubber.labels(labels)


def stored_address(url: str) -> str:
    """A page's own address as `scrub` leaves it."""
    return _Scrubber().address(url, distinct=False)
