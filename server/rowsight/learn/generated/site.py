"""One made-up site: its language, its habits of markup and style, and the labels of the page being built."""

import copy
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from rowsight.learn.generated.elements import Content, Element, Record

LANGUAGES = ("de", "fr", "es", "pt", "pl", "vi", "ru", "ja", "zh", "ko", "ar")
_GREY = "content:linear-gradient(#ccc,#ccc);"
HIDDEN = "display:none"
SPOKEN = "position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0);white-space:nowrap"


@cache
def word_lists(name: str) -> dict[str, list[str]]:
    table = tomllib.loads((Path(__file__).parent / "words" / f"{name}.toml").read_text("utf-8"))
    return {key: value.split("|") for key, value in table.items()}


class Site:
    """`pick`, `has` and `order` answer a question once per design, so that all cards agree; `rng` draws afresh."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.language = "en" if rng.random() < 0.48 else rng.choice(LANGUAGES)
        self.words = word_lists("common") | word_lists(self.language)
        self.styled = rng.random() > 0.2
        self.name = self.coined()
        self.address = f"https://{rng.choice(['www.', 'shop.', ''])}{self.name.lower()}.{self.any('domain')}"
        self.accent = f"hsl({rng.randrange(360)} {rng.randint(30, 90)}% {rng.randint(22, 45)}%)"
        self.font_size = rng.randint(13, 16)
        self.money_format = self.any("money").split("~")
        self.class_style = rng.choices(
            ["semantic", "bem", "framework", "utility", "hashed", "none"], [5, 4, 3, 3, 3, 1]
        )[0]
        self.rules: dict[str, str] = {}
        self.records: list[Record] = []
        self.ignored: list[Element] = []
        self.habits: dict[str, Any] = {}

    def redesigned(self) -> Site:
        """The same page, for a part that has a design of its own."""
        other = copy.copy(self)
        other.habits = {}
        return other

    def pick[T](self, habit: str, *options: T) -> T:
        return self.habits.setdefault(habit, self.rng.choice(options))

    def has(self, habit: str, chance: float, share: float = 1) -> bool:
        """Whether the design has this habit, and if so whether this card is among the share that show it."""
        return self.habits.setdefault(habit, self.chance(chance)) and self.chance(share)

    def order[T](self, habit: str, parts: Sequence[tuple[float, T]], spread: float = 1) -> list[T]:
        """The parts near their usual places."""
        places = self.habits.setdefault(habit, [self.rng.gauss(place, spread) for place, _ in parts])
        return [parts[index][1] for index in sorted(range(len(parts)), key=places.__getitem__)]

    def chance(self, chance: float) -> bool:
        return self.rng.random() < chance

    def times(self, least: int, most: int) -> range:
        return range(self.rng.randint(least, most))

    def any(self, key: str, *values: object) -> str:
        return self.rng.choice(self.words[key]).format(*values)

    def say(self, key: str, *values: object) -> str:
        return self.pick(f"say {key}", *self.words[key]).format(*values)

    def some(self, key: str, least: int, most: int) -> list[str]:
        return self.rng.sample(self.words[key], min(len(self.words[key]), self.rng.randint(least, most)))

    def coined(self) -> str:
        return "".join(self.some("syllable", 2, 3)).capitalize()

    def prose(self, least: int, most: int) -> str:
        return " ".join(text.format(self.any("noun").lower()) for text in self.some("sentence", least, most))

    def record(self, role: str) -> Record:
        self.records.append(Record(role))
        return self.records[-1]

    def ignore(self, element: Element) -> Element:
        self.ignored.append(element)
        return element

    def _class(self, part: str) -> str | None:
        if not part or self.class_style == "none":
            return None
        name = self.rng.choice(word_lists("classes").get(part, [part]))
        utilities, noise = " ".join(self.some("utility", 1, 4)), f"{self.rng.getrandbits(24):06x}"
        block = self.pick("block", "product", "card", "item", "product-card", "tile", "c-box")
        block = block if part in self.words["card_part"] else self.any("block")
        by_style = {
            "semantic": name if self.chance(0.7) else f"{block}-{name}",
            "bem": f"{block}__{name}",
            "framework": self.rng.choice([name, f"{name} {utilities}", utilities]),
            "utility": utilities,
            "hashed": self.pick("hash", "css-", "_", "sc-", "{}_").format(name) + noise,
        }
        return by_style[self.class_style]

    def el(self, tag: str, part: str, *content: Content, css: str = "", **attributes: str | None) -> Element:
        """An element with the site's class name for this part. `tag` may offer several, as in "div|p"."""
        tag = self.pick(f"tag {part} {tag}", *tag.split("|"))
        if f"class {part}" not in self.habits:
            self.habits[f"class {part}"] = self._class(part)
        element = Element(tag, *content, class_=self.habits[f"class {part}"], **attributes)
        if css and self.styled:
            # Rules select by attribute, which leaves class names free to say anything or nothing.
            element.attributes[self.rules.setdefault(css, f"data-v-{len(self.rules):x}")] = ""
        return element

    def wrap(self, part: str, *content: Content, css: str = "") -> Element:
        for depth in range(self.pick(f"depth {part}", 0, 0, 0, 1, 1, 2)):
            content = (self.el("div", f"inner{depth}", content),)
        return self.el("div", part, content, css=css)

    def look(self, part: str, smallest: int, largest: int, bold: float = 0.2) -> str:
        """A part's type, in pixels around the site's font size."""
        size = self.font_size + self.pick(f"size {part}", *range(smallest, largest + 1))
        colours = ("#111", "#333", "#555", "#888", self.accent, "#c22" if bold > 0.4 else "#777")
        weight = 700 if self.has(f"bold {part}", bold) else 400
        return f"font-size:{size}px;font-weight:{weight};color:{self.pick(f'colour {part}', *colours)};"

    def line(self, part: str, *content: Content) -> Element:
        """A line of lesser text."""
        return self.el("div|div|p|span", part, content, css=self.look(part, -3, 0) + "display:block;margin:4px 0")

    def link(self, *content: Content, part: str = "", css: str = "") -> Element:
        return self.el("a", part, content, css=css, href=f"/{self.any('path')}/{self.coined().lower()}")

    def button(self, text: str) -> Element:
        fill = self.pick("fill", f"background:{self.accent};color:#fff;border:0", "background:none;border:1px solid")
        tag = self.pick("button", "button", "button", "a")
        css = f"display:inline-block;padding:8px 14px;margin:4px 2px;{fill}"
        return self.el(tag, "button", text, css=css, href="#" if tag == "a" else None)

    def picture(self, part: str, width: int, height: int, alt: str = "", css: str = "", name: str = "") -> Element:
        folder = self.pick("pictures", "media/catalog", "cdn/files", "images", "uploads/2025", "img/p", "i")
        stem = name or f"{self.rng.getrandbits(40):x}"
        source = f"{self.address}/{folder}/{stem}.{self.pick(f'ending {part}', 'jpg', 'jpg', 'webp', 'png')}"
        size = f"display:inline-block;width:{width}px;height:{height}px;max-width:100%;{_GREY}"
        stated = {"width": str(width), "height": str(height)} if self.has(f"stated {part}", 0.5) else {}
        inline = None if self.styled else size
        return self.el("img", part, css=size + css, src=source, alt=alt, style=inline, **stated)
