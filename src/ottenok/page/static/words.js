// The interface in English and Russian. "{0 one|few|many}" declines a noun after a number.

export const WORDS = {
  positive: ["positive", "позитив"],
  negative: ["negative", "негатив"],
  neutral: ["neutral", "нейтрально"],
  mixed: ["mixed", "смешанно"],
  PER: ["person", "человек"],
  ORG: ["organisation", "организация"],
  GEO: ["state or capital", "страна или столица"],
  LOC: ["place", "место"],
  nDocuments: ["{0 document|documents}", "{0 документ|документа|документов}"],
  nSentences: ["{0 sentence|sentences}", "{0 предложение|предложения|предложений}"],
  nEntities: ["{0 entity|entities}", "{0 участник|участника|участников}"],
  nEdges: ["{0 edge|edges}", "{0 связь|связи|связей}"],
  more: ["Show more ({0} left)", "Показать ещё (осталось {0})"],
  all: ["All", "Все"],
  back: ["← Back", "← Назад"],
  nothing: ["Nothing matches.", "Ничего не найдено."],
  nobody: ["Nobody", "Никого"],
  noDocuments: ["There are no documents.", "Документов нет."],
  since: ["From", "С"],
  until: ["To", "По"],
  wholePeriod: ["All dates", "Все даты"],
  fold: ["Capitals and governments as countries", "Столицы и власти как страны"],
  leftOut: ["Left out:", "Не вошло:"],
  omittedDocuments: [
    "the last {0 document|documents}, which no figure here counts.",
    "{0 документ|документа|документов} в конце; в подсчётах их нет.",
  ],
  omittedTexts: [
    "the full text of {0 document|documents}; they are still counted everywhere.",
    "полный текст {0 документа|документов|документов}; во всех подсчётах они учтены.",
  ],
  omittedDates: ["{0 unreadable date|unreadable dates} ({1}).", "нераспознанные даты: {0} ({1})."],

  graph: ["Graph", "Граф"],
  findEntity: ["Find an entity", "Найти участника"],
  sign: ["Sign", "Знак"],
  for: ["for", "за"],
  against: ["against", "против"],
  type: ["Type", "Тип"],
  minCount: ["Documents ≥", "Документов ≥"],
  minConfidence: ["Confidence ≥", "Уверенность ≥"],
  mostShown: ["Entities drawn", "Участников на графе"],
  layout: ["Layout", "Раскладка"],
  force: ["Force", "Силовая"],
  radial: ["Radial", "Круговая"],
  fit: ["Fit", "Вписать"],
  shownEdges: ["The heaviest {0} of {1 edge|edges}", "Самые весомые связи: {0} из {1}"],
  noEdges: ["No attitudes match.", "Подходящих отношений нет."],
  camps: ["Camps", "Лагеря"],
  camp: ["Camp {0}", "Лагерь {0}"],
  andMore: ["and {0} more", "и ещё {0}"],
  heaviest: ["Edges", "Связи"],
  clickEdge: ["Click an edge to read its evidence.", "Нажмите на связь, чтобы увидеть цитаты."],
  entityPage: ["Entity page", "Страница участника"],
  onlyThis: ["Only its edges", "Только его связи"],
  subject: ["subject", "субъект"],
  object: ["object", "объект"],
  frame: ["frame", "фрейм"],
  confidence: ["confidence {0}", "уверенность {0}"],
  noExcerpt: ["The sentence is not on this page.", "Цитата на эту страницу не вошла."],

  entities: ["Entities", "Участники"],
  name: ["Name", "Имя"],
  documents: ["Documents", "Документы"],
  sentences: ["Sentences", "Предложения"],
  tone: ["Tone of mentions", "Тон упоминаний"],
  supporters: ["Supporters", "Сторонники"],
  critics: ["Critics", "Критики"],
  supports: ["Supports", "Поддерживает"],
  opposes: ["Opposes", "Выступает против"],
  aliases: ["Also: {0}", "Также: {0}"],
  inGraph: ["Show in the graph", "Показать на графе"],
  readDocuments: ["Read the documents", "Читать документы"],
  evidence: ["Evidence", "Цитаты"],
  sortBy: ["Sort by", "Сортировка"],

  timeline: ["Timeline", "Хронология"],
  attitudes: ["Attitudes", "Отношения"],
  toneOverTime: ["Tone over time", "Тон по времени"],
  pairsOverTime: ["Pairs over time", "Пары по времени"],
  changed: ["Only pairs with both signs", "Только пары с обоими знаками"],
  undated: ["Not here: {0 document|documents} without a date.", "Без даты, здесь не учтены: {0}."],
  day: ["by day", "по дням"],
  week: ["by week", "по неделям"],
  month: ["by month", "по месяцам"],
  quarter: ["by quarter", "по кварталам"],
  year: ["by year", "по годам"],

  shares: ["Shares", "Доли"],
  groupBy: ["Group by", "Группировать по"],
  unit: ["Count", "Считать"],
  noValue: ["(none)", "(не указано)"],
  clickBar: ["Click a bar to read those texts.", "Нажмите на полосу, чтобы прочитать эти тексты."],
  foreign: [
    "Not in Russian, and not counted: {0 document|documents}.",
    "Не на русском и не учтены: {0 документ|документа|документов}.",
  ],
  notRussian: ["not in Russian", "не на русском"],

  reader: ["Reader", "Тексты"],
  findText: ["Search the texts", "Поиск по текстам"],
  withSentence: ["with such a sentence", "с таким предложением"],
  untitled: ["(empty)", "(пусто)"],
  excerpts: [
    "Only excerpts of this text fit on the page. The result file has all of it.",
    "На страницу поместились только выдержки. Весь текст есть в файле результатов.",
  ],
};

export let language = navigator.language.startsWith("ru") ? "ru" : "en";

export const setLanguage = (chosen) => (language = chosen);

export const number = (value) => value.toLocaleString(language);
export const percent = (share) => `${Math.round(100 * share)}%`;

export function t(key, ...values) {
  const text = WORDS[key][language === "ru" ? 1 : 0];
  return text.replace(/\{(\d)(?: ([^}]+))?\}/g, (_, index, nouns) => {
    const value = values[index];
    if (!nouns) return typeof value === "number" ? number(value) : value;
    const forms = nouns.split("|");
    const form = ["one", "few"].indexOf(new Intl.PluralRules(language).select(value));
    return `${number(value)} ${forms.at(form)}`;
  });
}
