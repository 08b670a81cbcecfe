// Which columns a data set shows and exports, in which order and under which headings.
import { labelOf } from "../shared/columns.js";
import { button, byId, element } from "../shared/dom.js";
import { menuButton } from "../shared/menu.js";
import { arrangeColumns } from "../shared/stored-rows.js";

const UP = "M7 14l5-5 5 5";

/** @param {import("./page.js").Page} page */
export function mountColumnChoice(page) {
  const lines = element("div", { className: "column-choice" });
  const control = menuButton("Columns", lines);
  byId("tools").append(control);
  // Leaving a heading by a click on a button saves twice at once, and the later choice must be the one that stays.
  let saved = Promise.resolve();

  control.lastElementChild?.addEventListener("beforetoggle", () => {
    const { dataset } = page;
    if (!dataset) return;
    const columns = dataset.runs.toReversed().flatMap((run) => run.columns);
    const known = new Map(columns.map((column) => [column.name, column]));
    /** @type {Map<Element, () => [string, string | null]>} */
    const choices = new Map();
    const save = () => {
      const shown = Object.fromEntries([...lines.children].flatMap((line) => [choices.get(line)?.() ?? []]));
      const send = () => page.connection.call("show_dataset_columns", { dataset: dataset.id, shown });
      saved = saved.then(() => page.attempt(send));
    };
    for (const { name, heading, hidden } of arrangeColumns([...known.values()], dataset.shown)) {
      const label = labelOf(name);
      const box = element("input", { type: "checkbox", checked: !hidden, ariaLabel: `Show ${label}` });
      box.onchange = () => (lines.querySelector(":checked") ? save() : box.click());
      const field = element("input", { className: "field", value: heading ?? "", placeholder: label, onchange: save });
      field.ariaLabel = `Heading of ${label}`;
      const raise = () => {
        if (line.previousElementSibling) line.after(line.previousElementSibling);
        save();
      };
      const up = button(`Move ${label} up`, raise, { path: UP, kind: "icon-only" });
      const line = element("div", { className: "setting" }, box, field, up);
      choices.set(line, () => [name, box.checked ? field.value.trim() || name : null]);
    }
    lines.replaceChildren(...choices.keys());
  });
}
