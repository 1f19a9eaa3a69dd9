"""Mentions are marked in the text: [person], {organisation}, <place>, ⟦product⟧, ⟨event⟩."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ottenok.document import ENTITY_TYPES
from ottenok.errors import OttenokError
from ottenok.text.markup import mask_markup
from ottenok.text.names import (
    Synonyms,
    country_of,
    gender_of,
    group_mentions,
    is_state,
    name_key,
)

TYPES = {"[": "PER", "{": "ORG", "<": "LOC", "⟦": "PRODUCT", "⟨": "EVENT"}


def unmark(marked):
    text, mentions = "", []
    for index, part in enumerate(re.split(r"([\[{<⟦⟨].*?[\]}>⟧⟩])", marked)):
        if index % 2:
            mentions.append((len(text), len(text) + len(part) - 2, TYPES[part[0]]))
        text += part[1:-1] if index % 2 else part
    return text, mentions


def check(line, synonyms=None):
    """After the arrow stands each mention's entity, or one name if they all share it."""
    marked, expected = line.split(" → ")
    text, mentions = unmark(marked)
    entities = group_mentions(text, mentions, synonyms)
    names = {span: entity.name for entity in entities for span in entity.mentions}
    found = [names[start, end] for start, end, _ in mentions]
    assert found == (expected.split("; ") if ";" in expected else [expected] * len(mentions))


PEOPLE = """
Критика [Трампа] → Трамп
Визит [Эмманюэля Макрона] → Эмманюэль Макрон
Слова [Макрона] → Макрон
Встреча с [Реджепом Тайипом Эрдоганом] → Реджеп Тайип Эрдоган
Указ [Зеленского] → Зеленский
Письмо [Майку Помпео] → Майк Помпео
Спросили у [Ангелы Меркель] → Ангела Меркель
С [Терезой Мэй] → Тереза Мэй
При [Бараке Обаме] → Барак Обама
О [Сергее Шойгу] → Сергей Шойгу
Поезд [Ким Чен Ына] → Ким Чен Ын
Визит [Си Цзиньпина] → Си Цзиньпин
Опера [Римского-Корсакова] → Римский-Корсаков
Речь [Жан-Клода Юнкера] → Жан-Клод Юнкер
С [Урсулой фон дер Ляйен] → Урсула фон дер Ляйен
Завод основан [М. И. Зюмбриным] → М. И. Зюмбрин
С [Олегом Сомовым] и [Зюмбрером] → Олег Сомов; Зюмбрер
Партия «Заря» [Петра Зюмбренко] → Петр Зюмбренко
Роман [Льва Толстого] → Лев Толстой
К [Анне Петровне Ковалевской] → Анна Петровна Ковалевская
Доклад [А.С. Белова] → А. С. Белов
[Зюмбрера] ждали, но [Зюмбрер] не пришёл → Зюмбрер
[Зюмбрера] заявила, что [Зюмбрере] пора → Зюмбрера
[Белов] молчал. [Игорь Белов] ушёл, и [Игоря] не нашли → Игорь Белов
[И. Белов], он же [Белов Игорь Ильич] и [Игорь Белов] → Белов Игорь Ильич
[Башар аль-Асад] принял гостей [Асада] → Башар аль-Асад
[Пётр Королёв], [ПЕТР КОРОЛЕВ] и у [петра короле́ва] → Петр Королев
У [ивана петрова] → Иван Петров
СЛОВА [ИВАНА ПЕТРОВА] → Иван Петров
[Белов] похвалил [Белову] → Белов; Белова
[Белова] похвалила [Белова] → Белова; Белов
[Иван Белов] пришёл. [Белова] не пришла → Иван Белов; Белова
[Иван Белов] пришёл. Жена [Белова] не пришла → Иван Белов
[Иван Белов] пришёл. «Рано», — сказала [Белова] → Иван Белов; Белова
[Александра Белова] похвалила [Александра Белова] → Александра Белова; Александр Белов
[Евгения Орлова] поддержал [Олег Сомов] → Евгений Орлов; Олег Сомов
[Евгения Орлова] поддержала [Мария Сомова] → Евгений Орлов; Мария Сомова
[Иван Белов] и [Олег Белов]. [Белов] ушёл → Иван Белов; Олег Белов; Олег Белов
[Иван Белов] и [О. Белов] → Иван Белов; О. Белов
[Анна Гросс] и [Олег Гросс]. [Гросс] ушла → Анна Гросс; Олег Гросс; Анна Гросс
[Олег Зюмбрер] пришёл, и у {Зюмбрера} спросили → Олег Зюмбрер
Спасибо [Евгению] → Евгений
Благодарим [Евгению] → Евгения
Спасибо администратору [Юлии] → Юлия
Письмо отправлено [Белову О.Б.] → Белов О. Б.
С [Ириной Волковой-Заречной] → Ирина Волкова-Заречная
Братья [Селезнёвы] пришли → Селезнев
Дом братьев [Орловских] сгорел → Орловский
[Олег] и [Анна Мухины] → Олег; Анна Мухина
У [Ирины] и [Черных] → Ирина; Черных
[Олег Жуков] живёт на улице [Жукова] → Олег Жуков; Жукова
"""

