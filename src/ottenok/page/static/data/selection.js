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

/** Take in new rows and names. Only the documents that they touch are counted again. */
export function applyChanges(changes) {
  if (current?.hits) current = null;
  if (!current) return update(changes);
  const keys = new Set([...changes.removed, ...changes.documents.map((doc) => doc.key)]);
  const renamed = new Set(changes.names.map(([given]) => given));
  for (const [given, { side }] of current.filters.fold ? corpus.names : []) {
    if (renamed.has(side)) renamed.add(given);
  }
  const isRenamed = ([name]) => renamed.has(name);
  // A name that is new to the corpus can still be some document's topic.
  for (const doc of renamed.size ? current.documents : []) {
    if (doc.entities.some(isRenamed) || doc.opinions.some(isRenamed)) keys.add(doc.key);
  }
  const touched = () => [...keys].flatMap((key) => corpus.documents.get(key) ?? []);
  for (const doc of touched()) current.remove(doc);
  update(changes);
  for (const doc of touched()) current.add(doc);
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
    if (this.#admits(doc)) this.#count(doc, "add");
  }

  remove(doc) {
    if (this.documents.has(doc)) this.#count(doc, "delete");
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

  #count(doc, verb) {
    this.#derived.clear();
    this.documents[verb](doc);
    const signs = new Map();
    for (const [given] of [...doc.entities, ...doc.opinions]) {
      const node = given && this.#node(given);
      if (node) signs.set(node.name, { type: node.type, has: [0, 0] });
    }
    for (const { name, sign } of this.opinionsIn(doc)) signs.get(name).has[sign] = 1;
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
    for (const { subject, object, sign } of this.attitudesIn(doc)) {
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
