"""A small element tree, and labels that point into it from outside so that the HTML carries no trace of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html import escape
from typing import Any

_VOID = {"img", "meta", "base", "input", "br", "hr"}
_RAW = {"style", "script"}

type Content = Element | str | Iterable[Content] | None


def _flatten(content: Content) -> Iterator[Element | str]:
    if isinstance(content, Element | str):
        yield content
    elif content is not None:
        for part in content:
            yield from _flatten(part)


class Element:
    """In attribute names `_` stands for `-`, and a last one is dropped. Attributes that are None are left out."""

    def __init__(self, tag: str, *content: Content, **attributes: str | None) -> None:
        self.tag, self.children = tag, list(_flatten(content))
        self.attributes = {k.rstrip("_").replace("_", "-"): v for k, v in attributes.items() if v is not None}

    @property
    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text for child in self.children)

    def html(self) -> str:
        start = "".join([self.tag, *(f' {name}="{escape(value)}"' for name, value in self.attributes.items())])
        if self.tag in _VOID:
            return f"<{start}>"
        if self.tag in _RAW:
            return f"<{start}>{self.text}</{self.tag}>"
        inner = (escape(child, quote=False) if isinstance(child, str) else child.html() for child in self.children)
        return f"<{start}>{''.join(inner)}</{self.tag}>"

    def paths(self, path: str = "/*[1]") -> Iterator[tuple[Element, str]]:
        yield self, path
        for number, child in enumerate((child for child in self.children if isinstance(child, Element)), 1):
            yield from child.paths(f"{path}/*[{number}]")


@dataclass
class Record:
    role: str
    roots: list[Element] = field(default_factory=list)
    fields: dict[str, tuple[Element, dict[str, Any]]] = field(default_factory=dict)

    def label(self, name: str, element: Element, **value: Any) -> Element:
        """The first element given for a field is the one that counts."""
        self.fields.setdefault(name, (element, value or {"text": element.text}))
        return element

    def root(self, element: Element) -> Element:
        self.roots.append(element)
        return element

    def gold(self, paths: dict[Element, str]) -> dict[str, Any]:
        fields = {name: {"xpath": paths[element], **value} for name, (element, value) in self.fields.items()}
        return {"role": self.role, "roots": [paths[root] for root in self.roots], "fields": fields}
