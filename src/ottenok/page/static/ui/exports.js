// Taking things out: a chart as PNG or SVG, a list as a table.

import { embedded } from "ottenok/data/basics.js";
import { button } from "ottenok/ui/controls.js";
import { h, set, shortened, svg, textWidth, theme } from "ottenok/ui/dom.js";
import { activeFilters } from "ottenok/ui/labels.js";
import { language, t } from "ottenok/ui/words.js";

const MARGIN = 24;
const PIXELS_PER_POINT = 2;

export function save(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * `picture()` returns an SVG with a width and a height, and `legend` its [swatch, label] pairs.
 * `rows()` returns a table with its headings first, and may be async.
 */
export function exportButtons(title, { picture, legend = [], rows }) {
  const poster = () => captioned(title, picture(), legend);
  const files = {
    PNG: picture && (() => raster(poster())),
    SVG: picture && (() => new Blob([markup(poster())], { type: "image/svg+xml" })),
    CSV: rows && (async () => new Blob([csv(await rows())], { type: "text/csv" })),
  };
  const offer = ([format, make]) => {
    const name = `${title.slice(0, 80)}.${format.toLowerCase()}`;
    const element = make && button(format, async () => save(name, await make()), "quiet");
    return element && Object.assign(element, { ariaLabel: t("saveAs", title, format) });
  };
  return h("span.exports", Object.entries(files).map(offer));
}

export const heading = (title, contents, remark) =>
  h("header.heading", h("h2", title, remark && h("small", remark)), exportButtons(title, contents));

/** A picture travels alone, so it names its report and its filters. */
function captioned(title, picture, legend) {
  const [width, height] = ["width", "height"].map((side) => +picture.getAttribute(side));
  const captions = [
    embedded.title,
    activeFilters()
      .map(([name]) => name)
      .join(" · "),
  ].filter(Boolean);
  const top = 50 + 18 * captions.length;
  let [x, y] = [0, top + height + 14];
  const keys = legend.map(([swatch, label]) => {
    const room = textWidth(label, 12) + 48;
    if (x + room > width) [x, y] = [0, y + 22];
    const transform = `translate(${MARGIN + (x += room) - room} ${y})`;
    return svg("g", { transform }, swatch(), svg("text", { x: 28, y: 11, "font-size": 12 }, label));
  });
  const line = (text, size, y, looks) =>
    svg("text", { x: MARGIN, y, "font-size": size, ...looks }, shortened(text, size, width));
  return svg(
    "svg",
    {
      width: width + 2 * MARGIN,
      height: y + 32,
      "font-family": theme("font-family"),
      fill: theme("--ink"),
    },
    svg("rect", { width: "100%", height: "100%", fill: "#fff" }),
    line(title, 17, 34, { "font-weight": 600 }),
    captions.map((text, index) => line(text, 12, 54 + 18 * index, { fill: theme("--muted") })),
    set(withoutLinks(picture), { x: MARGIN, y: top }),
    keys,
  );
}

function withoutLinks(picture) {
  for (const anchor of picture.querySelectorAll("a")) anchor.removeAttribute("href");
  return picture;
}

// XML has no way to write most control characters.
const markup = (picture) =>
  new XMLSerializer().serializeToString(picture).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");

async function raster(picture) {
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(markup(picture))}` });
  await image.decode();
  const [width, height] = [image.width, image.height].map((side) => side * PIXELS_PER_POINT);
  const canvas = h("canvas", { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** As Excel opens it in the interface's language. No text can become a formula. */
function csv(rows) {
  const [separator, point] = language === "ru" ? ";," : ",.";
  const cell = (value) =>
    typeof value === "number"
      ? `${value}`.replace(".", point)
      : `"${`${value ?? ""}`.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
  return `\ufeff${rows.map((row) => `${row.map(cell).join(separator)}\r\n`).join("")}`;
}
