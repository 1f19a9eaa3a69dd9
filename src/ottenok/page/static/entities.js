// The list of entities, and the page of one.

import { badge, classLegend, shareBar } from "ottenok/charts.js";
import { NEGATIVE, POSITIVE, nodeOf, selection, tally } from "ottenok/data.js";
import { card, empty, field, fill, group, h, note, paged, searchBox, searchable, segments, select, table } from "ottenok/dom.js";
import { typeOptions } from "ottenok/graph.js";
import { edgeButton, entityLink, evidenceList, link, pairLabel } from "ottenok/text.js";
import { overTime } from "ottenok/timeline.js";
import { number, t } from "ottenok/words.js";

const entityOptions = { query: "", type: null, order: "documents" };

// An entity's four lists of edges: which end it is, and the sign.
const RELATIONS = {
  supporters: ["object", POSITIVE],
  critics: ["object", NEGATIVE],
  supports: ["subject", POSITIVE],
  opposes: ["subject", NEGATIVE],
};

export function entitiesView(main, parameters) {
  if (!parameters.has("name")) return entityList(main);
  const entity = selection().entities.get(nodeOf(parameters.get("name")).name);
  const found = selection().entities.get(parameters.get("name")) ?? entity;
  fill(main, h(".page", found ? entityPage(found) : empty(t("nothing"))));
}

export function entityFacts({ type, tones, camp }) {
  return [t(type), t("nDocuments", tones.size), camp && t("camp", camp)]
    .filter(Boolean)
    .join(" · ");
}

function entityList(main) {
  const { entities, edges } = selection();
  const rows = new Map();
  for (const entity of entities.values()) {
    rows.set(entity.name, { entity, documents: entity.tones.size, supporters: 0, critics: 0 });
  }
  for (const edge of edges)
    rows.get(edge.object)[edge.sign === POSITIVE ? "supporters" : "critics"] += 1;

  const holder = card(null);
  function draw(change) {
    const { query, type, order } = Object.assign(entityOptions, change);
    const matches = (name) => searchable(name).includes(searchable(query));
    const found = [...rows.values()]
      .filter(({ entity }) => !type || entity.type === type)
      .filter(({ entity }) => !query || [entity.name, ...entity.aliases].some(matches))
      .sort((a, b) => b[order] - a[order]);
    const headings = ["name", "type", "documents", "supporters", "critics", "tone"].map((key) =>
      t(key),
    );
    const cells = ({ entity, documents, supporters, critics }) => [
      entityLink(entity.name),
      h("span.muted", t(entity.type)),
      ...[documents, supporters, critics].map((value) => (value ? number(value) : "")),
      shareBar(tally(entity.tones.values())),
    ];
    fill(holder, found.length ? table(headings, found, cells) : empty(t("nothing")));
  }
  draw();
  const orders = ["documents", "supporters", "critics"].map((key) => [key, t(key)]);
  const controls = h(
    ".toolbar",
    searchBox(t("findEntity"), entityOptions.query, (query) => draw({ query })),
    field(
      t("type"),
      select(typeOptions(), entityOptions.type, (type) => draw({ type })),
    ),
    group(
      t("sortBy"),
      segments(orders, entityOptions.order, (order) => draw({ order })),
    ),
    classLegend(),
  );
  fill(main, controls, h(".page", holder));
}

function entityPage(entity) {
  const { name, tones, aliases } = entity;
  const evidence = card(null);
  const showEdge = (edge) => {
    fill(
      evidence,
      h("h2", t("evidence")),
      h(
        "h3",
        pairLabel(edge, (n) => entityLink(n)),
      ),
      evidenceList(edge),
    );
  };
  const own = selection().edges.filter((edge) => edge.subject === name || edge.object === name);
  const lists = Object.entries(RELATIONS).map(([key, [end, sign]]) => {
    const edges = own.filter((edge) => edge[end] === name && edge.sign === sign);
    const other = (edge) => h("span", end === "object" ? edge.subject : edge.object);
    const row = (edge) =>
      edgeButton(
        edge,
        () => (showEdge(edge), evidence.scrollIntoView({ block: "nearest" })),
        other(edge),
      );
    return card(
      [badge(sign), " ", t(key)],
      edges.length ? paged(edges, row, 6) : note(t("nobody")),
    );
  });
  if (own.length) showEdge(own[0]);
  return [
    h(
      "header.title",
      h(
        "",
        h("h1", name),
        note(entityFacts(entity)),
        aliases.size > 0 && note(t("aliases", [...aliases].slice(0, 20).join(", "))),
      ),
      h(
        "p.actions",
        own.length > 0 && h("a.button", { href: link("graph", { entity: name }) }, t("inGraph")),
        h("a.button", { href: link("reader", { entity: name }) }, t("readDocuments")),
      ),
    ),
    card(
      t("tone"),
      shareBar(tally(tones.values()), (tone) => link("reader", { entity: name, tone })),
      classLegend(),
    ),
    h(".quarters", lists),
    own.length > 0 && evidence,
    overTime(t("toneOverTime"), [...tones], { entity: name }),
  ];
}
