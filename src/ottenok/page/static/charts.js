// Bars and columns of the four classes. Each class has a pattern and a sign besides its colour.

import { CLASSES, MIXED, NEGATIVE, NEUTRAL, POSITIVE, SIGNS } from "ottenok/data.js";
import { h, largest, sum } from "ottenok/dom.js";
import { number, percent, t } from "ottenok/words.js";

export const BAR_ORDER = [POSITIVE, MIXED, NEUTRAL, NEGATIVE];

export const badge = (index) =>
  h(`span.badge.${CLASSES[index]}`, { title: t(CLASSES[index]) }, SIGNS[index]);

export const classLegend = (classes = BAR_ORDER) =>
  h(
    ".legend",
    classes.map((i) => h("span", h(`i.fill.${CLASSES[i]}`), `${SIGNS[i]} ${t(CLASSES[i])}`)),
  );

const describe = (counts, index) =>
  `${t(CLASSES[index])}: ${number(counts[index])} (${percent(counts[index] / sum(counts))})`;

/** `linkTo(class)` makes the parts links; without it the bar is a slim one. */
export function shareBar(counts, linkTo) {
  const parts = BAR_ORDER.filter((index) => counts[index]).map((index) => {
    const [share, title] = [counts[index] / sum(counts), describe(counts, index)];
    return h(
      `${linkTo ? "a" : "span"}.fill.${CLASSES[index]}`,
      { title, ariaLabel: title, href: linkTo?.(index), style: { flexGrow: counts[index] } },
      linkTo && share >= 0.08 && h("b", `${SIGNS[index]} ${percent(share)}`),
    );
  });
  return h(`.bar.${linkTo ? "" : "slim"}`, parts);
}

/** A stacked column for each period. `counts[i]` are the four classes of `periods[i]`. */
export function columnChart(periods, counts, pick) {
  const most = largest(counts.map(sum));
  const every = Math.ceil(periods.length / 13);
  const columns = periods.map((period, at) => {
    const present = BAR_ORDER.filter((index) => counts[at][index]);
    const title = [period.title, ...present.map((index) => describe(counts[at], index))].join("\n");
    const parts = present.map((index) =>
      h(`span.fill.${CLASSES[index]}`, {
        style: { height: `${(150 * counts[at][index]) / most}px` },
      }),
    );
    return h(
      "button.column",
      { title, ariaLabel: title, onclick: () => pick(period) },
      h("span.stack", present.length > 0 && h("small", number(sum(counts[at]))), parts),
      h("small.tick", at % every ? "" : period.label),
    );
  });
  return h(".columns", columns);
}
