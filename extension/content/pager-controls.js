// Reads a page's controls: which there are, what each says and where it leads.
(() => {
  const { fold } = globalThis.rowsightPagerWords;
  const CONTROL =
    "a, button, input[type=button], input[type=submit], input[type=image], [role=button], [role=link], [onclick]";
  // Script-driven pagers are often bare list items or spans, which only their names give away.
  const NAMED = ["pagina", "pager", "paging", "next", "more"].map((name) => `[class*=${name} i]`).join();
  const HINTS = [
    "class",
    "id",
    "rel",
    "name",
    "data-testid",
    "data-test",
    "data-qa",
    "data-action",
    "data-icon",
    "icon",
  ];
  const MAX_LABEL = 80;
  // The zeros of the Arabic, Persian, Devanagari, Bengali and Thai digits.
  const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];

  /** The element and its ancestors, through shadow roots. @param {Element} element */
  function lineage(element) {
    const line = [];
    for (let /** @type {Element | null | undefined} */ at = element; at;) {
      line.push(at);
      at = at.parentElement ?? /** @type {ShadowRoot | null} */ (at.parentNode)?.host;
    }
    return line;
  }

  /** @param {Element} element */
  function isShown(element) {
    if (!element.checkVisibility({ visibilityProperty: true })) return false;
    // An icon that has not loaded leaves its link without a size.
    if (element.matches("a[href][aria-label]") && !element.textContent?.trim()) return true;
    // A link around floated or positioned content has no size of its own.
    return [element, ...element.children].some((part) => {
      const { width, height, right } = part.getBoundingClientRect();
      return width > 1 && height > 1 && (right + scrollX > 0 || document.dir === "rtl");
    });
  }

  /** @param {Document | ShadowRoot} root @returns {(Document | ShadowRoot)[]} */
  function roots(root) {
    const hosts = [...root.querySelectorAll("*")].filter((element) => element.localName !== "rowsight-overlay");
    return [root, ...hosts.flatMap((host) => (host.shadowRoot ? roots(host.shadowRoot) : []))];
  }

  /** The visible controls outside the records, in the document that holds those. @param {Element[]} records */
  function all(records) {
    const inRecord = new Set(records);
    return roots(records[0]?.ownerDocument ?? document)
      .flatMap((root) => {
        const bare = [...root.querySelectorAll(`${NAMED}, :is(${NAMED}) :is(li, span, div)`)].filter(
          (element) =>
            element.childElementCount < 3 &&
            !element.closest(CONTROL) &&
            !element.querySelector(CONTROL) &&
            getComputedStyle(element).cursor === "pointer" &&
            getComputedStyle(element.parentElement ?? element).cursor !== "pointer",
        );
        return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(CONTROL), ...bare]);
      })
      .filter((element) => "click" in element && !lineage(element).some((at) => inRecord.has(at)) && isShown(element));
  }

  /** What the control says to the eye or to a screen reader; its own text comes first. @param {Element} element */
  function labels(element) {
    const root = element.getRootNode();
    const slotted = element.querySelector("slot") && "host" in root ? /** @type {ShadowRoot} */ (root).host : element;
    // biome-ignore lint/performance/useDomNodeTextContent: only the words that are drawn count.
    const shown = /** @type {HTMLElement} */ (slotted).innerText || slotted.textContent;
    const said = [element.localName === "input" ? element.getAttribute("value") : shown];
    for (const part of [element, ...[...element.querySelectorAll("img, svg, [aria-label], [title]")].slice(0, 3)]) {
      said.push(...["aria-label", "title", "alt"].map((name) => part.getAttribute(name)));
    }
    return said.map((text) => fold((text ?? "").trim()).slice(0, MAX_LABEL)).filter((text, index) => text || !index);
  }

  /** The words of an element's class and other names. @param {Element} element */
  function hints(element) {
    const file = element.matches("img, use")
      ? (element.getAttribute("src") ?? element.getAttribute("href") ?? element.getAttribute("xlink:href"))
      : "";
    const names = [...HINTS.map((name) => element.getAttribute(name) ?? ""), file?.slice(-60).split("/").pop()];
    // Utility classes such as `disabled:opacity-50` or `last:mr-0` name states that the element is not in.
    const plain = names.join(" ").replace(/\S*:\S*/g, "");
    return plain
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .replace(/[^a-z]+/g, " ");
  }

  /** The page number that an element shows, as in "2", "[2]" or "Page 2". @param {Element} element */
  function number(element) {
    const text = (element.textContent ?? "").trim();
    if (text.length > 120) return null;
    const latin = text.normalize("NFKC").replace(/\p{Nd}/gu, (digit) => {
      const code = digit.charCodeAt(0);
      return String(code - (ZEROS.find((zero) => code >= zero && code < zero + 10) ?? 48));
    });
    const match = /^\D{0,40}?(\d{1,5})\D{0,20}$/.exec(latin.replace(/\s+/g, " "));
    return match ? Number(match[1]) : null;
  }

  /** Where a link leads, unless only a script knows. @param {Element} element */
  function address(element) {
    const written = element.localName === "a" ? element.getAttribute("href")?.trim() : "";
    if (!written || /^(?:#!?$|javascript:)/i.test(written)) return null;
    return URL.parse(written, element.baseURI);
  }

  /** @param {Element} element */
  function isDisabled(element) {
    if (element.closest(":disabled, [disabled], [aria-disabled=true], [inert]")) return true;
    const wrapper = element.parentElement?.childElementCount === 1 ? [element.parentElement] : [];
    return [element, ...wrapper].some((part) => /\bdisabled?\b/.test(hints(part)));
  }

  globalThis.rowsightPagerControls = { all, labels, hints, number, address, isShown, isDisabled, lineage };
})();
