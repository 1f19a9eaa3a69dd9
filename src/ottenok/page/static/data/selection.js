// The documents that pass the filters, and what every view counts from them.

import { MIXED, NEUTRAL, PARTY_TYPES, alphabetical, entry } from "ottenok/data/basics.js";
import { corpus, nodeOf, update, valueOf } from "ottenok/data/corpus.js";
import { search } from "ottenok/data/search.js";

let current = null;

export async function select(filters) {
  if (JSON.stringify(filters) !== JSON.stringify(current?.filters)) {
    current = new Selection(filters, await search(filters.query));
  }
  return current;
}

/** Take in new rows and names. Only what they touch is counted again. */
export function applyChanges(changes) {
  // Hits, and the sides that names fold into, depend on other names: all is then counted anew.
  const renames = changes.names.some(([given]) => corpus.names.has(given));
  if (current?.hits || (current?.filters.fold && renames)) current = null;
  if (!current) return update(changes);
  const keys = [...changes.removed, ...changes.documents.map((doc) => doc.key)];
  const changed = () => keys.flatMap((key) => corpus.documents.get(key) ?? []);
  for (const doc of changed()) current.remove(doc);
  const moved = namesMoved(changes.names);
  const isMoved = ([given]) => moved.has(given);
  const naming = [...(moved.size ? current.documents : [])].filter(
    (doc) => doc.entities.some(isMoved) || doc.opinions.some(isMoved),
  );
  for (const doc of naming) current.count(doc, "delete", moved);
  update(changes);
  for (const doc of naming) current.count(doc, "add", moved);
  for (const doc of changed()) current.add(doc);
}

/** The known names that change their meaning, and all that share a node with them, before or after. */
function namesMoved(names) {
  const known = names.filter(([given]) => corpus.names.has(given));
  const moved = new Set(known.map(([given]) => given));
  if (!moved.size) return moved;
  const nodes = new Set(known.flatMap(([given, name]) => [nodeOf(given).name, name]));
  corpus.names.forEach(({ name }, given) => nodes.has(name) && moved.add(given));
  return moved;
}

class Selection {
  documents = new Set();
  /** Entities and topics by name: {name, type, documents, signs: [praised in, blamed in]}. */
  targets = new Map();
  #edges = new Map();
  #derived = new Map();

  constructor(filters, hits) {
    Object.assign(this, { filters, hits });
    for (const doc of corpus.documents.values()) this.add(doc);
  }