THINGS = """
В <Московской области> и <Подмосковье> → Московская область
Решение {Верховного суда Украины} → Верховный суд Украины
В {МИДе России}, {МИД РФ}, {Министерству иностранных дел России} и {МИД} → МИД России
{МИД России} и {МИД Франции} → МИД России; МИД Франции
В <Нижнем Новгороде> → Нижний Новгород
В <Ростове-на-Дону> → Ростов-на-Дону
Из <Набережных Челнов> → Набережные Челны
В <Идлибе> → Идлиб
БОИ В <ИДЛИБЕ>. <Идлиб> занят → Идлиб
В <Тверской> и <Псковской областях> → Тверская; Псковская область
Игрок {сборной Бразилии} → Сборная Бразилии
Сцена {Большого театра} → Большой театр
Бойцы {5-й горной бригады} → 5-я горная бригада
В <штате Аризона> и по <Аризоне> → Аризона
У <реки Волги> → Река Волга
Из <города Твери> в <Тверь> → Тверь
В <ТВЕРСКОЙ ОБЛАСТИ> → Тверская область
Отдел {Северо-Западного научного центра имени Орлова} → Северо-Западный научный центр имени Орлова
Акции «{Газпрома}», {«Газпром}» и {ПАО «Газпром»} → Газпром
У {компании «Ромашка»}, {ООО "Ромашка} и «{Ромашке}» → Ромашка
В газете «{Новые рубежи}» → Новые рубежи
{Банк «Россия»} и <Россия> → Банк Россия; Россия
Телеканал «{Россия}» и <РФ> → Телеканал Россия; Россия
<РФ>, <Российской Федерации>, <россию>, <РОССИЕЙ>, [Росси́я] → Россия
<Соединённых Штатов>, <сша> → США
{Евросоюзу} и {Европейским союзом} → ЕС
<КНР> и <Пекин> → Китай; Пекин
<Нигера> и <Нигерии> → Нигер; Нигерия
{ЦБ}, {Банка России}, {Центробанком} и {ЦБ РФ} → Банк России
{Государственной думы РФ} и {Госдуме} → Госдума
{Уральский завод тяжёлых машин} вырос. {УЗТМ} рад → Уральский завод тяжелых машин
{Союза речных портов} ({РечПорт}) и {РечПорт} → Союз речных портов
{Союз речных портов (СРечП)} и {СРечП} → Союз речных портов
{Северные верфи} (<США>) → Северные верфи; США
{Речной флот} и <РФ> → Речной флот; Россия
На {Яндекс.Маркете} и в {Яндекс Маркет} → Яндекс.Маркет
В {Ленте.ру} → Лента.ру
Сервис {Яндекс.Новости} → Яндекс.Новости
Улицы <Лондона> → Лондон
{Совет директоров «Zumbra»} и {Zumbra} → Совет директоров Zumbra; Zumbra
{ООО "Торговый дом "Ладога"}, {ТД «Ладога»} и у «{Ладоги}» → Торговый дом Ладога
{Кинотеатр «Заря»} и {совхоз «Заря»} → Кинотеатр Заря; Совхоз Заря
Взял ⟦Ладу Весту⟧. ⟦Веста⟧ едет → Лада Веста
⟦Рено Логан⟧ стар, но [Логан] едет → Рено Логан
⟦iPhone 15⟧ и ⟦iPhone 16⟧ → iPhone 15; iPhone 16
Крейсер «⟦Москва⟧» и <Москва> → «Москва»; Москва
После ⟨Второй мировой войны⟩ → Вторая мировая война
"""


