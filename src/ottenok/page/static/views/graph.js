// The graph view: the drawing, and a panel with camps, an entity or an edge's evidence.

import { changed, go, link } from "ottenok/data/address.js";
import { searchable } from "ottenok/data/basics.js";
import { campsOf } from "ottenok/graph/camps.js";
import { CAMP_COLOURS, Drawing, campColour, shownEdges } from "ottenok/graph/drawing.js";
import { legendOf } from "ottenok/ui/charts.js";
import { field, menu, segments } from "ottenok/ui/controls.js";
import { fill, h, note } from "ottenok/ui/dom.js";
import { exportButtons, heading } from "ottenok/ui/exports.js";
import { edgeParameters } from "ottenok/ui/labels.js";
import { scrolling } from "ottenok/ui/places.js";
import { language, t } from "ottenok/ui/words.js";
import { edgeList, edgeRows, evidence } from "ottenok/views/edges.js";
import { targetFacts } from "ottenok/views/target.js";

const EDGES_PER_NODE = 2.5;
const SIZES = [12, 20, 40, 80, 160, 320];
const PANEL_WIDTH = 390;
const NOTHING_OPEN = { subject: "", object: "", label: "", node: "" };

export async function graphView({ parameters, selection }) {
  const isNarrow = innerWidth <= 860;
  const focus = parameters.entity && selection.nameOf(parameters.entity);
  const most = SIZES.find((size) => size === +parameters.most) ?? (isNarrow ? 12 : 40);
  const layout = parameters.layout === "radial" ? "radial" : "force";
  const edges = selection.heaviestEdges.filter((edge) => !focus || touches(edge, focus));
  // Kept while the user opens edges, so that the zoom and any moved nodes stay.
  const drawing = selection.derived(
    `drawing ${[focus, most, layout, language, innerWidth]}`,
    () => {
      const [names, shown] = heaviestPart(
        edges.map((edge) => ({ ...edge, count: edge.documents.size })),
        most,
      );
      const { campOf } = campsOf(selection);
      const nodes = names.map((name) => ({
        name,
        type: selection.targets.get(name)?.type ?? "ORG",
        camp: campOf(name),
      }));
      const [width, height] = isNarrow
        ? [innerWidth, 0.75 * innerHeight]
        : [innerWidth - PANEL_WIDTH, innerHeight - 240];
      return new Drawing(nodes, shown, {
        width,
        height,
        radial: layout === "radial",
        centre: focus,
      });
    },
  );
  const edge = selection.edge(parameters);
  const node = parameters.node && selection.target(parameters.node);
  drawing.onpick = (item) =>
    go({ ...NOTHING_OPEN, ...(item?.key ? edgeParameters(item) : { node: item?.name }) });
  drawing.spotlight((item) => (edge ? item.key === edge.key : node && item.name === node.name));

  const back = h("a.back", { href: changed(NOTHING_OPEN) }, t("allEdges"));
  const panel = edge
    ? [back, await evidence(selection, edge)]
    : node
      ? [back, nodePanel(node, edges)]
      : [
          !focus && campList(selection, edges),
          heading(t("edges"), { rows: () => edgeRows(selection, edges) }),
          note(t("clickEdge")),
          edgeList("graph", edges, openEdge),
        ];
  const controls = h(
    ".toolbar",
    focus
      ? h("a.chip", { href: changed({ entity: "" }), title: t("turnOff") }, focus)
      : finder(edges),
    field(
      t("mostShown"),
      menu(
        SIZES.map((size) => [size, `${size}`]),
        most,
        (most) => go({ most }),
      ),
    ),
    field(
      t("layout"),
      segments(
        ["force", "radial"].map((key) => [key, t(key)]),
        layout,
        (layout) => go({ layout }),
      ),
    ),
    exportButtons(t("graph"), { picture: () => drawing.picture(), legend: drawing.legend }),
  );
  const status = edges.length ? shownEdges(drawing.edges.length, edges.length) : t("noEdges");
  const stage = h(
    ".stage",
    h(".canvas", drawing.element),
    h("footer", legendOf(drawing.legend), note(status), drawing.buttons()),
  );
  return [
    controls,
    h(".split", stage, scrolling(`graph ${edge?.key ?? node?.name}`, h("aside.panel", panel))),
  ];
}

const touches = ({ subject, object }, name) => subject === name || object === name;
const openEdge = (edge) => changed({ ...NOTHING_OPEN, ...edgeParameters(edge) });

function nodePanel(node, edges) {
  const { name } = node;
  return [
    h("h3", name),
    note(targetFacts(node)),
    h(
      "p.actions",
      h("a.button", { href: link("entities", { name }) }, t("entityPage")),
      h("a.button", { href: changed({ ...NOTHING_OPEN, entity: name }) }, t("onlyThis")),
    ),
    edgeList(
      `of ${name}`,
      edges.filter((edge) => touches(edge, name)),
      openEdge,
    ),
  ];
}

/** The heaviest edges among at most `most` nodes. Of equal edges, those of busy nodes win. */
function heaviestPart(edges, most) {
  const load = new Map();
  for (const { subject, object, count } of edges) {
    for (const name of [subject, object]) load.set(name, (load.get(name) ?? 0) + count);
  }
  const busy = (edge) => load.get(edge.subject) * load.get(edge.object);
  const [names, shown] = [new Set(), []];
  for (const edge of edges.toSorted((a, b) => b.count - a.count || busy(b) - busy(a))) {
    if (shown.length >= most * EDGES_PER_NODE) break;
    if (names.size + !names.has(edge.subject) + !names.has(edge.object) > most) continue;
    names.add(edge.subject).add(edge.object);
    shown.push(edge);
  }
  return [[...names], shown];
}

const namesIn = (edges) => [...new Set(edges.flatMap((edge) => [edge.subject, edge.object]))];

function finder(edges) {
  const [names, hints] = [namesIn(edges), h(".hints")];
  function oninput({ target }) {
    const typed = searchable(target.value.trim());
    const found = typed ? names.filter((name) => searchable(name).includes(typed)) : [];
    const links = found
      .slice(0, 10)
      .map((entity) => h("a.row", { href: changed({ ...NOTHING_OPEN, entity }) }, entity));
    fill(hints, typed && !found.length ? note(t("nothing")) : links);
  }
  function onkeydown({ key }) {
    if (key === "Enter") hints.querySelector("a")?.click();
  }
  const label = t("findEntity");
  return h(
    ".finder",
    h("input", { type: "search", placeholder: label, ariaLabel: label, oninput, onkeydown }),
    hints,
  );
}

function campList(selection, edges) {
  const { camps, campOf } = campsOf(selection);
  const names = namesIn(edges);
  const members = (number) => names.filter((name) => campOf(name) === number);
  const camp = (_, index) => {
    const all = members(index + 1);
    const links = all.slice(0, 8).map((node) => h("a.name", { href: changed({ node }) }, node));
    const title = h(
      "b",
      h("i.dot", { style: { background: campColour(index + 1) } }),
      t("camp", index + 1),
    );
    return (
      all.length > 0 &&
      h(".camp", title, links, all.length > 8 && h("small", t("andMore", all.length - 8)))
    );
  };
  const rows = () => [
    [t("name"), t("camps")],
    ...names.filter(campOf).map((name) => [name, campOf(name)]),
  ];
  return [
    heading(t("camps"), camps.length ? { rows } : {}),
    camps.length ? camps.slice(0, CAMP_COLOURS.length).map(camp) : note(t("noCamps")),
  ];
}
