// The graph view: filters, the drawing, and a panel with camps, an entity or an edge's evidence.

import { shareBar } from "ottenok/charts.js";
import { NEGATIVE, POSITIVE, edgesOf, selection, tally } from "ottenok/data.js";
import { button, debounced, field, fill, group, h, note, paged, searchBox, searchable, segments, select, slider } from "ottenok/dom.js";
import { CAMP_COLOURS, SHAPES, campColour, drawGraph, fitGraph, graphLegend, shownEdges, spotlight } from "ottenok/drawing.js";
import { entityFacts } from "ottenok/entities.js";
import { edgeButton, entityLink, evidenceList, link, pairLabel } from "ottenok/text.js";
import { t } from "ottenok/words.js";

const graphOptions = { sign: null, type: null, count: 1, confidence: 0, most: 40, radial: false };
const EDGES_PER_NODE = 2.5;

export function graphView(main, parameters) {
  const { entities, edges: allEdges, documents } = selection();
  const focus = entities.get(parameters.get("entity"))?.name;
  const [canvas, caption, panel] = [h(".canvas"), h("footer"), h("aside.panel")];
  let cy;
  let edges;

  function draw() {
    const { sign, type, count, confidence, most, radial } = graphOptions;
    const ends = (edge) => [edge.subject, edge.object];
    edges = (confidence ? edgesOf(documents, confidence) : allEdges).filter(
      (edge) =>
        edge.count >= count &&
        (sign === null || edge.sign === sign) &&
        (!focus || ends(edge).includes(focus)) &&
        (!type || ends(edge).every((name) => name === focus || entities.get(name).type === type)),
    );
    const [names, shown] = heaviestPart(edges, most);
    const nodes = [...names].map((name) => entities.get(name));
    cy?.destroy();
    cy = drawGraph(canvas, nodes, shown, { radial, centre: focus });
    cy.on("tap", ({ target }) => {
      if (target === cy) overview();
      else (target.isNode() ? showNode : showEdge)(target.scratch("item"));
    });
    const status = edges.length ? shownEdges(shown.length, edges.length) : t("noEdges");
    fill(
      caption,
      graphLegend(nodes),
      note(status),
      button(t("fit"), () => fitGraph(cy), "small"),
    );
    overview();
  }

  function show(matches, ...children) {
    spotlight(
      cy,
      cy.elements().filter((element) => matches(element.scratch("item"))),
    );
    fill(panel, children).scrollTop = 0;
  }

  const edgeList = (list) => paged(list, (edge) => edgeButton(edge, () => showEdge(edge)), 30);
  const back = () => button(t("back"), overview, "quiet");

  function overview() {
    const heading = h("h2", t("heaviest"));
    show(
      () => false,
      !focus && campList(edges, showNode),
      heading,
      note(t("clickEdge")),
      edgeList(edges),
    );
  }

  function showEdge(edge) {
    const heading = h(
      "h3",
      pairLabel(edge, (name) => entityLink(name)),
    );
    show(
      (item) => item === edge,
      back(),
      heading,
      note(t("nDocuments", edge.count)),
      evidenceList(edge),
    );
  }

  function showNode({ name }) {
    const entity = entities.get(name);
    show(
      (item) => item.name === name,
      back(),
      h("h3", name),
      note(entityFacts(entity)),
      shareBar(tally(entity.tones.values())),
      h(
        "p.actions",
        h("a.button", { href: link("entities", { name }) }, t("entityPage")),
        h("a.button", { href: link("graph", { entity: name }) }, t("onlyThis")),
      ),
      edgeList(edges.filter((edge) => edge.subject === name || edge.object === name)),
    );
  }

  fill(main, graphControls(focus, draw), h(".split", h(".stage", canvas, caption), panel));
  draw();
  return () => cy.destroy();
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
  return [names, shown];
}

function graphControls(focus, draw) {
  const redraw = debounced(draw, 80);
  const set = (name) => (value) => {
    graphOptions[name] = value;
    redraw();
  };
  const { sign, type, count, confidence, most, radial } = graphOptions;
  const signs = [
    [null, t("all")],
    [POSITIVE, `+ ${t("for")}`],
    [NEGATIVE, `− ${t("against")}`],
  ];
  const sizes = [20, 40, 80, 160, 320].map((size) => [size, size]);
  const heaviest = Math.max(count, Math.min(30, selection().edges[0]?.count ?? 1));
  return h(
    ".toolbar",
    focus ? h("a.chip", { href: link("graph") }, focus, " ✕") : entityFinder(),
    group(t("sign"), segments(signs, sign, set("sign"))),
    field(t("type"), select(typeOptions(), type, set("type"))),
    slider(t("minCount"), { min: 1, max: heaviest }, count, set("count")),
    slider(t("minConfidence"), { min: 0, max: 1, step: 0.05 }, confidence, set("confidence")),
    field(t("mostShown"), select(sizes, most, set("most"))),
    group(
      t("layout"),
      segments(
        [
          [false, t("force")],
          [true, t("radial")],
        ],
        radial,
        set("radial"),
      ),
    ),
  );
}

function entityFinder() {
  const names = [...new Set(selection().edges.flatMap((edge) => [edge.subject, edge.object]))];
  const hints = h(".hints");
  const search = searchBox(t("findEntity"), "", (query) => {
    const found = query ? names.filter((name) => searchable(name).includes(searchable(query))) : [];
    const links = found
      .slice(0, 10)
      .map((entity) => h("a.row", { href: link("graph", { entity }) }, entity));
    fill(hints, query && !found.length ? note(t("nothing")) : links);
  });
  search.onkeydown = ({ key }) => key === "Enter" && hints.querySelector("a")?.click();
  return h(".finder", search, hints);
}

function campList(edges, pick) {
  const present = new Set(edges.flatMap((edge) => [edge.subject, edge.object]));
  const rows = selection()
    .camps.slice(0, CAMP_COLOURS.length)
    .map((members, index) => {
      const names = members.filter((name) => present.has(name));
      const buttons = names.slice(0, 8).map((name) => button(name, () => pick({ name }), "name"));
      const title = h(
        "b",
        h("i.shape.PER", { style: { background: campColour(index + 1) } }),
        t("camp", index + 1),
      );
      return (
        names.length > 1 &&
        h(".camp", title, buttons, names.length > 8 && h("small", t("andMore", names.length - 8)))
      );
    });
  const shown = rows.filter(Boolean);
  return shown.length > 0 && [h("h2", t("camps")), paged(shown, (row) => row, 3)];
}

export const typeOptions = () => [[null, t("all")], ...Object.keys(SHAPES).map((type) => [type, t(type)])];