@pytest.mark.parametrize("line", (PEOPLE + THINGS.lstrip()).strip().splitlines())
def test_names(line):
    check(line)


def test_types_follow_the_gazetteer_and_then_the_majority():
    marked = "{Франция}, <Париж>, {ЕС}, <НАТО>, <Лион>, {Заря}, <Заря>, {Заря}, [Олег]"
    types = [entity.type for entity in group_mentions(*unmark(marked))]
    assert types == ["GEO", "GEO", "GEO", "ORG", "LOC", "ORG", "PER"]


def test_products_events_and_streets_are_never_people():
    marked = "[Олег Логан], ⟦Логан⟧, [Астра], [Астра], ⟦Астра⟧, ⟨Олег⟩, ул. [Гоголя]"
    text, mentions = unmark(marked)
    types = {span: e.type for e in group_mentions(text, mentions) for span in e.mentions}
    found = [types[start, end] for start, end, _ in mentions]
    assert found == ["PER", "PRODUCT", "PER", "PER", "PRODUCT", "EVENT", "LOC"]


def test_listed_mentions_form_the_entity_of_their_title():
    text, mentions = unmark("[Иван Белов] ушёл из {мтс}, @ru_mts. [Белов] рад, <РФ> и <Россия> нет")
    listed = {(0, 10): "шеф", (19, 22): "МТС (связь)", (24, 31): "МТС (связь)", (44, 46): "РФ"}
    entities = group_mentions(text, mentions, Synonyms([["Иной", "Иван Белов"]]), listed)
    found = [(entity.name, entity.type, len(entity.mentions)) for entity in entities]
    assert found == [("шеф", "PER", 2), ("МТС (связь)", "ORG", 2), ("РФ", "GEO", 2)]


def test_blanked_markup_hides_no_neighbour():
    text = f"Спасибо [**Евгению**](https://example.org/{'a' * 80}) и к &laquo;Ромашке&raquo;"
    start = text.index("&")
    entities = group_mentions(mask_markup(text), [(11, 18, "PER"), (start, len(text), "ORG")])
    assert [(e.name, e.mentions) for e in entities] == [
        ("Евгений", ((11, 18),)),
        ("Ромашка", ((start, len(text)),)),
    ]


PIECES = "Белова Иван А. РФ МИД России « » ( ) - ООО города Римского-Корсакова ё \u0301 X 1 İ и"


@given(st.lists(st.sampled_from([*PIECES.split(), " ", " ", "\n"]), min_size=1), st.data())
def test_every_mention_is_in_one_entity(pieces, data):
    text = " ".join(pieces)
    offsets = st.integers(0, len(text))
    spans = data.draw(st.sets(st.tuples(offsets, offsets).map(lambda s: tuple(sorted(s)))))
    mentions = [(*span, data.draw(st.sampled_from(ENTITY_TYPES))) for span in spans]
    entities = group_mentions(text, mentions)
    assert sorted(span for entity in entities for span in entity.mentions) == sorted(spans)
    assert len({entity.name for entity in entities if entity.name}) == len(entities)
    assert [e.mentions[0] for e in entities] == sorted(e.mentions[0] for e in entities)
    assert all(isinstance(name_key(entity.name), str) for entity in entities)


@pytest.mark.parametrize(
    ("marked", "gender"),
    [
        ("[Анна Гросс]", "femn"),
        ("[Гросс] заявила", "femn"),
        ("[Зюмбренко] заявил", "masc"),
        ("Слова [Зюмбрера]", "masc"),
        ("С [Беловой]", "femn"),
        ("[Белов]", "masc"),
        ("[Зюмбренко]", None),
        ("<Россия> заявила", None),
    ],
)
def test_gender(marked, gender):
    text, mentions = unmark(marked)
    assert gender_of(group_mentions(text, mentions)[0], text) == gender


