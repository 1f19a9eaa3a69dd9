"""Nouns that the name rules know, in their dictionary forms; model-written."""

from ottenok.text.characters import word_set

LEGAL_FORMS = word_set("пао оао зао ооо ао нао фгуп гуп муп ано гк нк фк хк")
FIRMS = word_set("компания корпорация госкорпорация концерн холдинг фирма авиакомпания")
TOWNS = word_set("город г.")
# These only say what kind of thing the quoted name after them is.
KINDS = (
    FIRMS
    | LEGAL_FORMS
    | word_set(
        "агентство ассоциация банк газета группа группировка движение журнал завод издание "
        "издательство канал кафе клуб магазин объединение оператор организация отель партия портал "
        "предприятие программа радио радиостанция ресторан сайт сервис сеть соцсеть телеканал фонд "
        "фракция"
    )
)
# The name after one of these means the same without it.
DESCRIPTIONS = word_set(
    "агентство банк газета группа деревня журнал клуб команда остров партия полуостров поселок "
    "провинция река республика село телеканал штат"
)
DECLINE_TOGETHER = word_set("река село деревня поселок столица остров гора")
# Bodies that speak for the state named beside them.
GOVERNMENT = word_set(
    "администрация армия ведомство власти власть войска генштаб кабинет командование конгресс "
    "консульство министерство палата парламент полиция посольство правительство президент "
    "прокуратура разведка руководство сейм сенат служба совет суд"
)
# After these a name is more often the owner («жена Белова») than the person meant.
RELATIONS = word_set(
    "жена супруга вдова дочь мать сестра невеста подруга муж супруг сын отец брат друг "
    "сторонник сторонница соперник соперница преемник помощник помощница пресс-секретарь"
)
# After these, in the plural or as a whole, a surname is in the plural.
FAMILIES = word_set("брат сестра супруг семья чета династия")
# Makes and models that decline, and that the dictionary takes for other words or lacks.
CARS = word_set("""
    лада шкода тойота мазда хонда опель форд ниссан мерседес фольксваген ситроен хендай хавал
    лексус нива волга газель приора калина гранта веста ларгус октавия фабия рапид королла логан
    дастер солярис крета фокус фиеста астра вектра корса альмера джетта пассат тигуан нексия
""")
