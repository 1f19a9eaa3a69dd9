// The reader of the workbench, where labels can be put right.

import { badge } from "ottenok/charts.js";
import { CLASSES, SIGNS, nodeOf, update } from "ottenok/data.js";
import { button, card, h, paged, segments, select } from "ottenok/dom.js";
import { showDocument } from "ottenok/reader.js";
import { call } from "ottenok/server.js";
import { entityLink, pairLabel } from "ottenok/text.js";
import { t } from "ottenok/words.js";

export async function showEditable(holder, { key }, lit) {
  const path = `documents/${key}`;
  const change = async (method, part, body) => draw(await call(method, `${path}/${part}`, body));

  function draw(row) {
    const doc = update(row);
    const corrected = new Map(row.corrections.sentences ?? []);
    const sign = (index, sentiment) => {
      const options = CLASSES.map((name, i) => [name, `${SIGNS[i]}\u2003\u2002${t(name)}`]);
      const menu = select(options, CLASSES[sentiment], (label) =>
        change("PUT", "sentence", { index, label }),
      );
      menu.className = `badge ${CLASSES[sentiment]} ${corrected.has(index) ? "corrected" : ""}`;
      menu.ariaLabel = t("correctLabel", index + 1);
      return menu;
    };
    const takeBack = button(t("takeBack"), () => change("DELETE", "corrections"), "small");
    const tools = h(
      "p.actions",
      h("small", t("correctHint")),
      Object.keys(row.corrections).length > 0 && takeBack,
    );
    const setAttitude = (subject, object, label) =>
      change("PUT", "attitude", { subject, object, label });
    showDocument(holder, doc, lit, { sign, tools, attitudes: attitudeEditor(doc, setAttitude) });
    document.querySelector('.entry[aria-current="true"] .badge')?.replaceWith(badge(doc.sentiment));
    lit = undefined;
  }

  const row = await call("GET", path);
  if (holder.isConnected) draw(row);
}

function attitudeEditor(doc, set) {
  if (doc.entities.length < 2) return null;
  const signs = [
    ["positive", `+ ${t("for")}`],
    ["negative", `− ${t("against")}`],
  ];
  const row = ([subject, object, sign]) =>
    h(
      ".row",
      pairLabel({ subject, object, sign }, (name) => entityLink(nodeOf(name).name, name)),
      segments([...signs, [null, t("none")]], CLASSES[sign], (label) =>
        set(subject, object, label),
      ),
    );
  const names = doc.entities.map(([name]) => [name, name]);
  const added = { subject: names[0][0], sign: "positive", object: names[1][0] };
  const menus = Object.keys(added).map((part) =>
    Object.assign(
      select(part === "sign" ? signs : names, added[part], (value) => (added[part] = value)),
      { ariaLabel: t(part) },
    ),
  );
  const add = button(t("add"), () => set(added.subject, added.object, added.sign));
  return card(t("attitudes"), paged(doc.attitudes, row), h("p.actions", menus, add));
}
