// Where the user was on each page of the history: how far scrolled, and how much of a list shown.

const pages = new Map();
let shown = {};
let coming = {};

/** Before a page is drawn. A new page starts from the places that it shares with the last. */
export function beginPage() {
  shown[`page ${shown.page}`] = scrollY;
  for (const element of document.querySelectorAll("[data-place]")) {
    shown[element.dataset.place] = element.scrollTop;
  }
  history.scrollRestoration = "manual";
  if (!history.state) history.replaceState({ page: Math.random() }, "");
  if (!pages.has(history.state.page)) pages.set(history.state.page, { ...shown, isNew: true });
  coming = pages.get(history.state.page);
}

/** `swap` puts the page in. Pages of one `name` keep their scroll position and the focus. */
export function showPage(name, swap) {
  const focusable = () => [...document.querySelectorAll("a, button, input, select, textarea")];
  const focused = document.activeElement;
  const position = focusable().indexOf(focused);
  const stays = name === shown.page;
  if (coming.isNew && !stays) delete coming[`page ${name}`];
  shown = Object.assign(coming, { page: name, isNew: false });
  swap();
  if (stays)
    (focused.isConnected ? focused : focusable()[position])?.focus({ preventScroll: true });
  scrollTo(0, shown[`page ${name}`] ?? 0);
  for (const element of document.querySelectorAll("[data-place]")) {
    const top = shown[element.dataset.place];
    if (top !== undefined) element.scrollTop = top;
    else
      (element.querySelector(".lit") ?? element.querySelector(".hit"))?.scrollIntoView({
        block: "center",
      });
  }
}

/** A part that scrolls. When `contents` is new, it opens at what is lit or found in it. */
export function scrolling(contents, element) {
  element.dataset.place = `scroll ${contents}`;
  return element;
}

export const lengthOf = (list, least) => Math.max(least, coming[`list ${list}`] ?? 0);
export const keepLength = (list, length) => (shown[`list ${list}`] = length);
