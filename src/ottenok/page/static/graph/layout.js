// Where the nodes go. Both layouts are deterministic, and set `x` and `y` on each node.

import { POSITIVE, sum } from "ottenok/data/basics.js";

const FORCE_STEPS = 200;
const TIDY_STEPS = 100;
const MOST_TIDIED = 80;
const ROOM_PER_NODE = 12_000;
const ANCHORED_CAMPS = 4;

/** Friends pull together, enemies keep their distance, and the large camps take sides. */
export function forceLayout(nodes, edges, width, height) {
  const aspect = Math.min(2.5, Math.max(0.6, width / height || 1));
  const reach = 62 * Math.sqrt(nodes.length);
  const anchors = campAnchors(nodes, reach, aspect);
  const anchor = (node) => anchors.get(node.camp) ?? { x: 0, y: 0 };
  nodes.forEach((node, index) => {
    const [radius, angle] = [24 * Math.sqrt(index + 1), 2.4 * index];
    node.x = anchor(node).x + radius * Math.cos(angle);
    node.y = anchor(node).y + radius * Math.sin(angle);
  });
  const links = edges.map((edge) => ({ ...edge, source: edge.subject, target: edge.object }));
  const leastDegree = (link) => Math.min(link.source.degree, link.target.degree);
  const pull = d3
    .forceLink(links)
    .id((node) => node.name)
    .distance((link) => (link.sign === POSITIVE ? 115 : link.leaf ? 140 : 230))
    .strength((link) => (link.sign === POSITIVE || link.leaf ? 0.6 : 0.2) / leastDegree(link));
  const degrees = new Map(nodes.map((node) => [node.name, node.degree]));
  for (const link of links)
    link.leaf = Math.min(degrees.get(link.source), degrees.get(link.target)) < 2;
  const grip = (node) => (anchors.has(node.camp) ? 0.11 : 0.075);
  d3.forceSimulation(nodes)
    .stop()
    .force("links", pull)
    .force("charge", d3.forceManyBody().strength(-620))
    .force(
      "x",
      d3.forceX((node) => anchor(node).x).strength((node) => grip(node) / aspect ** 0.5),
    )
    .force(
      "y",
      d3.forceY((node) => anchor(node).y).strength((node) => grip(node) * aspect ** 0.7),
    )
    .tick(FORCE_STEPS);

  stretch(nodes, width - 170, height - 110);
  for (let step = 0; step < TIDY_STEPS; step++) {
    if (nodes.length <= MOST_TIDIED && step < 0.8 * TIDY_STEPS) clearEdges(nodes, links);
    separate(nodes);
  }
}

/** Fill the canvas, but leave each node room enough: a large graph is zoomed out instead. */
function stretch(nodes, width, height) {
  const scale = Math.sqrt((nodes.length * ROOM_PER_NODE) / (width * height));
  if (!(width > 0 && height > 0)) return;
  for (const [axis, room] of Object.entries({ x: width, y: height })) {
    const places = nodes.map((node) => node[axis]);
    const factor = (room * Math.max(1, scale)) / (Math.max(...places) - Math.min(...places) + 1);
    for (const node of nodes) node[axis] *= Math.min(1.8, factor);
  }
}

/** An edge that runs through a third node would seem to be that node's. */
function clearEdges(nodes, links) {
  for (const { source, target } of links) {
    const [dx, dy] = [target.x - source.x, target.y - source.y];
    const length = Math.hypot(dx, dy) || 1;
    for (const node of nodes) {
      const [x, y] = [node.x - source.x, node.y - source.y];
      const [along, across] = [(x * dx + y * dy) / length, (y * dx - x * dy) / length];
      const over = node.size / 2 + 16 - Math.abs(across);
      if (node === source || node === target || along < 0 || along > length || over <= 0) continue;
      const push = (0.2 * over * (across < 0 ? -1 : 1)) / length;
      for (const [moved, share] of [
        [node, 1],
        [source, along / length - 1],
        [target, -along / length],
      ]) {
        moved.x -= push * dy * share;
        moved.y += push * dx * share;
      }
    }
  }
}

function campAnchors(nodes, reach, aspect) {
  const sizes = new Map();
  for (const { camp } of nodes) if (camp) sizes.set(camp, (sizes.get(camp) ?? 0) + 1);
  const large = [...sizes.keys()].filter(
    (camp) => sizes.get(camp) >= Math.max(3, nodes.length / 12),
  );
  const camps = large.sort((a, b) => a - b).slice(0, ANCHORED_CAMPS);
  const sides = [
    [-1, 0],
    [1, 0],
    [0, -1],
    [0, 1],
  ];
  const place = ([x, y]) => ({ x: 0.5 * reach * x * aspect ** 0.5, y: 0.5 * reach * y });
  return new Map(camps.length > 1 ? camps.map((camp, index) => [camp, place(sides[index])]) : []);
}

/** Push apart nodes whose boxes overlap. A box is a node with its label below. */
function separate(nodes) {
  const middle = (node) => node.y + node.label.height / 2;
  nodes.forEach((a, index) => {
    for (const b of nodes.slice(0, index)) {
      const [dx, dy] = [a.x - b.x, middle(a) - middle(b)];
      const wide = Math.max(a.size, a.label.width) + Math.max(b.size, b.label.width);
      const tall = a.size + a.label.height + b.size + b.label.height;
      const [overX, overY] = [wide / 2 + 14 - Math.abs(dx), tall / 2 + 14 - Math.abs(dy)];
      if (overX <= 0 || overY <= 0) continue;
      const [axis, push] =
        overX < overY ? ["x", overX * Math.sign(dx)] : ["y", overY * Math.sign(dy)];
      a[axis] += push / 2;
      b[axis] -= push / 2;
    }
  });
}

/** A ring in the order of camps, around the `centre` node if there is one. */
export function radialLayout(nodes, centre) {
  const ring = nodes.filter((node) => node.name !== centre);
  ring.sort((a, b) => (a.camp || 1e9) - (b.camp || 1e9));
  const gap = (node, index) => node.size + 8 + (node.camp === ring.at(index - 1).camp ? 0 : 16);
  const length = sum(ring.map(gap));
  const radius = Math.max(230, length / (2 * Math.PI));
  let along = 0;
  for (const node of nodes) node.x = node.y = 0;
  ring.forEach((node, index) => {
    along += gap(node, index);
    node.angle = Math.PI / 2 + (2 * Math.PI * (along - node.size / 2)) / length;
    node.x = radius * Math.cos(node.angle);
    node.y = radius * Math.sin(node.angle);
  });
}
