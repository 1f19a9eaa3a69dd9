"""After the arrow stand the words that are left; ‖ parts sentences."""

import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ottenok.text.markup import mask_markup
from ottenok.text.sentences import split_sentences
from ottenok.text.words import split_words


def read(text):
    masked = mask_markup(text)
    assert len(masked) == len(text)
    sentences = (split_words(masked, *span) for span in split_sentences(masked))
    return " ‖ ".join(" ".join(word.text for word in words) for words in sentences)


MARKUP = [
    "Канада&nbsp;осудила&#160;Чили. → Канада осудила Чили .",
    '&laquo;Ушли.&raquo; Банк &amp;quot;Юг&amp;quot; рад → « Ушли . » ‖ Банк " Юг " рад',
    "&#1063;&#x438;ли и AT&amp;T; ок → Чили и AT & T ; ок",
    '<h1>Итоги</h1><p class="a">Чили <b>против</b>.</p> → Итоги ‖ Чили против .',
    "&lt;p&gt;Чили&lt;br/&gt;Перу&lt;/p&gt; → Чили ‖ Перу",
    "<b>К</b>анада<!-- счётчик --><script>a<b</script> ждёт<style>p{}</style> → Канада ждет",
    "<td>Чили</td><td>Перу</td> → Чили ‖ Перу",
    "**Канада**, __Чили__, *Перу*, _Куба_ и ~~Мали~~ → Канада , Чили , Перу , Куба и Мали",
    '«**Заря**» и [Луч](https://a.org/b_(c) "Луч"). → « Заря » и Луч .',
    "**Мы ушли.** Они *Tele2* ждут → Мы ушли . ‖ Они Tele2 ждут",
    "## Итоги\n![Фото](a.png) → Итоги ‖ Фото",
    "[id1|Олег] и [b]Анна[/b] → Олег и Анна",
    "RT @ivan_77: Вот https://t.co/aB1, и t.me/x_y тоже → Вот , и тоже",
    "> Канада резко\n>> осудила Чили.\n>\n> Да → Канада резко осудила Чили . ‖ Да",
    "Кана-\nда осу-\r\n  дила Вене\xad\nсуэлу → Канада осудила Венесуэлу",
    "> из-\n> за премьер-\n> министра → из-за премьер-министра",
    "В Санкт-\nПетербурге → В Санкт - Петербурге",
]
ASIDES = [
    "Они (чиновники. – «НГ») ушли. → Они ( чиновники ) ушли .",
    "Он (Белов &mdash; прим. &laquo;Зари&raquo;) ушёл → Он ( Белов ) ушел",
    "Там (в Твери. — А. Б.) и тут (прим. ред.) → Там ( в Твери ) и тут",
    "Бои с «Лучом»* (организация запрещена в РФ) идут → Бои с « Лучом » идут",
    "Глава ФЛ1 (признан в России иноагентом) ушёл → Глава ФЛ ушел",
    "Белов, признанный иноагентом, ушёл → Белов ушел",
    "Члены запрещённой в России группировки ушли → Члены группировки ушли",
    "Луч* вырос.\n\n__* Компания признана экстремистской организацией__ → Луч вырос .",
    "Луч* вырос. *Запрещён в России. → Луч вырос .",
    "Мост открыт.\n\n❤ [Подписаться](https://t.me/a) | [Прислать новость](https://t.me/b) → "
    "Мост открыт .",
    "Мост открыт. Подписывайтесь на наш канал! Цены растут. → Мост открыт . ‖ Цены растут .",
]


@pytest.mark.parametrize("case", MARKUP + ASIDES)
def test_what_is_left(case):
    text, words = case.split(" → ")
    assert read(text) == words


@pytest.mark.parametrize(
    "text",
    [
        "Цена < 5 и > 3, нажмите <Enter>.",
        "Отель 5*, комната 2*3, сервис х**ня.",
        "Пишите @ru_mts или на my_own_box@example.org.",
        "* быстро\n* дёшево",
        ">100 человек [по оценке](мэрии)",
        "Матч («Спартак» — «Зенит») и долг (5 млн руб.).",
        "Минюст признал Белова иноагентом. Фонд признан иноагентом.",
        "Она купила запрещённый в России препарат.",
        "Ужасно.\nНе подписывайтесь на их канал!\nПодписаться невозможно.",
        "Подписывайтесь на наш канал!",
    ],
)
def test_text_that_only_looks_like_markup_stays(text):
    assert mask_markup(text) == text


def test_offsets_cover_whole_entities_and_no_emphasis():
    text = "**Банк** &laquo;Юг&raquo;, **Кана-\nда**."
    words = split_words(mask_markup(text))
    written = ["Банк", "&laquo;", "Юг", "&raquo;", ",", "Кана-\nда", "."]
    assert [text[word.start : word.end] for word in words] == written


PIECES = [
    *[
        "<p>",
        "</b>",
        "<!--",
        "-->",
        "<script>",
        "&amp;",
        "&lt;",
        "&gt;",
        "&#0;",
        "&#x1F621;",
        "&fjlig;",
        "**",
        "](http://a)",
        "RT",
    ],
    *["@a", "дом", "Да", "İ", "(запрещена", "в", "РФ)", "ред.)", "подписывайтесь", "подписаться"],
    *"<>[]()*_-.#\\ \n\r\u2060\u2063\ud800",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join))
def test_any_text_keeps_its_length_and_every_sentence_has_a_word(text):
    masked = mask_markup(text)
    assert len(masked) == len(text)
    assert all(split_words(masked, *span) for span in split_sentences(masked))


WORDS = ["Канада", "осудила", "Чили.", "«Заря»", '"Юг",', "A&B", "—", "(да)", "2,5"]
STYLES = ["{}", "<b>{}</b>", "**{}**", "[{}](https://example.org)"]


@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(STYLES)), max_size=12))
def test_styled_text_reads_as_the_clean_one(parts):
    styled = "&nbsp;".join(style.format(html.escape(word)) for word, style in parts)
    assert read(styled) == read(" ".join(word for word, _ in parts))
