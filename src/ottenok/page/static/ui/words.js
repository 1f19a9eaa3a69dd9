// The interface in English and Russian. "{0 one|few|many}" declines a noun after a number.

export const WORDS = {
  positive: ["positive", "позитив"],
  negative: ["negative", "негатив"],
  neutral: ["neutral", "нейтрально"],
  mixed: ["mixed", "смешанно"],
  unread: ["not read", "не прочитан"],
  PER: ["person", "человек"],
  ORG: ["organisation", "организация"],
  GEO: ["state or capital", "страна или столица"],
  LOC: ["place", "место"],
  PRODUCT: ["product", "продукт"],
  EVENT: ["event", "событие"],
  topic: ["topic", "тема"],
  nDocuments: ["{0 document|documents}", "{0 документ|документа|документов}"],
  nSentences: ["{0 sentence|sentences}", "{0 предложение|предложения|предложений}"],
  nEdges: ["{0 edge|edges}", "{0 связь|связи|связей}"],
  more: ["Show more ({0} left)", "Показать ещё (осталось {0})"],
  andMore: ["and {0} more", "и ещё {0}"],
  all: ["All", "Все"],
  nothing: ["Nothing matches.", "Ничего не найдено."],
  notAmong: [
    "“{0}” is not in the documents that pass the filters.",
    "В отобранных документах нет «{0}».",
  ],
  noDocuments: ["There are no documents.", "Документов нет."],
  leftOut: ["Left out:", "Не вошло:"],
  omittedDocuments: [
    "the last {0 document|documents}, which no figure here counts.",
    "{0 документ|документа|документов} в конце; в подсчётах их нет.",
  ],
  omittedTexts: [
    "the full text of {0 document|documents}. They are counted everywhere, but search sees only their titles, names and excerpts.",
    "полный текст {0 документа|документов|документов}. В подсчётах они учтены, но поиск видит лишь заголовки, имена и выдержки.",
  ],
  omittedDates: ["{0 unreadable date|unreadable dates}.", "нераспознанные даты: {0}."],
  saveAs: ["Save “{0}” as {1}", "Сохранить «{0}» как {1}"],
  restInTable: ["The CSV file has the other {0}.", "Остальные {0} есть в файле CSV."],

  filters: ["Filters", "Фильтры"],
  findText: ["Search the texts", "Поиск по текстам"],
  since: ["From", "С"],
  until: ["To", "По"],
  column: ["Column", "Столбец"],
  sign: ["Sign", "Знак"],
  for: ["for", "за"],
  against: ["against", "против"],
  type: ["Type", "Тип"],
  minCount: ["Documents per edge ≥", "Документов на связь ≥"],
  minConfidence: ["Confidence ≥", "Уверенность ≥"],
  fold: ["Fold capitals and officials", "Объединить столицы и власти со страной"],
  turnOff: ["Turn this filter off", "Снять этот фильтр"],
  clear: ["Clear all", "Снять все"],

  overview: ["Overview", "Обзор"],
  blamed_entities: ["Who is blamed most", "Кого чаще ругают"],
  praised_entities: ["Who is praised most", "Кого чаще хвалят"],
  blamed_topics: ["What is blamed most", "Что чаще ругают"],
  praised_topics: ["What is praised most", "Что чаще хвалят"],
  inDocuments: ["in documents", "в документах"],
  seeAll: ["All {0}", "Все {0}"],
  quarrels: ["Main quarrels", "Главные споры"],
  support: ["Main support", "Главная поддержка"],
  reasons: ["Reasons", "Причины"],
  negativeBy: ["Negative texts by “{0}”", "Негатив по столбцу «{0}»"],
  outOf: ["out of {0}", "из {0}"],
  shifts: ["What changed", "Что изменилось"],
  praiseOf: ["{0}: praise", "{0}: хвалят"],
  blameOf: ["{0}: blame", "{0}: ругают"],
  rose: ["↑ more", "↑ чаще"],
  fell: ["↓ less", "↓ реже"],
  overTime: ["Documents over time", "Документы по времени"],

  graph: ["Graph", "Граф"],
  findEntity: ["Find an entity", "Найти участника"],
  mostShown: ["Entities drawn", "Участников на графе"],
  layout: ["Layout", "Раскладка"],
  force: ["Force", "Силовая"],
  radial: ["Radial", "Круговая"],
  fit: ["Fit", "Вписать"],
  zoomIn: ["Zoom in", "Приблизить"],
  zoomOut: ["Zoom out", "Отдалить"],
  shownEdges: ["The heaviest {0} of {1 edge|edges}", "Самые весомые связи: {0} из {1}"],
  noEdges: ["No attitudes match.", "Подходящих отношений нет."],
  camps: ["Camps", "Лагеря"],
  camp: ["Camp {0}", "Лагерь {0}"],
  noCamps: [
    "Too little support is repeated to name any.",
    "Повторной поддержки слишком мало, чтобы их выделить.",
  ],
  edges: ["Edges", "Связи"],
  allEdges: ["← All edges", "← Все связи"],
  clickEdge: ["Click an edge to read its evidence.", "Нажмите на связь, чтобы увидеть цитаты."],
  entityPage: ["Entity page", "Страница участника"],
  onlyThis: ["Only its edges", "Только его связи"],

  sentences: ["Sentences", "Предложения"],
  sentence: ["Sentence", "Предложение"],
  evidence: ["Evidence", "Цитаты"],
  subject: ["who", "кто"],
  object: ["towards whom", "о ком"],
  target: ["about what", "о чём"],
  expression: ["opinion", "оценка"],
  reason: ["reason", "причина"],
  hit: ["found", "найдено"],
  confidence: ["confidence {0}", "уверенность {0}"],
  certainty: ["Confidence", "Уверенность"],
  noExcerpt: ["No sentence to show here.", "Цитаты для показа нет."],

  entities: ["Entities", "Участники"],
  topics: ["Topics", "Темы"],
  name: ["Name", "Название"],
  findName: ["Find in the list", "Найти в списке"],
  documents: ["Documents", "Документы"],
  praised: ["Praised", "Хвалят"],
  blamed: ["Blamed", "Ругают"],
  expressions: ["Words", "Слова"],
  inN: [
    "In {0 document|documents}: read the sentences",
    "В {0 документе|документах|документах}: читать предложения",
  ],
  nowhere: ["In no document", "Ни в одном документе"],
  nobody: ["Nobody", "Никого"],
  tone: ["Tone of mentions", "Тон упоминаний"],
  supporters: ["Supporters", "Сторонники"],
  critics: ["Critics", "Критики"],
  supports: ["Supports", "Поддерживает"],
  opposes: ["Opposes", "Выступает против"],
  aliases: ["Also: {0}", "Также: {0}"],
  inGraph: ["Show in the graph", "Показать на графе"],
  readDocuments: ["Read the documents", "Читать документы"],
  sortBy: ["Sort by", "Сортировка"],

  timeline: ["Timeline", "Хронология"],
  attitudes: ["Attitudes", "Отношения"],
  opinions: ["Opinions", "Оценки"],
  opinionsOverTime: ["Praise and blame over time", "Оценки по времени"],
  pairsOverTime: ["Pairs over time", "Пары по времени"],
  bothSigns: ["Only pairs with both signs", "Только пары с обоими знаками"],
  undated: ["Not here: {0 document|documents} without a date.", "Без даты, здесь не учтены: {0}."],
  onePeriod: ["All are of one day: {0}.", "Все документы за один день: {0}."],
  day: ["by day", "по дням"],
  week: ["by week", "по неделям"],
  month: ["by month", "по месяцам"],
  quarter: ["by quarter", "по кварталам"],
  year: ["by year", "по годам"],

  shares: ["Shares", "Доли"],
  sharesBy: ["Shares by “{0}”", "Доли по столбцу «{0}»"],
  groupBy: ["Group by", "Группировать по"],
  unit: ["Count", "Считать"],
  number: ["{0}: number", "{0}: число"],
  share: ["{0}: share", "{0}: доля"],
  noValue: ["(none)", "(не указано)"],
  clickBar: ["Click a bar to read those texts.", "Нажмите на полосу, чтобы прочитать эти тексты."],
  unreadDocuments: [
    "Empty or not in Russian, and in no share: {0 document|documents}.",
    "Пусты или не на русском, в доли не входят: {0 документ|документа|документов}.",
  ],

  reader: ["Reader", "Тексты"],
  id: ["Id", "Номер"],
  date: ["Date", "Дата"],
  title: ["Title", "Заголовок"],
  class: ["Class", "Класс"],
  link: ["Link", "Ссылка"],
  original: ["Original", "Оригинал"],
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

export function showDate(day, parts = { day: "numeric", month: "short", year: "numeric" }) {
  const text = new Date(day).toLocaleDateString(language === "ru" ? "ru" : "en-GB", {
    ...parts,
    timeZone: "UTC",
  });
  return text.replace(/\sг\.$/, "");
}

/** A key that is not listed came from a mistyped address, and is shown as it is. */
export function t(key, ...values) {
  const text = WORDS[key]?.[language === "ru" ? 1 : 0] ?? key;
  return text.replace(/\{(\d)(?: ([^}]+))?\}/g, (_, index, nouns) => {
    const value = values[index];
    if (!nouns) return typeof value === "number" ? number(value) : value;
    const forms = nouns.split("|");
    const form = ["one", "few"].indexOf(new Intl.PluralRules(language).select(value));
    return `${number(value)}\u00a0${forms.at(form)}`;
  });
}
