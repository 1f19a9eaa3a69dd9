// The graph as SVG. Sign shows in colour, dash and arrowhead; type in shape; camp in fill.

import { CLASSES, NEGATIVE, POSITIVE, entry, largest } from "ottenok/data/basics.js";
import { forceLayout, radialLayout } from "ottenok/graph/layout.js";
import { Viewport, viewBox } from "ottenok/graph/viewport.js";
import { button } from "ottenok/ui/controls.js";
import { fill, h, set, shortened, svg, textWidth, theme } from "ottenok/ui/dom.js";
import { stance } from "ottenok/ui/labels.js";
import { t } from "ottenok/ui/words.js";

export const CAMP_COLOURS = [
  "#3f6fc4",
  "#e39b2d",
  "#8c5fbf",
  "#3aa6b9",
  "#c9669c",
  "#8a9a3b",
  "#96705b",
];
// Each fits a circle of radius 1.
const SHAPES = {
  PER: "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  ORG: "M-.6-.9H.6q.3 0 .3.3V.6q0 .3-.3.3H-.6q-.3 0-.3-.3V-.6q0-.3.3-.3",
  GEO: "M-.55-.95H.55L1.1 0 .55.95H-.55L-1.1 0z",
  LOC: "M0-1.1 1.1 0 0 1.1-1.1 0z",
};
const LABEL = { size: 14, line: 16, width: 120, lines: 3, onRing: 170 };
const MARGIN = 16;

export const campColour = (camp) => CAMP_COLOURS[camp - 1] ?? "#a3abb6";
export const shownEdges = (shown, total) =>
  shown < total ? t("shownEdges", shown, total) : t("nEdges", total);

/** Nodes are {name, type, camp}, and edges {subject, object, sign, count}. */
export class Drawing {
  /** Called with the node or edge that is clicked, or with nothing. */
  onpick = () => {};
  #items = new Map();

  constructor(nodes, edges, { width, height, radial = false, centre }) {
    const placed = measured(nodes, edges, radial);
    if (radial) radialLayout([...placed.values()], centre);
    else forceLayout([...placed.values()], edges, width, height);
    const heaviest = largest(edges.map((edge) => edge.count));
    const pairs = new Map();
    for (const { subject, object } of edges)
      entry(pairs, [subject, object].sort().join("\0"), () => []).push(1);
    this.nodes = [...placed.values()].map((node) => this.#shown(node, "node", drawNode));
    this.edges = edges.map((edge) => {
      const [from, to] = [placed.get(edge.subject), placed.get(edge.object)];
      const thickness = 1.5 + 4 * ((edge.count - 1) / Math.max(4, heaviest - 1)) ** 0.7;
      const alone = pairs.get([edge.subject, edge.object].sort().join("\0")).length === 1;
      return this.#shown({ ...edge, from, to, thickness, alone, radial }, "edge", drawEdge);
    });
    this.element = svg(
      "svg",
      { class: "drawing", fill: theme("--ink") },
      [...this.edges, ...this.nodes].map((item) => item.element),
    );
    const itemAt = (element) => this.#items.get(element.closest(".node, .edge"));
    this.viewport = new Viewport(this.element, {
      bounds: () => bounds(this.nodes, width, height),
      grab: (element) => this.#mover(itemAt(element)),
      tap: (element) => this.onpick(itemAt(element)),
    });
  }

  /** Dim all but the matching edge with its ends, or the matching node with its neighbours. */
  spotlight(matches) {
    const lit = [...this.#items.values()].find(matches);
    const edges = this.edges.filter((edge) => [edge, edge.from, edge.to].includes(lit));
    const near = new Set(edges.flatMap((edge) => [edge, edge.from, edge.to]));
    for (const item of this.#items.values()) {
      set(item.element, { opacity: !lit || near.has(item) ? 1 : 0.35 });
      item.element.classList.toggle("chosen", item === lit);
    }
  }

  get legend() {
    const line = (sign) => () =>
      svg("path", { d: "M0 7H22", ...strokeOf(sign), "stroke-width": 2 });
    const shape = (type, colour) => () =>
      svg("path", { d: SHAPES[type], fill: colour, transform: "translate(14 7)scale(6)" });
    const present = (key, values) =>
      values.filter((value) => this.nodes.some((node) => node[key] === value));
    return [
      ...[POSITIVE, NEGATIVE].map((sign) => [line(sign), stance(sign)]),
      ...present("type", Object.keys(SHAPES)).map((type) => [shape(type, campColour(0)), t(type)]),
      ...present(
        "camp",
        CAMP_COLOURS.map((_, index) => index + 1),
      ).map((camp) => [shape("PER", campColour(camp)), t("camp", camp)]),
    ];
  }

  buttons() {
    const zoom = (label, name, factor) =>
      Object.assign(
        button(label, () => this.viewport.zoom(factor), "small"),
        { ariaLabel: t(name) },
      );
    return h(
      "span.zoom",
      zoom("−", "zoomOut", 1 / 1.4),
      zoom("+", "zoomIn", 1.4),
      button(t("fit"), () => this.viewport.fit(), "small"),
    );
  }

  picture() {
    const box = bounds(this.nodes, 600, 0);
    return set(this.element.cloneNode(true), {
      width: Math.ceil(box.width),
      height: Math.ceil(box.height),
      viewBox: viewBox(box),
    });
  }

  #shown(item, kind, draw) {
    item.element = svg("g", { class: kind });
    this.#items.set(item.element, item);
    draw(item);
    return item;
  }

  #mover(node) {
    if (!this.nodes.includes(node)) return null;
    return (dx, dy) => {
      drawNode(Object.assign(node, { x: node.x + dx, y: node.y + dy }));
      this.edges.filter(({ from, to }) => from === node || to === node).forEach(drawEdge);
    };
  }
}

