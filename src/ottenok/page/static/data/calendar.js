// The periods that some documents cover.

import { showDate } from "ottenok/ui/words.js";

const MAX_PERIODS = 32;
const MS_PER_DAY = 86_400_000;

// Each unit numbers its periods: `of` gives a date's number, and `start` a number's first day.
const byDays = (days, shift) => ({
  of: (date) => Math.floor((date / MS_PER_DAY + shift) / days),
  start: (index) => new Date((index * days - shift) * MS_PER_DAY),
  parts: { day: "numeric", month: "short" },
});
const byMonths = (months, parts) => ({
  of: (date) => Math.floor((date.getUTCFullYear() * 12 + date.getUTCMonth()) / months),
  start: (index) => new Date(new Date(0).setUTCFullYear(0, index * months)),
  parts,
});
const UNITS = {
  day: byDays(1, 0),
  week: byDays(7, 3),
  month: byMonths(1, { month: "short", year: "numeric" }),
  quarter: byMonths(3, { month: "short", year: "numeric" }),
  year: byMonths(12, { year: "numeric" }),
};

/** In the finest unit that fits; null if no document has a date. */
export function calendar(documents) {
  const days = [...new Set([...documents].map((doc) => doc.date))].filter(Boolean).sort();
  if (!days.length) return null;
  const span = ({ of }) => of(new Date(days.at(-1))) - of(new Date(days[0])) + 1;
  const name = Object.keys(UNITS).find((key) => span(UNITS[key]) <= MAX_PERIODS) ?? "year";
  const unit = UNITS[name];
  const numbers = new Map(days.map((day) => [day, unit.of(new Date(day))]));
  // A stray date centuries away must not flood the chart with empty years.
  const shown =
    span(unit) > MAX_PERIODS
      ? [...new Set(numbers.values())]
      : Array.from({ length: span(unit) }, (_, i) => numbers.get(days[0]) + i);
  const periods = shown.map((index) => {
    const ends = [unit.start(index), new Date(unit.start(index + 1) - MS_PER_DAY)];
    const [since, until] = ends.map((date) => date.toISOString().slice(0, 10));
    const title = [...new Set([since, until])].map((day) => showDate(day)).join(" – ");
    return { since, until, title, label: showDate(since, unit.parts) };
  });
  const places = new Map(days.map((day) => [day, shown.indexOf(numbers.get(day))]));

  /** Items are [document, class]; the result is the four counts of each period. */
  function count(items) {
    const counts = periods.map(() => [0, 0, 0, 0]);
    for (const [doc, index] of items) {
      if (doc.date && index !== null) counts[places.get(doc.date)][index] += 1;
    }
    return counts;
  }
  return { name, periods, count };
}
