// The lists of entities and of topics.

import { amend, go, link } from "ottenok/data/address.js";
import {
  CLASSES,
  NEGATIVE,
  POSITIVE,
  alphabetical,
  largest,
  searchable,
  sum,
} from "ottenok/data/basics.js";
import { corpus } from "ottenok/data/corpus.js";
import { field, searchBox, segments } from "ottenok/ui/controls.js";
import { card, fill, h } from "ottenok/ui/dom.js";
import { heading } from "ottenok/ui/exports.js";
import { targetLink } from "ottenok/ui/labels.js";
import { table } from "ottenok/ui/lists.js";
import { number, t } from "ottenok/ui/words.js";
import { targetPage } from "ottenok/views/target.js";

const ORDERS = {
  documents: (target) => target.documents.size,
  praised: (target) => target.signs[POSITIVE],
  blamed: (target) => target.signs[NEGATIVE],
};

export const entitiesView = (context) => targetsView(context, "entities", (target) => target.type);
export const topicsView = (context) =>
  targetsView(context, "topics", (target) => !target.type && sum(target.signs));

function targetsView(context, title, belongs) {
  const { parameters, selection } = context;
  if (parameters.name) return targetPage(context);
  const order = Object.hasOwn(ORDERS, parameters.order) ? parameters.order : "documents";
  const rank = ORDERS[order];
  const targets = [...selection.targets.values()]
    .filter(belongs)
    .sort((a, b) => rank(b) - rank(a) || alphabetical(a.name, b.name));
  const most = largest(targets.map((target) => sum(target.signs)));
  const holder = card(null);

  const cells = ({ name, type, documents, signs }) => [
    [targetLink(name), type && h("small.kind", t(type))],
    h("a.figure", { href: link("sentences", { name }) }, number(documents.size)),
    ...signs.map(
      (size, label) =>
        size > 0 && h("a.figure", { href: link("sentences", { name, label }) }, number(size)),
    ),
    h(
      ".meter",
      signs.map((size, sign) =>
        h(`i.${CLASSES[sign]}`, { style: { width: `${(100 * size) / most}%` } }),
      ),
    ),
  ];
  function draw(typed) {
    const matches = (name) => searchable(name).includes(searchable(typed));
    const aliased = new Set(
      typed ? [...corpus.names.keys()].filter(matches).map((name) => selection.nameOf(name)) : [],
    );
    const found = typed
      ? targets.filter(({ name }) => matches(name) || aliased.has(name))
      : targets;
    const headings = ["name", ...Object.keys(ORDERS)].map((key) => t(key));
    const rows = () => [
      [...headings, t("type")],
      ...found.map(({ name, type, documents, signs }) => [
        name,
        documents.size,
        ...signs,
        type && t(type),
      ]),
    ];
    fill(
      holder,
      heading(t(title), { rows }),
      h(".targets", table(title, [...headings, ""], found, cells)),
    );
  }
  draw(parameters.find ?? "");
  const controls = h(
    ".toolbar",
    searchBox(t("findName"), parameters.find ?? "", (find) => (amend({ find }), draw(find))),
    field(
      t("sortBy"),
      segments(
        Object.keys(ORDERS).map((key) => [key, t(key)]),
        order,
        (order) => go({ order }),
      ),
    ),
  );
  return [controls, h(".page", holder)];
}
