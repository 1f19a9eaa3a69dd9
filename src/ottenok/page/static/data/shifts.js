// What is said more, or less, in the later half of the documents than in the earlier.

import { NEGATIVE, POSITIVE, sum } from "ottenok/data/basics.js";

const LEAST_DOCUMENTS = 4;
// In standard deviations from an even spread: a smaller shift is as likely to be chance.
const LEAST_SHIFT = 2;
const CANDIDATES = 200;

/** {halves, shifts}: each shift is a `target` and a sign, or an `edge`, with its two counts. */
export function findShifts(selection) {
  const days = [...selection.documents].flatMap((doc) => doc.date ?? []).sort();
  const turn = days.slice(days.length >> 1).find((day) => day > days[0]);
  if (!turn) return { shifts: [] };
  const earlier = days.indexOf(turn);
  const halves = [
    { since: days[0], until: days[earlier - 1], size: earlier },
    { since: turn, until: days.at(-1), size: days.length - earlier },
  ];
  const later = halves[1].size / days.length;

  function shift(about, documents) {
    const counts = [0, 0];
    for (const { date } of new Set(documents)) if (date) counts[+(date >= turn)] += 1;
    const total = sum(counts);
    const size = Math.abs(counts[1] - total * later) / Math.sqrt(total * later * (1 - later));
    const isClear = total >= LEAST_DOCUMENTS && size >= LEAST_SHIFT;
    return isClear ? [{ ...about, counts, size, rose: counts[1] > total * later }] : [];
  }
  const ofTargets = [NEGATIVE, POSITIVE].flatMap((sign) =>
    [...selection.targets.values()]
      .filter((target) => target.signs[sign] >= LEAST_DOCUMENTS)
      .sort((a, b) => b.signs[sign] - a.signs[sign])
      .slice(0, CANDIDATES)
      .flatMap((target) =>
        shift(
          { target, sign },
          selection.opinionsOf(target, sign).map(({ doc }) => doc),
        ),
      ),
  );
  const ofEdges = selection.heaviestEdges
    .slice(0, CANDIDATES)
    .flatMap((edge) => shift({ edge, sign: edge.sign }, edge.documents));
  return { halves, shifts: [...ofTargets, ...ofEdges].sort((a, b) => b.size - a.size) };
}