  add(doc) {
    if (this.#admits(doc)) this.count(doc, "add");
  }

  remove(doc) {
    if (this.documents.has(doc)) this.count(doc, "delete");
  }

  /** Keeps what `make` returns until a document changes. */
  derived(key, make) {
    return entry(this.#derived, key, make);
  }

  /** {subject, object, sign, documents}. As in the Python graph, a document counts once. */
  get edges() {
    const isCounted = (edge) => edge.documents.size >= +this.filters.count;
    return this.derived("edges", () => [...this.#edges.values()].filter(isCounted));
  }

  get heaviestEdges() {
    const order = (a, b) => b.documents.size - a.documents.size || alphabetical(a.key, b.key);
    return this.derived("heaviest", () => this.edges.toSorted(order));
  }

  /** From the address, where a name may since have been folded or merged. */
  edge({ subject, object, label }) {
    const edge = this.#edges.get(edgeKey(this.nameOf(subject), this.nameOf(object), label));
    return edge?.documents.size >= +this.filters.count ? edge : null;
  }

  target(name) {
    return this.targets.get(this.nameOf(name)) ?? this.targets.get(name);
  }

  nameOf(given) {
    return nodeOf(given, this.filters.fold).name;
  }

  /** Each entity's name → the tone towards it. */
  tonesIn(doc) {
    const tones = new Map();
    for (const [given, tone] of doc.entities) {
      const { name } = this.#node(given) ?? {};
      if (name) tones.set(name, joinTones(tones.get(name) ?? NEUTRAL, tone));
    }
    return tones;
  }

  opinionsIn(doc) {
    const found = [];
    doc.opinions.forEach(([topic, sign, confidence, expression], index) => {
      const node = this.passes(sign, confidence) && topic && this.#node(topic);
      if (node) found.push({ doc, index, name: node.name, sign, confidence, expression });
    });
    return found;
  }

  /** `everySide` folds the names and keeps both signs, whatever the filters say. */
  attitudesIn(doc, everySide = false) {
    const found = [];
    doc.attitudes.forEach(([from, to, sign, confidence, reasons], index) => {
      if (!this.passes(everySide ? null : sign, confidence)) return;
      const ends = [from, to].map((given) => this.#node(given, everySide));
      if (!ends.every((node) => PARTY_TYPES.includes(node?.type))) return;
      const [subject, object] = ends.map((node) => node.name);
      if (subject !== object)
        found.push({ doc, index, subject, object, sign, confidence, reasons });
    });
    return found;
  }

  opinionsOf({ name, documents }, sign = null) {
    const fits = (opinion) => opinion.name === name && (sign ?? opinion.sign) === opinion.sign;
    return [...documents].flatMap((doc) => this.opinionsIn(doc).filter(fits));
  }

  attitudesOf({ subject, object, sign, documents }) {
    const fits = (a) => a.subject === subject && a.object === object && a.sign === sign;
    return [...documents].flatMap((doc) => this.attitudesIn(doc).filter(fits));
  }

  #admits(doc) {
    const { since, until, column, value, class: wanted } = this.filters;
    return (
      (!(since || until) || (doc.date && doc.date >= since && doc.date <= (until || doc.date))) &&
      (!wanted || doc.sentiment === +wanted) &&
      (!column || valueOf(doc, column) === value) &&
      (!this.hits || this.hits.keys.has(doc.key))
    );
  }

  passes(sign, confidence) {
    const wanted = this.filters.sign;
    return confidence >= +this.filters.confidence && (!wanted || sign === null || sign === +wanted);
  }

  #node(given, folded = false) {
    const node = nodeOf(given, folded || this.filters.fold);
    const { type } = this.filters;
    return node.name !== null && (!type || !node.type || node.type === type) ? node : null;
  }

  /** `verb` is "add" or "delete". With `only`, just what the document says of those names. */
  count(doc, verb, only) {
    this.#derived.clear();
    if (!only) this.documents[verb](doc);
    const fits = ([given]) => only.has(given);
    const part = only
      ? {
          entities: doc.entities.filter(fits),
          opinions: doc.opinions.filter(fits),
          attitudes: doc.attitudes.filter(([from, to]) => only.has(from) || only.has(to)),
        }
      : doc;
    const signs = new Map();
    for (const [given] of [...part.entities, ...part.opinions]) {
      const node = given && this.#node(given);
      if (node) signs.set(node.name, { type: node.type, has: [0, 0] });
    }
    for (const { name, sign } of this.opinionsIn(part)) signs.get(name).has[sign] = 1;
    for (const [name, { type, has }] of signs) {
      const target = entry(this.targets, name, () => ({
        name,
        documents: new Set(),
        signs: [0, 0],
      }));
      target.type = type;
      target.documents[verb](doc);
      for (const sign of [0, 1]) target.signs[sign] += verb === "add" ? has[sign] : -has[sign];
      if (!target.documents.size) this.targets.delete(name);
    }
    for (const { subject, object, sign } of this.attitudesIn(part)) {
      const key = edgeKey(subject, object, sign);
      const edge = entry(this.#edges, key, () => ({
        key,
        subject,
        object,
        sign,
        documents: new Set(),
      }));
      edge.documents[verb](doc);
      if (!edge.documents.size) this.#edges.delete(key);
    }
  }
}

const edgeKey = (subject, object, sign) => `${subject}\0${object}\0${sign}`;
const joinTones = (a, b) => (a === NEUTRAL || a === b ? b : b === NEUTRAL ? a : MIXED);
