// Bars and columns of the four classes. Each class has a pattern and a symbol besides its colour.

import { link } from "ottenok/data/address.js";
import {
  CLASSES,
  MIXED,
  NEGATIVE,
  NEUTRAL,
  POSITIVE,
  SYMBOLS,
  largest,
  sum,
} from "ottenok/data/basics.js";
import { calendar } from "ottenok/data/calendar.js";
import { fill, h, note, set, shortened, svg, textWidth, theme } from "ottenok/ui/dom.js";
import { heading } from "ottenok/ui/exports.js";
import { badge, classLabel, className } from "ottenok/ui/labels.js";
import { number, percent, t } from "ottenok/ui/words.js";

export const BAR_ORDER = [POSITIVE, MIXED, NEUTRAL, NEGATIVE];
const EXPORT_WIDTH = 860;

const describe = (counts, index) =>
  `${className(index)}: ${number(counts[index])} (${percent(counts[index] / sum(counts))})`;
const text = (x, y, size, words, looks) =>
  svg("text", { x, y, "font-size": size, ...looks }, words);
const anchor = (href, label, ...children) =>
  svg("a", { href, "aria-label": label }, svg("title", {}, label), children);

function block(index, x, y, width, height) {
  const box = { x, y, width, height, rx: 2 };
  const pattern = { [NEGATIVE]: "url(#stripes)", [MIXED]: "url(#dots)" }[index];
  return svg(
    "g",
    {},
    svg("rect", { ...box, fill: theme(`--${CLASSES[index]}`) }),
    pattern && svg("rect", { ...box, fill: pattern }),
  );
}

function canvas(width, height, ...children) {
  const tile = { width: 6, height: 6, patternUnits: "userSpaceOnUse", fill: "#fff" };
  const patterns = svg(
    "defs",
    {},
    svg(
      "pattern",
      { id: "stripes", ...tile, patternTransform: "rotate(45)" },
      svg("rect", { width: 1.5, height: 6, opacity: 0.3 }),
    ),
    svg("pattern", { id: "dots", ...tile }, svg("circle", { cx: 3, cy: 3, r: 1, opacity: 0.6 })),
  );
  return svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, fill: theme("--ink") },
    patterns,
    children,
  );
}

export const legendOf = (keys) =>
  h(
    ".legend",
    keys.map(([swatch, label]) =>
      h("span", svg("svg", { width: 22, height: 14 }, swatch()), label),
    ),
  );

/** A card whose `draw(width)` is called again whenever the width changes. */
function chartCard(title, draw, { classes = [], rows, remark }, ...below) {
  const holder = h(".chart", draw(EXPORT_WIDTH));
  new ResizeObserver(([{ contentRect }]) => {
    const width = Math.floor(contentRect.width);
    if (width && width !== +holder.firstChild.getAttribute("width")) fill(holder, draw(width));
  }).observe(holder);
  const legend = classes.map((index) => [() => block(index, 8, 0, 14, 14), classLabel(index)]);
  const top = heading(title, { picture: () => draw(EXPORT_WIDTH), legend, rows }, remark);
  return h("section.card", top, holder, legend.length > 0 && legendOf(legend), below);
}

/** The first `most` items as bars of one sign. `show(item)` is {label, href, value, words}. */
export function rankingCard(title, sign, items, show, { most = 8, scale = 1, all }) {
  const bars = items.slice(0, most).map(show);
  const longest = largest([scale, ...bars.map((bar) => bar.value)]);
  const step = bars.some((bar) => bar.words) ? 52 : 36;
  const draw = (width) =>
    canvas(
      width,
      step * bars.length,
      bars.map(({ label, href, value, words }, at) => {
        const y = step * at;
        return anchor(
          href,
          `${label}: ${t("nDocuments", value)}`,
          svg("rect", { y, width, height: step, fill: "none", "pointer-events": "all" }),
          text(0, y + 14, 14, shortened(label, 14, width - 60), { "font-weight": 500 }),
          text(width, y + 14, 14, number(value), { "text-anchor": "end" }),
          block(sign, 0, y + 20, Math.max(3, (width * value) / longest), 7),
          words && text(0, y + 41, 12, shortened(words, 12, width), { fill: theme("--muted") }),
        );
      }),
    );
  const rows = () => [
    [t("name"), t("documents"), t("expressions")],
    ...items.map(show).map(({ label, value, words }) => [label, value, words]),
  ];
  const rest = items.length > most && all && h("a.more", { href: all }, t("seeAll", items.length));
  return bars.length > 0 && chartCard(title, draw, { rows, remark: t("inDocuments") }, rest);
}

