// Files in: the place to drop them, and a look at each table before it is taken.

import { button } from "ottenok/ui/controls.js";
import { card, fill, h, note } from "ottenok/ui/dom.js";
import { t } from "ottenok/ui/words.js";
import { action, call, withQuery } from "ottenok/workbench/server.js";

export const complaints = ({ broken, problems = [], notes = [] }) => [
  [broken > 0 && t("broken", broken), ...problems].map((text) => text && h("p.problem", text)),
  notes.map((text) => h("p.notice", text)),
];

/** Its `previews` outlive a redrawing of the view. `taken()` is called after each file. */
export class FileDrop {
  previews = h(".previews");

  constructor(path, taken) {
    Object.assign(this, { path, taken });
  }

  zone() {
    const input = h("input", {
      type: "file",
      multiple: true,
      onchange: () => this.#open(input.files),
    });
    const hover = (over) => (event) => {
      event.preventDefault();
      zone.classList.toggle("over", over);
      if (event.type === "drop") this.#open(event.dataTransfer.files);
    };
    const events = { ondragover: hover(true), ondragleave: hover(false), ondrop: hover(false) };
    // The same file may be chosen again.
    input.onclick = () => void (input.value = "");
    const zone = h(
      "label.drop",
      events,
      input,
      h("b", t("drop")),
      note("txt, docx, html, csv, xlsx, jsonl, parquet, zip"),
    );
    return zone;
  }

  async #open(files) {
    const holders = [...files].map((file) => [
      file,
      this.previews.appendChild(card(file.name, note(t("working")))),
    ]);
    for (const [file, holder] of holders) await this.#preview(file, holder, []);
  }

  async #preview(file, holder, chosen) {
    const address = (path) => withQuery(path, { name: file.name, text_column: chosen });
    const turn = (holder.turn = Symbol());
    const found = await call("POST", address("previews"), file).catch(({ message }) => ({
      columns: [],
      refusal: message,
    }));
    if (turn !== holder.turn) return;
    const take = async () => {
      const failure = await call("POST", address(this.path), file).then(
        () => null,
        (error) => error,
      );
      if (failure) return draw({ ...found, refusal: failure.message });
      holder.remove();
      await this.taken();
    };
    const choose = (columns) => {
      holder.querySelector(".primary")?.remove();
      return this.#preview(file, holder, columns);
    };
    const draw = ({ columns, rows, total, texts, refusal, ...rest }) =>
      fill(
        holder,
        h("h2", file.name),
        columns.length > 0 && [columnTable(columns, rows, chosen, choose), note(t("chooseColumn"))],
        refusal
          ? h("p.problem", refusal)
          : [
              h("p.lead", t("willRead", total)),
              texts.map((text) => h("blockquote", text)),
              complaints(rest),
            ],
        h(
          "p.actions",
          !refusal && action(t("add"), take, "primary"),
          button(t(refusal ? "close" : "cancel"), () => holder.remove()),
        ),
      );
    const hasChoice = found.columns.length > 0 || found.broken || found.notes?.length;
    await (found.refusal || hasChoice ? draw(found) : take());
  }
}

function columnTable(columns, rows, chosen, choose) {
  const heading = (column) => {
    const onchange = ({ target }) =>
      choose(
        columns.filter((other) => (other === column ? target.checked : chosen.includes(other))),
      );
    return h(
      "th",
      h(
        "label.check",
        h("input", { type: "checkbox", checked: chosen.includes(column), onchange }),
        column,
      ),
    );
  };
  const row = (cells) =>
    h(
      "tr",
      cells.map((cell) => h("td", h("span.clamp", cell))),
    );
  return h(
    ".scroll.sample",
    h("table", h("thead", h("tr", columns.map(heading))), h("tbody", rows.map(row))),
  );
}
