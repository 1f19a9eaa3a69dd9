// Where the nodes go. Both layouts are deterministic, and set `x` and `y` on each node.

const FORCE_STEPS = 260;
const ANCHORED_CAMPS = 4;

/** Friends pull together, enemies keep their distance, and the large camps take sides. */
function forceLayout(nodes, edges, aspect) {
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
    .distance((link) => (link.weight > 0 ? 115 : link.leaf ? 140 : 230))
    .strength((link) => (link.weight > 0 || link.leaf ? 0.6 : 0.2) / leastDegree(link));
  const degrees = new Map(nodes.map((node) => [node.name, node.degree]));
  for (const link of links) link.leaf = Math.min(degrees.get(link.source), degrees.get(link.target)) < 2;
  const grip = (node) => (anchors.has(node.camp) ? 0.11 : 0.075);
  d3.forceSimulation(nodes)
    .stop()
    .force("links", pull)
    .force("charge", d3.forceManyBody().strength(-620))
    .force("x", d3.forceX((node) => anchor(node).x).strength((node) => grip(node) / aspect ** 0.5))
    .force("y", d3.forceY((node) => anchor(node).y).strength((node) => grip(node) * aspect ** 0.7))
    .force("labels", (alpha) => alpha < 0.2 && separate(nodes))
    .tick(FORCE_STEPS);
}

function campAnchors(nodes, reach, aspect) {
  const sizes = new Map();
  for (const { camp } of nodes) if (camp) sizes.set(camp, (sizes.get(camp) ?? 0) + 1);
  const large = [...sizes.keys()].filter((camp) => sizes.get(camp) >= Math.max(3, nodes.length / 12));
  const camps = large.sort((a, b) => a - b).slice(0, ANCHORED_CAMPS);
  const sides = [[-1, 0], [1, 0], [0, -1], [0, 1]];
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
      const [axis, push] = overX < overY ? ["x", overX * Math.sign(dx)] : ["y", overY * Math.sign(dy)];
      a[axis] += push / 2;
      b[axis] -= push / 2;
    }
  });
}

/** A ring in the order of camps, around the `centre` node if there is one. */
function radialLayout(nodes, centre) {
  const ring = nodes.filter((node) => node.name !== centre);
  ring.sort((a, b) => (a.camp || 1e9) - (b.camp || 1e9));
  const gap = (node, index) => node.size + 8 + (node.camp === ring.at(index - 1).camp ? 0 : 16);
  const length = sum(ring.map(gap));
  const radius = Math.max(210, length / (2 * Math.PI));
  let along = 0;
  for (const node of nodes) node.x = node.y = 0;
  ring.forEach((node, index) => {
    along += gap(node, index);
    node.angle = Math.PI / 2 + (2 * Math.PI * (along - node.size / 2)) / length;
    node.x = radius * Math.cos(node.angle);
    node.y = radius * Math.sin(node.angle);
  });
}
