// A graph alone, for a notebook cell.

import { NEGATIVE, POSITIVE, embedded } from "ottenok/data/basics.js";
import { Drawing, shownEdges } from "ottenok/graph/drawing.js";
import { legendOf } from "ottenok/ui/charts.js";
import { h, note } from "ottenok/ui/dom.js";

const nodes = embedded.nodes.map(([name, type, camp]) => ({ name, type, camp }));
const edges = embedded.edges.map(([subject, object, weight]) => ({
  subject,
  object,
  sign: weight > 0 ? POSITIVE : NEGATIVE,
  count: Math.abs(weight),
}));
// A notebook may draw the frame before it has a size.
const drawing = new Drawing(nodes, edges, { width: innerWidth || 900, height: 550 });
drawing.onpick = (item) => drawing.spotlight((other) => other === item);
const caption = [legendOf(drawing.legend), note(shownEdges(edges.length, embedded.total))];
document.body.append(h(".stage", drawing.element, h("footer", caption, drawing.buttons())));