function measured(nodes, edges, onRing) {
  const placed = new Map(nodes.map((node) => [node.name, { ...node, load: 0, near: new Set() }]));
  for (const { subject, object, count } of edges) {
    for (const [one, other] of [
      [subject, object],
      [object, subject],
    ]) {
      placed.get(one).load += count;
      placed.get(one).near.add(other);
    }
  }
  const most = largest([...placed.values()].map((node) => node.load));
  for (const node of placed.values()) {
    const lines = onRing ? [shortened(node.name, LABEL.size, LABEL.onRing)] : wrapped(node.name);
    const width = largest(lines.map((line) => textWidth(line, LABEL.size)));
    node.label = { lines, width, height: lines.length * LABEL.line };
    node.size = 12 + (onRing ? 20 : 32) * Math.sqrt(node.load / most);
    node.degree = node.near.size;
  }
  return placed;
}

function wrapped(name) {
  const lines = [];
  for (const word of name.split(" ")) {
    const joins =
      lines.length === LABEL.lines ||
      textWidth(`${lines.at(-1)} ${word}`, LABEL.size) <= LABEL.width;
    lines.push(lines.length && joins ? `${lines.pop()} ${word}` : word);
  }
  return lines.map((line) => shortened(line, LABEL.size, 1.3 * LABEL.width));
}

function drawNode({ element, name, type, camp, x, y, size, angle, label }) {
  const onLeft = Math.cos(angle) < 0;
  const placing =
    angle === undefined
      ? { "text-anchor": "middle", transform: `translate(0 ${size / 2 + LABEL.line})` }
      : {
          "text-anchor": onLeft ? "end" : "start",
          transform: `rotate(${(angle * 180) / Math.PI})translate(${size / 2 + 6})rotate(${180 * onLeft})translate(0 5)`,
        };
  const outline = {
    stroke: "#fff",
    "stroke-width": 4,
    "stroke-linejoin": "round",
    "paint-order": "stroke",
  };
  fill(
    set(element, { transform: `translate(${x} ${y})` }),
    svg("title", {}, name),
    svg("path", { d: SHAPES[type], fill: campColour(camp), transform: `scale(${size / 2})` }),
    svg(
      "text",
      { "font-size": LABEL.size, "font-weight": 500, ...outline, ...placing },
      label.lines.map((line, index) => svg("tspan", { x: 0, y: index * LABEL.line }, line)),
    ),
  );
}

const strokeOf = (sign) => ({
  stroke: theme(`--${CLASSES[sign]}`),
  "stroke-dasharray": sign === NEGATIVE ? "7 4" : undefined,
});

function drawEdge({ element, from, to, sign, count, thickness, alone, radial }) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy) || 1;
  // A chord bows towards the centre, and edges of one pair must not cover each other.
  const toCentre = radial
    ? ((from.x * to.y - from.y * to.x) / length) * Math.min(0.75, length / 260)
    : 0;
  const bow = (toCentre + (alone ? 0 : sign === POSITIVE ? 14 : 38)) / length;
  const bend = { x: from.x + dx / 2 - dy * bow, y: from.y + dy / 2 + dx * bow };
  const towardsBend = (node, distance) => {
    const share = distance / (Math.hypot(bend.x - node.x, bend.y - node.y) || 1);
    return `${node.x + (bend.x - node.x) * share} ${node.y + (bend.y - node.y) * share}`;
  };
  const head = 8 + 1.5 * thickness;
  const d = `M${towardsBend(from, from.size / 2)}Q${bend.x} ${bend.y} ${towardsBend(to, to.size / 2 + 3 + 0.6 * head)}`;
  const turn = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  fill(
    element,
    svg("title", {}, `${from.name} ${stance(sign)} → ${to.name}: ${t("nDocuments", count)}`),
    svg("path", {
      d,
      class: "halo",
      fill: "none",
      "stroke-width": thickness + 12,
      "pointer-events": "stroke",
    }),
    svg("path", {
      d,
      fill: "none",
      ...strokeOf(sign),
      "stroke-width": thickness,
      "stroke-opacity": 0.8,
    }),
    svg("path", {
      d: sign === POSITIVE ? "M0 0-1 .45V-.45z" : "M0 0-1.1.55-.7 0-1.1-.55z",
      fill: strokeOf(sign).stroke,
      transform: `translate(${towardsBend(to, to.size / 2 + 3)})rotate(${turn})scale(${head})`,
    }),
  );
}

/** The box around the nodes and their labels. It is no smaller than given, so nothing looks huge. */
function bounds(nodes, leastWidth, leastHeight) {
  const corners = nodes.flatMap(({ x, y, size, angle, label }) => {
    const [across, out] = [Math.max(size, label.width) / 2, size / 2 + 6 + label.width];
    return angle === undefined
      ? [
          [x - across, y - size / 2],
          [x + across, y + size / 2 + label.height + 6],
        ]
      : [
          [x, y],
          [x + out * Math.cos(angle), y + out * Math.sin(angle)],
        ];
  });
  const [[x, width], [y, height]] = [leastWidth, leastHeight].map((least, axis) => {
    const places = corners.length ? corners.map((corner) => corner[axis]) : [0];
    const [low, high] = [Math.min(...places), Math.max(...places)];
    const size = Math.max(high - low + 2 * MARGIN, least / 1.1);
    return [(low + high - size) / 2, size];
  });
  return { x, y, width, height };
}
