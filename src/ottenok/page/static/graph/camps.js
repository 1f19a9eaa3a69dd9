// Camps under the page's filters. `graph/camps.py` states the rule; a test holds the two equal.

import { POSITIVE, alphabetical, entry, sum } from "ottenok/data/basics.js";
import { nodeOf } from "ottenok/data/corpus.js";

const LEAST_FRIENDLY = 2;
const FRIENDLY_PER_HOSTILE = 2;
const MAX_ROUNDS = 20;

/** {camps: lists of sides, campOf(name): its camp's number, or 0}. */
export const campsOf = (selection) =>
  selection.derived("camps", () => {
    const edges = new Map();
    for (const doc of selection.documents) {
      for (const { subject, object, sign } of selection.attitudesIn(doc, true)) {
        const make = () => ({ subject, object, sign, documents: new Set() });
        entry(edges, `${subject}\0${object}\0${sign}`, make).documents.add(doc);
      }
    }
    const isCounted = (edge) => edge.documents.size >= +selection.filters.count;
    const camps = findCamps([...edges.values()].filter(isCounted));
    const numbers = new Map(
      camps.flatMap((sides, index) => sides.map((side) => [side, index + 1])),
    );
    return { camps, campOf: (name) => numbers.get(nodeOf(name, true).name) ?? 0 };
  });

/** Edges are {subject, object, sign, documents}. The most involved camps and members come first. */
export function findCamps(edges) {
  // A tie is [the documents that show two sides as friends, those that show them as foes].
  const [ties, involvement] = [new Map(), new Map()];
  for (const { subject, object, sign, documents } of edges) {
    const [ours, theirs] = [subject, object].map((name) => entry(ties, name, () => new Map()));
    const tie = entry(ours, object, () => [new Set(), new Set()]);
    theirs.set(subject, tie);
    for (const doc of documents) tie[+(sign !== POSITIVE)].add(doc);
    for (const name of [subject, object])
      involvement.set(name, (involvement.get(name) ?? 0) + documents.size);
  }
  const group = merge(ties);
  move(ties, group);
  dismissDoubtful(ties, group);

  const busiest = (a, b) => involvement.get(b) - involvement.get(a) || alphabetical(a, b);
  const camps = new Map();
  for (const name of [...group.keys()].sort(busiest))
    entry(camps, group.get(name), () => []).push(name);
  const total = (names) => sum(names.map((name) => involvement.get(name)));
  return [...camps.values()].sort((a, b) => total(b) - total(a) || alphabetical(a[0], b[0]));
}

const balance = ([friendly, hostile]) => friendly.size - hostile.size;

/** Join groups along the friendliest ties first, wherever the two are friendly on balance. */
function merge(ties) {
  const groups = new Map([...ties.keys()].map((name) => [name, [name]]));
  const friendships = [...ties].flatMap(([a, others]) =>
    [...others].flatMap(([b, tie]) => (a < b && balance(tie) > 0 ? [[balance(tie), a, b]] : [])),
  );
  friendships.sort((x, y) => y[0] - x[0] || alphabetical(x[1], y[1]) || alphabetical(x[2], y[2]));
  for (const [, a, b] of friendships) {
    const [small, large] = [groups.get(a), groups.get(b)].sort((x, y) => x.length - y.length);
    if (small === large) continue;
    const between = small.flatMap((name) =>
      [...ties.get(name)].filter(([other]) => groups.get(other) === large),
    );
    if (sum(between.map(([, tie]) => balance(tie))) <= 0) continue;
    for (const name of small) {
      large.push(name);
      groups.set(name, large);
    }
  }
  return new Map([...groups].map(([name, members]) => [name, members[0]]));
}

function move(ties, group) {
  const names = [...ties.keys()].sort(alphabetical);
  for (let round = 0, moved = true; moved && round < MAX_ROUNDS; round++) {
    moved = false;
    for (const name of names) {
      const pulls = new Map([[`${name}\0${round}`, 0]]);
      for (const [other, tie] of ties.get(name)) {
        pulls.set(group.get(other), (pulls.get(group.get(other)) ?? 0) + balance(tie));
      }
      const [[best, pull]] = [...pulls].sort((x, y) => y[1] - x[1] || alphabetical(x[0], y[0]));
      if (pull <= (pulls.get(group.get(name)) ?? 0)) continue;
      group.set(name, best);
      moved = true;
    }
  }
}

function dismissDoubtful(ties, group) {
  function isDoubtful(name) {
    const inside = [...ties.get(name)].filter(([other]) => group.get(other) === group.get(name));
    const [friendly, hostile] = [0, 1].map(
      (sign) => new Set(inside.flatMap(([, tie]) => [...tie[sign]])).size,
    );
    return friendly < Math.max(LEAST_FRIENDLY, FRIENDLY_PER_HOSTILE * hostile);
  }
  for (let doubtful; (doubtful = [...group.keys()].filter(isDoubtful)).length;) {
    for (const name of doubtful) group.delete(name);
  }
}
