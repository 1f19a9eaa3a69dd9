"""Common nouns that stand before names, in their dictionary forms; model-written."""


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


LEGAL_FORMS = _words("пао оао зао ооо ао нао фгуп гуп муп ано гк нк фк хк")
FIRMS = _words("компания корпорация госкорпорация концерн холдинг фирма авиакомпания")
TOWNS = _words("город г.")
# These only say what kind of thing the quoted name after them is.
KINDS = (
    FIRMS
    | LEGAL_FORMS
    | _words(
        "агентство ассоциация банк газета группа группировка движение журнал завод издание "
        "издательство канал кафе клуб магазин объединение оператор организация отель партия портал "
        "предприятие программа радио радиостанция ресторан сайт сервис сеть соцсеть телеканал фонд "
        "фракция"
    )
)
# The name after one of these means the same without it.
DESCRIPTIONS = _words(
    "агентство банк газета группа деревня журнал клуб команда остров партия полуостров поселок "
    "провинция река республика село телеканал штат"
)
DECLINE_TOGETHER = _words("река село деревня поселок столица остров гора")
# Bodies that speak for the state named beside them.
GOVERNMENT = _words(
    "администрация армия ведомство власти власть войска генштаб кабинет командование конгресс "
    "консульство министерство палата парламент полиция посольство правительство президент "
    "прокуратура разведка руководство сейм сенат служба совет суд"
)
# After these a name is more often the owner («жена Белова») than the person meant.
RELATIONS = _words(
    "жена супруга вдова дочь мать сестра невеста подруга муж супруг сын отец брат друг "
    "сторонник сторонница соперник соперница преемник помощник помощница пресс-секретарь"
)
