// The graph on a canvas. Sign shows in colour, dash and arrowhead; type in shape; camp in fill.

import { h, largest } from "ottenok/dom.js";
import { forceLayout, radialLayout } from "ottenok/layout.js";
import { t } from "ottenok/words.js";

export const CAMP_COLOURS = ["#3f6fc4", "#e39b2d", "#8c5fbf", "#3aa6b9", "#c9669c", "#8a9a3b", "#96705b"];
export const SHAPES = { PER: "ellipse", ORG: "round-rectangle", GEO: "hexagon", LOC: "diamond" };
// On a ring of more nodes, level labels would overlap.
const MOST_LEVEL = 18;
const LABEL = { size: 14, width: 120, longest: 44 };

export const campColour = (camp) => CAMP_COLOURS[camp - 1] ?? "#a3abb6";
const theme = (name) => getComputedStyle(document.body).getPropertyValue(name);

/**
 * Nodes are {name, type, camp}, and edges {subject, object, weight} with a signed weight.
 * `container` must be on the page. Each element keeps its node or edge in scratch("item").
 */
export function drawGraph(container, nodes, edges, { radial = false, centre } = {}) {
  const placed = measured(nodes, edges, radial);
  if (radial) radialLayout([...placed.values()], centre);
  else forceLayout([...placed.values()], edges, container.clientWidth, container.clientHeight);

  const heaviest = largest(edges.map((edge) => Math.abs(edge.weight)));
  const elements = [
    ...[...placed.values()].map((node) => ({
      data: { ...nodeLook(node, nodes.length > MOST_LEVEL), id: node.id },
      position: { x: node.x, y: node.y },
      classes: node.angle === undefined ? "" : "ring",
      scratch: { item: node },
    })),
    ...edges.map((edge) => {
      const [from, to] = [placed.get(edge.subject), placed.get(edge.object)];
      const width = 1.5 + 4 * ((Math.abs(edge.weight) - 1) / Math.max(4, heaviest - 1)) ** 0.7;
      return {
        data: { source: from.id, target: to.id, width, bend: bend(from, to, edge) },
        classes: [edge.weight > 0 ? "for" : "against", radial ? "chord" : "plain"],
        scratch: { item: edge },
      };
    }),
  ];
  const cy = cytoscape({
    container,
    elements,
    style: graphStyle(),
    layout: { name: "preset", fit: false },
    minZoom: 0.1,
    maxZoom: 3,
    boxSelectionEnabled: false,
    autounselectify: true,
  });
  cy.on("mouseover", "node, edge", () => (container.style.cursor = "pointer"));
  cy.on("mouseout", "node, edge", () => (container.style.cursor = ""));
  fitGraph(cy);
  return cy;
}

export function fitGraph(cy) {
  cy.fit(24);
  if (cy.zoom() > 1.1) cy.zoom(1.1).center();
}

/** Dim all but an edge with its ends, or a node with its neighbours. */
export function spotlight(cy, element) {
  cy.elements().removeClass("dim lit");
  if (!element?.length) return;
  const near = element.isNode()
    ? element.closedNeighborhood()
    : element.connectedNodes().add(element);
  cy.elements().difference(near).addClass("dim");
  element.addClass("lit");
}

function measured(nodes, edges, oneLine) {
  const pen = h("canvas").getContext("2d");
  pen.font = `500 ${LABEL.size}px ${theme("font-family")}`;
  const placed = new Map(
    nodes.map((n, i) => [n.name, { ...n, id: `n${i}`, load: 0, near: new Set() }]),
  );
  for (const { subject, object, weight } of edges) {
    for (const [one, other] of [
      [subject, object],
      [object, subject],
    ]) {
      placed.get(one).load += Math.abs(weight);
      placed.get(one).near.add(other);
    }
  }
  const most = largest([...placed.values()].map((node) => node.load));
  for (const node of placed.values()) {
    const longest = oneLine ? LABEL.longest / 2 : LABEL.longest;
    const text = node.name.length > longest ? `${node.name.slice(0, longest - 1)}…` : node.name;
    const width = pen.measureText(text).width;
    // Words seldom fill a line.
    const wrapped = width > LABEL.width ? Math.ceil((1.2 * width) / LABEL.width) : 1;
    const lines = oneLine ? 1 : Math.min(text.split(" ").length, wrapped);
    const height = lines * LABEL.size * 1.2;
    node.label = { text, width: lines > 1 ? LABEL.width : width, height };
    node.size = 12 + (oneLine ? 20 : 32) * Math.sqrt(node.load / most);
    node.degree = node.near.size;
  }
  return placed;
}

