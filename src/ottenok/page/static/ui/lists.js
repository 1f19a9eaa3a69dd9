// Long lists and tables, drawn a page at a time.

import { button } from "ottenok/ui/controls.js";
import { empty, fill, h } from "ottenok/ui/dom.js";
import { keepLength, lengthOf } from "ottenok/ui/places.js";
import { t } from "ottenok/ui/words.js";

/** `name` lets Back find the list as long as it was. `prepare(items)` runs before more are drawn. */
export function paged(
  name,
  items,
  draw,
  { size = 50, holder = h(".list"), wrapper = holder, prepare } = {},
) {
  let shown = 0;
  function show(length) {
    holder.append(...items.slice(shown, length).flatMap((item) => draw(item)));
    shown = Math.max(shown, length);
    more.hidden = shown >= items.length;
    fill(more, t("more", items.length - shown));
  }
  async function next() {
    const length = shown + size;
    await prepare?.(items.slice(shown, length));
    show(length);
    keepLength(name, shown);
  }
  const more = button("", next, "more");
  show(lengthOf(name, size));
  return h("", wrapper, more);
}

export function table(name, headings, items, cells, size = 50) {
  if (!items.length) return empty(t("nothing"));
  const holder = h("tbody");
  const whole = h(
    "table",
    h(
      "thead",
      h(
        "tr",
        headings.map((text) => h("th", text)),
      ),
    ),
    holder,
  );
  const row = (item) =>
    h(
      "tr",
      cells(item).map((cell) => h("td", cell)),
    );
  return paged(name, items, row, { size, holder, wrapper: h(".scroll", whole) });
}
