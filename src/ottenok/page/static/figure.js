// A graph alone, for a notebook cell.

import { embedded, h, note } from "ottenok/dom.js";
import { drawGraph, fitGraph, graphLegend, shownEdges, spotlight } from "ottenok/drawing.js";

const nodes = embedded.nodes.map(([name, type, camp]) => ({ name, type, camp }));
const edges = embedded.edges.map(([subject, object, weight]) => ({ subject, object, weight }));
const canvas = h(".canvas");
const caption = h("footer", graphLegend(nodes), note(shownEdges(edges.length, embedded.total)));
document.body.append(h(".stage.figure", canvas, caption));

const cy = drawGraph(canvas, nodes, edges);
cy.on("tap", ({ target }) => spotlight(cy, target === cy ? null : target));
// A notebook may draw the frame before it has a size.
cy.on("resize", () => fitGraph(cy));
