"""Availability from its wording."""

import re

# Tried in this order, since "not in stock" holds "in stock", and "available for pre-order" holds "available".
_WORDS = {
    "out_of_stock": r"out.?of.?stock|sold.?out|unavailable|(?:not|no longer) (?:\w+ )?(?:available|in.stock)"
    r"|no stock|discontinued|(?<![\d.,])0 (?:\w+ )?(?:in stock|available|left)|(?:quedan|zostało|noch"
    r"|осталось) 0\b|(?<!\d)0 ?개 남|(?:stock|available): ?(?:0|no)\b|back in stock soon"
    r"|ausverkauft|vergriffen|nicht (?:\w+ )?(?:verfügbar|lieferbar|vorrätig"
    r"|auf lager)|épuisé|victime de son succès"
    r"|rupture|indisponi|(?:non|no|não|pas|plus) (?:está |è |en )?(?:dispon|stock)|agotad"
    r"|sin (?:stock|existencias)|esgotad|fora de estoque|sem (?:estoque|stock)|esaurit|uitverkocht"
    r"|niet (?:\w+ )?(?:op voorraad|leverbaar|beschikbaar)|slut i lager|slutsåld|(?:ej|inte) i lager|u[dt]solgt"
    r"|ikke på lager|loppu|ei varastossa|niedostępn|\bbrak\b|wyprzedan|vyprod[aá]n|vypredan|není skladem|nedostupn"
    r"|elfogyott|nincs (?:készleten|raktáron)|epuizat|ni na zalogi|razprodan|нет (?:в наличии|на складе)"
    r"|не в наличии|отсутству|распродан|недоступ|закончил|нема(?:є)? в наявності|відсутн|закінчи|изчерпан"
    r"|не е наличен|tükendi|stokta yok|εξαντλ|μη διαθέσιμ|hết hàng|habis|tidak tersedia|สินค้าหมด|在庫(?:なし|切れ"
    r"|がありません)|売り?切|完売|品切|缺货|缺貨|无货|售罄|售完|품절|재고 ?없음|ناموجود|موجود نیست|اتمام موجودی"
    r"|غير (?:متوفر|متاح)|نفذ|نفد|אזל|לא במלאי",
    "preorder": r"pre.?(?:order|sale)|back.?order|coming soon|special order|(?:made|available) to order|vorbestell"
    r"|pré.?commande|(?:sur|en) commande|pre.?venta|bajo pedido|pré.?venda|sob encomenda|preordin|prenota|przedsprzeda"
    r"|na zamówienie|předobjedn|na objednávku|előrendel|precomand|förbeställ|forudbestil|предзаказ|под заказ|передзамов"
    r"|під замовлення|ön sipariş|προπαραγγελ|đặt trước|予約|预售|预订|預購|예약|پیش.?(?:خرید|سفارش)|طلب مسبق",
    "in_stock": r"quedan? \d|últimas? unidad|zosta[łl]\w* \d|\d ?개 남|(?:nur )?noch \d|plus que \d|осталось \d"
    r"|rest(?:a|am|ano) \d|nog \d|in\W{0,3}stock|\bavailable\b(?! (?:soon|from|on|in \d))|\d+ (?:\w+ )?left"
    r"|few left|(?:low|limited) (?:stock|quantity)|limited.?availability|stock: ?[1-9]|ready to ship"
    r"|ships (?:today|(?:with)?in \d+ (?:hours|business))|auf lager|lagernd|sofort versand(?:fertig|bereit)"
    r"|vorrätig|verfügbar|lieferbar|en stock"
    r"|disponib|disponív|hay existencias|em (?:estoque|stock)|in magazzino|op voorraad|leverbaar|\bi lager"
    r"|på lager|varastossa|dostępn|w magazynie|na stanie|sklad[eo]m|na sklade|raktáron|készleten|[iî]n stoc"
    r"|stoc limitat|na zalogi|в наличии|на складе|в наявності|в наличност|наличен|stokta|διαθέσιμ|σε απόθεμα"
    r"|còn hàng|tersedia|มีสินค้า|在庫(?:あり|有)|残り\d|有货|有貨|现货|現貨|재고 ?있음|موجود|متوفر|متاح|במלאי",
}
_STATES = {state: re.compile(words) for state, words in _WORDS.items()}
# These hold the word for "available" and say nothing: a label, a choice of sizes, a service.
_BESIDE_THE_POINT = re.compile(
    r"disponibil(?:it|id)\w+|verfügbarkeit|dostępność|موجودی(?= ?:)|may be available|(?:größen|farben) verfügbar"
    r"|\(can be back.?ordered\)|^available in (?:\w+ ){0,2}(?:sizes|colou?rs)"
    r"|\b(?:wrap(?:ping)?|financing|pick.?up|installation|delivery"
    r"|shipping|discounts?|plans?|warranty|colou?rs|sizes|options) (?:is |are |currently |not )*(?:un)?available"
)
# As in "Tell me when it is available", and in "Pre-order: ships when available".
_AWAITED = re.compile(
    r"\b(?:when|once|quando|cuando|dès qu\w*|lorsqu\w*|gdy|kiedy|wenn|sobald|zodra|когда)[ '’](?:[\w'’]+ ){0,4}"
    r"(?:available|in stock|dispon|dostępn|verfügbar|lieferbar|op voorraad|в наличии)"
)
# The wording is often a stem, so a statement runs to the ends of its words.
_STATEMENT = re.compile(rf"[a-zà-žа-я]*(?:{'|'.join(_WORDS.values())})[a-zà-žа-я]*")
_FILLER = re.compile(
    r"^\W*(?:avail|stock|status|dispon|verfüg|налич)[^:]*:"
    r"|\b(?:and|on|online|only|just|now|currently|temporarily|hurry|up|left|(?:item|product|unit)s?)\b|[\W\d]"
)
_SENTENCE_END = re.compile(r"(?<!\d)[.!;] |。")
_LONGEST, _LONGEST_STATEMENT = 300, 48


def _state(text: str) -> str | None:
    text, awaited = _AWAITED.subn("", _BESIDE_THE_POINT.sub("", text[:_LONGEST].lower()))
    return next((state for state, words in _STATES.items() if words.search(text)), "out_of_stock" if awaited else None)


def stated_stock(text: str) -> str | None:
    """The state, if a text's first sentence says nothing else. "Engraving available" is about something else."""
    opening = _SENTENCE_END.split(text[:_LONGEST], maxsplit=1)[0]
    is_bare = len(opening) <= _LONGEST_STATEMENT and not _FILLER.sub("", _STATEMENT.sub(" ", opening.lower()))
    return _state(opening) if is_bare else None


def read_stock(text: str) -> str | None:
    """`in_stock`, `out_of_stock` or `preorder`; None if the text says none of them, or its sentences disagree.

    A plain statement outweighs the other sentences, as in "In stock. Sold out in blue."
    """
    whole, (opening, *rest) = _state(text), _SENTENCE_END.split(text[:_LONGEST])
    if not rest or _state(opening) in (None, whole) or whole in map(stated_stock, rest):
        return whole
    return stated_stock(opening)
