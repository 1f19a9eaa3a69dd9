// Elements. Strings only ever become text nodes, so markup in them stays text.

/** h("a.tab", {href}, "text", child). The properties may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name === "style") Object.assign(element.style, value);
      else if (value !== undefined) element[name] = value;
    }
  }
  return fill(element, children);
}

/** Its looks are attributes, so that a drawing keeps them outside the page. */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), children);
}

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

export const card = (title, ...children) => h("section.card", title && h("h2", title), children);
export const note = (text) => h("p.note", text);
export const empty = (text) => h("p.empty", text);

const styles = new Map();

/** A value from the style sheet. */
export function theme(name) {
  if (!styles.has(name)) styles.set(name, getComputedStyle(document.body).getPropertyValue(name));
  return styles.get(name);
}

const pen = h("canvas").getContext("2d");

export function textWidth(text, size) {
  pen.font = `500 ${size}px ${theme("font-family")}`;
  return pen.measureText(text).width;
}

export function shortened(text, size, room) {
  if (textWidth(text, size) <= room) return text;
  const letters = [...text].slice(0, room / 4);
  while (letters.length && textWidth(`${letters.join("")}…`, size) > room) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

/** Storage is off in some previews and private windows. */
export function stored(key, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(key, value);
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}