SAME = [
    "Россия, РФ, российской федерации, РОССИЮ",
    "Владимир Орлов, Владимира Орлова, ВЛАДИМИРУ ОРЛОВУ",
    "Белов, Беловым",
    "Белова",
    "Орлова, Орловой",
    "Зеленский, Зеленского",
    "Зеленская",
    "Макрон, Макрона",
    "Зюмбрер, Зюмбрера, Зюмбрером",
    "Пётр Королёв, петр королев",
    "Белый город, Белого города",
    "Тверская область, Тверской области",
    "ЦБ, Банк России, Центробанка",
    "МИД Франции, Министерства иностранных дел Франции",
    "МИД Польши",
    "Ромашка, ООО «Ромашка», «Ромашки»",
    "Банк «Россия»",
]


def test_name_keys():
    keys = [{name_key(name) for name in line.split(", ")} for line in SAME]
    assert not [group for group in keys if len(group) > 1]
    assert len(set.union(*keys)) == len(SAME)


@pytest.mark.parametrize(
    ("name", "country"),
    [
        ("Москва", "Россия"),
        ("Кремля", "Россия"),
        ("Белый дом", "США"),
        ("Госдеп США", "США"),
        ("МИД Франции", "Франция"),
        ("правительство Японии", "Япония"),
        ("японский парламент", "Япония"),
        ("Почта России", None),
        ("МИД", None),
        ("Россия", None),
    ],
)
def test_country_of(name, country):
    assert country_of(name) == country


def test_is_state():
    assert all(map(is_state, ["Россия", "кнр", "Южной Кореи", "ЕС"]))
    assert not any(map(is_state, ["Москва", "НАТО", "Тверь", ""]))


@pytest.mark.parametrize(
    "line",
    [
        "<России> и <РФ> → Российская Федерация",
        "{Зарёй} и {Вечернего завода} → Заря",
        "[Игоря Белова], [Белов] и [Шефу] → Шеф",
        "[Белова] ушла → Белова",
        "<КНР> и <Китай> → Клуб новых решений; Китай",
    ],
)
def test_synonyms_override_the_gazetteer(line):
    groups = "Российская Федерация, Россия|заря, вечерний завод|Шеф, Белов|Клуб новых решений, КНР"
    check(line, Synonyms(group.split(", ") for group in groups.split("|")))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("row", ["{}, {}\n", "{};{};;\r\n;;;\r\n", "{}\t{}\t\r", '"{}, {}"\n'])
def test_synonyms_as_users_save_them(tmp_path, encoding, row):
    path = tmp_path / "синонимы.csv"
    path.write_bytes(
        (row.format("Заря", "Вечерний завод") + row.format("Луч", "ЛЧ")).encode(encoding)
    )
    synonyms = Synonyms.load(path)
    assert [synonyms.find(n) for n in ("вечернего завода", "ЛЧ", "Иной")] == ["Заря", "Луч", None]


def test_a_workbook_is_not_a_synonyms_file(tmp_path):
    path = tmp_path / "names.xlsx"
    path.write_bytes(b"PK\x03\x04\x14\x00\x00\x00\x08")
    with pytest.raises(OttenokError, match=r"names\.xlsx"):
        Synonyms.load(path)


@pytest.mark.parametrize(
    "line",
    [
        "[Евгений Зимин] выслушал [Евгению Зимину]. → Евгений Зимин; Евгения Зимина",
        "[Глеб Рябов] молчал. [Рябова] выручил завод. → Глеб Рябов",
        "[Глеб Рябов] молчал. [Рябова] выручила завод. → Глеб Рябов; Рябова",
    ],
)
def test_grammar_tells_a_man_from_his_namesake(line):
    check(line)


def test_a_key_keeps_what_only_looks_like_an_ending():
    assert name_key("Ростех") == name_key("Ростеха") != name_key("Рост")
    assert name_key("Зайцев") == name_key("Зайцеву") != name_key("Заяц")
