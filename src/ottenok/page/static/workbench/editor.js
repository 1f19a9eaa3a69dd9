// Corrections: the controls that the reader and an entity's page gain in the workbench.

import { address, go } from "ottenok/data/address.js";
import {
  CLASSES,
  NEGATIVE,
  PARTY_TYPES,
  POSITIVE,
  SYMBOLS,
  TYPES,
  searchable,
} from "ottenok/data/basics.js";
import { corpus, namesOf, nodeOf } from "ottenok/data/corpus.js";
import { button, field, menu, segments } from "ottenok/ui/controls.js";
import { card, fill, h, note } from "ottenok/ui/dom.js";
import { classLabel, className, pairLabel, stance, targetLink } from "ottenok/ui/labels.js";
import { paged } from "ottenok/ui/lists.js";
import { quoteText } from "ottenok/ui/quotes.js";
import { t } from "ottenok/ui/words.js";
import { action, isSecondClick } from "ottenok/workbench/server.js";
import { change, status } from "ottenok/workbench/sync.js";

const SIGNS = [POSITIVE, NEGATIVE];
const MOST_HINTS = 20;

/** Without a `doc`, the correction is of the whole workspace. */
const correct = (doc, kind, fields) =>
  change("POST", "corrections", { document: doc?.key, correction: { kind, ...fields } });
const classOptions = (indices = [...CLASSES.keys()], label = classLabel) =>
  indices.map((index) => [CLASSES[index], label(index)]);
const typeOptions = () => TYPES.map((type) => [type, t(type)]);
const stanceLabel = (sign) => `${SYMBOLS[sign]} ${stance(sign)}`;
const isKept = (given) => nodeOf(given).name !== null;
const isParty = (given) => PARTY_TYPES.includes(nodeOf(given).type);

export const editor = {
  sentenceMenu(doc, { index, start, sentiment }) {
    const options = classOptions(
      undefined,
      (index) => `${SYMBOLS[index]}\u2003\u2002${className(index)}`,
    );
    const element = menu(options, CLASSES[sentiment], (label) =>
      correct(doc, "sentence", { start, label }),
    );
    return Object.assign(element, {
      className: `badge ${CLASSES[sentiment]}`,
      ariaLabel: t("sentenceClass", index + 1),
    });
  },

  tools: (doc) =>
    h(
      "p.actions",
      doc.sentiment !== null &&
        field(
          t("textClass"),
          menu(classOptions(), CLASSES[doc.sentiment], (label) => correct(doc, "text", { label })),
        ),
      h("small", t("correctHint")),
      doc.corrected && action(t("takeBack"), () => correct(doc, "reset"), "small"),
    ),

  cards: (doc) => [attitudesCard(doc), opinionsCard(doc), entitiesCard(doc)],

  nameButton: (name) => namesOf(name).length > 0 && button(t("edit"), () => editName(name)),
};

export function undoButton() {
  const { step, kind } = status.lastStep ?? {};
  return (
    step &&
    action(t("undo", t(`step_${kind}`)), () => change("DELETE", `steps/${step}`), "small.undo")
  );
}

/** What a row says, its control, and the sentences that it rests on. */
const editable = (doc, label, control, quotes) =>
  h(
    ".editable",
    h(".row", label, control),
    quotes.slice(0, 3).map((quote) => quoteText(doc, quote)),
  );

const signChoice = (sign, label, set) =>
  segments(
    [...classOptions(SIGNS, label), [null, t("none")]],
    CLASSES[sign],
    (chosen, event) => isSecondClick(event) || set(chosen),
  );

function attitudesCard(doc) {
  const row = ([subject, object, sign], index) =>
    isParty(subject) &&
    isParty(object) &&
    editable(
      doc,
      pairLabel({ subject, object, sign }, (name) => targetLink(name)),
      signChoice(sign, stanceLabel, (label) =>
        correct(doc, "attitude", { subject, object, label }),
      ),
      doc.excerpt.attitudes[index] ?? [],
    );
  const parties = doc.entities
    .map(([given]) => given)
    .filter(isParty)
    .map((given) => [given, nodeOf(given).name]);
  function add() {
    const [subject, object] = [0, 1].map((index) => menu(parties, parties[index][0]));
    const label = menu(classOptions(SIGNS, stanceLabel));
    ask(
      t("addAttitude"),
      [field(t("subject"), subject), field(t("sign"), label), field(t("object"), object)],
      () =>
        correct(doc, "attitude", {
          subject: subject.value,
          object: object.value,
          label: label.value,
        }),
    );
  }
  return (
    parties.length > 1 &&
    section(doc, "attitudes", doc.attitudes.map(row), button(t("addAttitude"), add, "small"))
  );
}

