// The page's own data, the four classes, and small sums.

export const embedded = JSON.parse(document.getElementById("data").textContent);

export const CLASSES = ["positive", "negative", "neutral", "mixed"];
export const [POSITIVE, NEGATIVE, NEUTRAL, MIXED] = CLASSES.keys();
export const SYMBOLS = ["+", "−", "•", "±"];
export const PARTY_TYPES = ["PER", "ORG", "GEO", "LOC"];
export const TYPES = [...PARTY_TYPES, "PRODUCT", "EVENT"];

const TELLING_LENGTH = 18;

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const largest = (values) => values.reduce((most, value) => Math.max(most, value), 1);
export const searchable = (text) => text.toLowerCase().replaceAll("ё", "е");
export const alphabetical = (a, b) => (a < b ? -1 : +(a > b));

export function entry(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

/** How many there are of each class. An unread text has none, and is in no share. */
export function tally(classes) {
  const counts = [0, 0, 0, 0];
  for (const index of classes) if (index !== null) counts[index] += 1;
  return counts;
}

/** [value, count] pairs, the commonest first. */
export function commonest(values) {
  const counts = new Map();
  for (const value of values) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** From [document, [key, wording]] pairs: each key's commonest `words`, and its `size` in documents. */
export function commonPhrases(uses) {
  const byKey = new Map();
  for (const [doc, [key, words]] of uses)
    if (key) entry(byKey, key, () => new Map()).set(doc, words);
  // Of equals, a phrase of a few words says the most.
  const oddness = ({ words }) => Math.abs(words.length - TELLING_LENGTH);
  return [...byKey]
    .map(([key, wordings]) => ({
      key,
      words: commonest(wordings.values())[0][0],
      size: wordings.size,
    }))
    .sort((a, b) => b.size - a.size || oddness(a) - oddness(b));
}