/** Groups are {label, counts, linkTo(class)}. Each is a bar of the full width. */
export function sharesCard(title, groups, most = 60) {
  const shown = groups.slice(0, most);
  const bar = (width, { label, counts, linkTo }, y) => {
    const present = BAR_ORDER.filter((index) => counts[index]);
    let x = 0;
    const parts = present.map((index) => {
      const share = counts[index] / sum(counts);
      const size = 5 + (width + 2 - 5 * present.length) * share;
      const words = `${SYMBOLS[index]} ${percent(share)}`;
      const ink = index === POSITIVE || index === NEGATIVE ? "#fff" : undefined;
      const looks = { "text-anchor": "middle", "font-weight": 600, fill: ink };
      const left = (x += size) - size;
      return anchor(
        linkTo(index),
        `${label}, ${describe(counts, index)}`,
        block(index, left, y + 20, size - 2, 24),
        size > textWidth(words, 12) + 10 && text(left + size / 2 - 1, y + 36, 12, words, looks),
      );
    });
    return [
      text(0, y + 14, 14, shortened(label, 14, width - 70)),
      text(width, y + 14, 14, number(sum(counts)), {
        "text-anchor": "end",
        fill: theme("--muted"),
      }),
      parts,
    ];
  };
  const draw = (width) =>
    canvas(
      width,
      54 * shown.length || 1,
      shown.map((group, at) => bar(width, group, 54 * at)),
    );
  const rows = () => countTable(t("name"), groups, BAR_ORDER);
  const rest = groups.length > most && note(t("restInTable", groups.length - most));
  return chartCard(title, draw, { classes: BAR_ORDER, rows }, rest);
}

/** Items are [document, class]. A click on a period opens the `view` narrowed to it. */
export function timeCard(title, selection, items, [view, parameters], classes = BAR_ORDER) {
  if (!items.some(([doc]) => doc.date)) return null;
  const { name, periods, count } = calendar(selection.documents);
  if (periods.length < 2) return null;
  const counts = count(items);
  const most = largest(counts.map(sum));
  function draw(width) {
    const step = Math.min(160, width / periods.length);
    const room = largest(periods.map(({ label }) => textWidth(label, 11.5))) + 14;
    const every = Math.ceil(room / step);
    const columns = periods.map(({ since, until, title, label }, at) => {
      const [x, total] = [step * at, number(sum(counts[at]))];
      const present = BAR_ORDER.filter((index) => counts[at][index]).reverse();
      const looks = { "text-anchor": "middle", fill: theme("--muted") };
      const half = textWidth(label, 11.5) / 2;
      const tick = Math.max(half, x + step / 2);
      let y = 176;
      return anchor(
        link(view, { ...parameters, since, until }),
        [title, ...present.map((index) => describe(counts[at], index))].join("\n"),
        svg("rect", { x, width: step, height: 176, fill: "none", "pointer-events": "all" }),
        present.map((index) => {
          const height = (154 * counts[at][index]) / most;
          return block(index, x + 0.14 * step, (y -= height), 0.72 * step, Math.max(1, height - 1));
        }),
        present.length > 0 &&
          textWidth(total, 11.5) < step &&
          text(x + step / 2, y - 5, 11.5, total, looks),
        at % every === 0 && tick + half <= width && text(tick, 193, 11.5, label, looks),
      );
    });
    return canvas(
      width,
      200,
      set(svg("path", { d: `M0 176.5H${width}` }), { stroke: theme("--neutral") }),
      columns,
    );
  }
  const groups = periods.map(({ since }, at) => ({ label: since, counts: counts[at] }));
  const rows = () => countTable(t("since"), groups, classes);
  return chartCard(title, draw, { classes, rows, remark: t(name) });
}

const countTable = (first, groups, classes) => [
  [first, ...classes.map(className)],
  ...groups.map(({ label, counts }) => [label, ...classes.map((index) => counts[index])]),
];

/** The four shares as large figures. */
export function tiles(counts, unit, linkTo) {
  const tile = (index) =>
    h(
      "a.card.tile",
      { href: linkTo(index) },
      h("span", badge(index), " ", className(index)),
      h("strong", percent(counts[index] / (sum(counts) || 1))),
      note(t(unit, counts[index])),
    );
  return h(".tiles", BAR_ORDER.map(tile));
}
