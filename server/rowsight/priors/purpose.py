"""What a page calls itself in its title or its address."""

import re

from rowsight.page.snapshot import Snapshot

_COMPARE = (
    r"compar(?:e|ison|er|aison|ar|ación|ação)|(?:produkt)?vergleich(?:en|sliste)?|confront[ao]|vergelijk(?:en|ing)"
    r"|porównanie|porovnání|сравнение|порівняння|karşılaştır(?:ma)?|so sánh|比較|比较|对比|비교|مقایسه|مقارنة"
)
_GOODS = r"(?:shop|items?|list|page|index|des?|di|prod\w+|товар\w*|ürün\w*|sản phẩm|商品|상품|محصول\w*|المنتجات)"
# Nothing else may be named: "Compare prices for the X200" is that product's page.
_COMPARISON = re.compile(rf"(?:{_GOODS} ?)?(?:{_COMPARE})(?: ?{_GOODS}){{0,2}}", re.I)
_SERVICES = (
    r"about|our story|contact|get in touch|privacy|cookies? (?:policy|notice)|terms|conditions"
    r"|legal|imprint|shipping|delivery|returns?"
    r"|refunds?|exchanges?|warranty|payment|log ?in|sign ?(?:in|up)|register|account|not found|404"
    r"|über uns|kontakt|impressum|datenschutz\w*|agb|versand\w*|widerruf\w*|anmelden"
    r"|[àa] propos|livraison|mentions l[ée]gales|confidentialit[ée]|cgv|connexion"
    r"|(?:sobre )?nosotros|qui[eé]nes somos|contacto|privacidad|env[ií]os?|devoluciones"
    r"|sobre n[óo]s|quem somos|contato|privacidade|chi siamo|contatti|spedizion[ei]|over ons|o nas|regulamin|dostawa"
    r"|о нас|о компании|контакты|доставка|оплата|hakkımızda|[iİ]letişim|giới thiệu|liên hệ"
    r"|会社概要|お問い合わせ|プライバシーポリシー|关于我们|联系我们|회사소개|이용약관"
    r"|درباره ما|تماس با ما|من نحن|اتصل بنا"
)
_AROUND = r"(?:page|pages|us|my|and|&|и|of (?:use|service|sale)|policy|policies|notice|info|information|error|\d)"
_SERVICE = re.compile(rf"(?:{_AROUND} )?(?:{_SERVICES})(?: (?:{_SERVICES}|{_AROUND})){{0,3}}", re.I)
_TITLE_BREAK = re.compile(r" [-–—·] |\s*(?:\||::)")


def _is_called(name: re.Pattern[str], snapshot: Snapshot) -> bool:
    file = re.sub(r"[?#].*", "", snapshot.url).rstrip("/").rpartition("/")[2].partition(".")[0]
    title = _TITLE_BREAK.split(snapshot.title[:80])[0]
    return any(name.fullmatch(re.sub("[-_]", " ", text)) for text in (file, title))


def is_comparison(snapshot: Snapshot) -> bool:
    return _is_called(_COMPARISON, snapshot)


def is_service_page(snapshot: Snapshot) -> bool:
    """Such as "About us", "Shipping & returns" or a login."""
    return _is_called(_SERVICE, snapshot)
