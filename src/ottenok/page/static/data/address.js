// The page's whole state is its address: #/view?filters&the-view's-own-parameters.

/** They narrow every view, and every link carries them on. Each is "" when it is off. */
export const FILTERS = [
  ...["query", "since", "until", "class", "column", "value"],
  ...["sign", "type", "confidence", "count", "fold"],
];

export function address() {
  const [, view, query] = location.hash.match(/^#\/(\w+)\??(.*)/) ?? [];
  const parameters = Object.fromEntries(new URLSearchParams(query));
  const filters = Object.fromEntries(FILTERS.map((name) => [name, parameters[name] ?? ""]));
  return { view, parameters, filters };
}

/** Another view under the same filters. `parameters` may change those too. */
export function link(view, parameters = {}) {
  const pairs = Object.entries({ ...address().filters, ...parameters });
  const query = `${new URLSearchParams(pairs.filter(([, value]) => (value ?? "") !== ""))}`;
  return `#/${view}${query && "?"}${query}`;
}

/** This view with some parameters changed. */
export function changed(changes) {
  const { view, parameters } = address();
  return link(view, { ...parameters, ...changes });
}

/** A step that Back undoes; with `replace`, a part of the last one. */
export function go(changes, { replace = false } = {}) {
  location[replace ? "replace" : "assign"](changed(changes));
}

/** Note a change that the view has already drawn. */
export const amend = (changes) => history.replaceState(history.state, "", changed(changes));