function nodeLook({ label, size, camp, type, angle = 0 }, turned) {
  const out = size / 2 + 6 + label.width / 2;
  return {
    text: label.text,
    size,
    colour: campColour(camp),
    shape: SHAPES[type],
    turn: !turned ? 0 : Math.cos(angle) < 0 ? angle - Math.PI : angle,
    outX: out * (turned ? Math.cos(angle) : Math.tanh(3 * Math.cos(angle))),
    outY: (turned ? out : size / 2 + 14) * Math.sin(angle),
  };
}

/** How far a chord bows towards the centre. Edges of one pair must not cover each other. */
function bend(from, to, edge) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const toCentre = (from.x * to.y - from.y * to.x) / length;
  return toCentre * Math.min(0.75, length / 260) + (edge.weight > 0 ? 8 : 24);
}

function graphStyle() {
  const line = (name) => ({ "line-color": theme(name), "target-arrow-color": theme(name) });
  return Object.entries({
    node: {
      label: "data(text)",
      shape: "data(shape)",
      width: "data(size)",
      height: "data(size)",
      "background-color": "data(colour)",
      "border-width": 2,
      "border-color": "#fff",
      color: theme("--ink"),
      "font-family": theme("font-family").replaceAll('"', ""),
      "font-size": LABEL.size,
      "font-weight": 500,
      "line-height": 1.15,
      "text-valign": "bottom",
      "text-margin-y": 3,
      "text-wrap": "wrap",
      "text-max-width": LABEL.width,
      "text-outline-color": "#fff",
      "text-outline-width": 3,
    },
    "node.ring": {
      "text-wrap": "none",
      "text-valign": "center",
      "text-rotation": "data(turn)",
      "text-margin-x": "data(outX)",
      "text-margin-y": "data(outY)",
    },
    edge: {
      width: "data(width)",
      "curve-style": "bezier",
      "control-point-step-size": 26,
      "target-distance-from-node": 3,
      opacity: 0.75,
    },
    "edge.chord": { "curve-style": "unbundled-bezier", "control-point-distances": "data(bend)" },
    "edge.for": { ...line("--positive"), "target-arrow-shape": "triangle" },
    "edge.against": {
      ...line("--negative"),
      "line-style": "dashed",
      "line-dash-pattern": [7, 4],
      "target-arrow-shape": "vee",
      "arrow-scale": 1.2,
    },
    "edge.dim": { opacity: 0.34 },
    "node.dim": { "background-blacken": -0.35, color: theme("--muted") },
    "edge.lit": {
      opacity: 1,
      "underlay-color": "#ffd766",
      "underlay-opacity": 0.5,
      "underlay-padding": 7,
    },
    "node.lit": { "border-color": theme("--ink") },
  }).map(([selector, style]) => ({ selector, style }));
}

export function graphLegend(nodes) {
  const types = Object.keys(SHAPES).filter((type) => nodes.some((node) => node.type === type));
  return h(
    ".legend",
    h("span", h("i.line.for"), t("for")),
    h("span", h("i.line.against"), t("against")),
    types.map((type) => h("span", h(`i.shape.${type}`), t(type))),
  );
}

export const shownEdges = (shown, total) =>
  shown < total ? t("shownEdges", shown, total) : t("nEdges", total);
