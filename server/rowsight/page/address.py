"""Addresses in HTML, resolved as a browser resolves them: links, pictures and the page's own."""

import re

from ada_url import join_url
from lxml.etree import XPath
from lxml.etree import _Element as Element

WEB = ("http://", "https://")
_PICTURE_SCHEMES = (*WEB, "file:")
# These mirror extension/content/capture.js; a test holds the two routes together.
_PLACEHOLDER = re.compile(
    r"^(?:data|blob|about):|(?:blank|spacer|pixel|transparent|lazy|loading|loader|1x1)[^/]{0,200}\.(?:gif|png|svg)"
)
_CANDIDATE = re.compile(r"(?:^|[\s,])([^\s,]\S*[^\s,])(?:\s+(\d+(?:\.\d+)?)[wxh])?(?=\s*,|\s*$|\s)")
_SPARE_SOURCE = XPath(
    "string(following-sibling::*[1][self::noscript]/*[1][self::img]"
    "[not(@width < 3 or @height < 3 or contains(translate(@style, ' ', ''), 'display:none'))]/@src)"
)
_SAVED_FROM = re.compile(r"(?:saved from url=\(\d+\)|\burl: )(https?://\S+)")


def resolve(base: str, address: str) -> str:
    """The absolute address, or an empty string where there is none."""
    try:
        return join_url(base or "about:blank", address)
    except ValueError:
        return ""


def resolve_picture(base: str, address: str) -> str:
    url = resolve(base, address.replace("{width}", "800"))
    return url if url.startswith(_PICTURE_SCHEMES) else ""


def _is_real(address: str) -> bool:
    return bool(address) and not _PLACEHOLDER.search(address.lower())


def _largest(srcset: str) -> str:
    if not srcset:
        return ""
    candidates = [(float(size or 1), address) for address, size in _CANDIDATE.findall(srcset) if _is_real(address)]
    return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else ""


def picture_address(base: str, image: Element, lazy: str) -> str:
    """An `img`'s real address: one that waits to be loaded, its `src`, the largest of a `srcset`, or its spare's."""
    if _is_real(address := lazy) or _is_real(address := _largest(image.get("data-srcset", "")) or image.get("src", "")):
        return resolve_picture(base, address)
    picture = next(image.iterancestors("picture"), None)
    for holder in (image, *(() if picture is None else picture.iter("source"))):
        if address := _largest(holder.get("data-srcset", "")) or _largest(holder.get("srcset", "")):
            return resolve_picture(base, address)
    address = str(_SPARE_SOURCE(image if picture is None else picture))
    return resolve_picture(base, address) if _is_real(address) else ""


def declared_base(root: Element) -> str:
    return next((href for base in root.iter("base") if (href := base.get("href"))), "")


def stated_address(root: Element) -> str:
    """The address that a saved page gives as its own: in the saver's note, `base`, the canonical link or `og:url`."""
    notes = (_SAVED_FROM.search(comment.text or "") for comment in root.xpath("/comment() | /html/comment()"))
    stated = [note[1] for note in notes if note]
    base = declared_base(root)
    named = root.xpath("head/link[@rel='canonical']/@href") + root.xpath("head/meta[@property='og:url']/@content")
    # A base that ends in a slash is a folder, usually the site's root, and says less than the canonical link.
    stated += [*named, base] if base.endswith("/") else [base, *named]
    return next((url for address in stated if address and (url := resolve(base, address)).startswith(WEB)), "")