function opinionsCard(doc) {
  const row = ([topic, sign, , phrase], index) => {
    const quotes = doc.excerpt.opinions[index] ?? [];
    if (!phrase || !quotes.length) return null;
    const { expression, target } = quotes[0];
    return editable(
      doc,
      h(
        "span",
        topic && isKept(topic) ? targetLink(topic) : h("small", t("noTarget")),
        ": ",
        phrase[1],
      ),
      signChoice(sign, classLabel, (label) =>
        correct(doc, "opinion", { expression, target, label }),
      ),
      quotes,
    );
  };
  function add() {
    const words = h("input", { required: true, value: `${getSelection()}`.trim() });
    const [about, label] = [h("input"), menu(classOptions(SIGNS))];
    const fields = [
      field(t("expression"), words),
      field(t("target"), about),
      field(t("sign"), label),
      note(t("addOpinionHint")),
    ];
    ask(t("addOpinion"), fields, () => {
      const [expression, target = null] = locate(
        doc,
        [words.value, about.value].map((text) => text.trim()).filter(Boolean),
      );
      return correct(doc, "opinion", { expression, target, label: label.value });
    });
  }
  return section(doc, "opinions", doc.opinions.map(row), button(t("addOpinion"), add, "small"));
}

/** The offsets of the phrases in the first sentence that has them all. */
function locate(doc, phrases) {
  for (const { start, text } of doc.excerpt.sentences) {
    const places = phrases.map((phrase) => searchable(text).indexOf(searchable(phrase)));
    if (places.includes(-1)) continue;
    const offset = (index) => start + [...text.slice(0, index)].length;
    return places.map((place, index) => [offset(place), offset(place + phrases[index].length)]);
  }
  throw new Error(t("notSaved", t("noSuchWords")));
}

function entitiesCard(doc) {
  const row = ([name, tone], number) => {
    const named = (sentence) => sentence.mentions.filter(([, , entity]) => entity === number);
    const first = doc.excerpt.sentences.find((sentence) => named(sentence).length);
    const shown = nodeOf(name).name;
    const tones = menu(classOptions(), CLASSES[tone], (label) =>
      correct(doc, "tone", { name, label }),
    );
    const edit = button(t("edit"), () => editName(shown, doc, name), "small");
    tones.ariaLabel = t("toneOf", shown);
    edit.ariaLabel = t("editName", shown);
    const quotes = first
      ? [
          {
            sentence: first.index,
            marks: named(first).map(([start, end]) => [start, end, "target"]),
          },
        ]
      : [];
    return (
      isKept(name) &&
      editable(
        doc,
        h("span", targetLink(name), h("small.kind", t(nodeOf(name).type))),
        h("span.actions", tones, edit),
        quotes,
      )
    );
  };
  function add() {
    const name = h("input", { required: true, maxLength: 200, value: `${getSelection()}`.trim() });
    const [type, where] = [menu(typeOptions()), scopeMenu()];
    ask(
      t("addName"),
      [
        field(t("name"), name),
        field(t("type"), type),
        field(t("where"), where),
        note(t("addNameHint")),
      ],
      () =>
        correct(where.value === "here" ? doc : null, "entity", {
          name: name.value,
          type: type.value,
        }),
    );
  }
  return section(doc, "entities", doc.entities.map(row), button(t("addName"), add, "small"));
}

const section = (doc, title, rows, adder) =>
  card(
    t(title),
    paged(`${title} ${doc.key}`, rows.filter(Boolean), (row) => row),
    h("p.actions", adder),
  );

const scopeMenu = () => menu(["here", "everywhere"].map((key) => [key, t(key)]));

/** `given` is what the `doc` calls the entity that the page calls `shown`. */
function editName(shown, doc, given) {
  const known = nodeOf(given ?? namesOf(shown)[0]).type;
  const hints = h("datalist", { id: "known-names" });
  const name = h("input", {
    required: true,
    maxLength: 200,
    value: shown,
    oninput: () => fill(hints, hintsFor(name.value)),
  });
  name.setAttribute("list", hints.id);
  const [type, where] = [known && menu(typeOptions(), known), doc && scopeMenu()];
  async function send(fields) {
    const here = where?.value === "here";
    await correct(here ? doc : null, "name", { names: here ? [given] : namesOf(shown), ...fields });
    if (address().parameters.name && !here)
      go({ name: fields.name && nodeOf(fields.name.trim()).name }, { replace: true });
  }
  ask(
    t("editName", shown),
    [
      field(t("name"), name),
      hints,
      note(t("mergeHint")),
      type && field(t("type"), type),
      where && field(t("where"), where),
    ],
    () => send({ name: name.value, type: type && type.value !== known ? type.value : null }),
    () => send({ name: null }),
  );
  name.select();
}

function hintsFor(typed) {
  const found = new Set();
  for (const { name } of corpus.names.values()) {
    if (name && searchable(name).includes(searchable(typed))) found.add(name);
    if (found.size === MOST_HINTS) break;
  }
  return [...found].map((value) => h("option", { value }));
}

/** A form that stays open, with what was typed, until `save` or `remove` succeeds. */
function ask(title, fields, save, remove) {
  const problem = h("p.problem", { role: "alert" });
  let isBusy = false;
  async function attempt(run) {
    if (isBusy) return;
    isBusy = true;
    try {
      await run();
      dialog.close();
    } catch ({ message }) {
      fill(problem, message);
    }
    isBusy = false;
  }
  const onsubmit = (event) => (event.preventDefault(), attempt(save));
  const buttons = [
    h("button.primary", t("save")),
    remove && button(t("remove"), () => attempt(remove)),
    button(t("cancel"), () => dialog.close()),
  ];
  const dialog = h(
    "dialog.card",
    { onclose: () => dialog.remove() },
    h("h2", title),
    h("form", { onsubmit }, fields, problem, h("p.actions", buttons)),
  );
  document.body.appendChild(dialog).showModal();
}
