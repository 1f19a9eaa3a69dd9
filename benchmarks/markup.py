"""How well the attitudes of marked-up articles agree with those of the same articles clean."""

import argparse
import html
import re
import textwrap
from collections.abc import Callable
from itertools import islice

from ottenok import Analyzer, Document
from ottenok.formats import read_records
from ottenok.text.names import name_key

ENTITIES = str.maketrans({"«": "&laquo;", "»": "&raquo;", "—": "&mdash;", "\xa0": "&nbsp;"})
SYLLABLE_END = re.compile("(?<=[а-яё][аеёиоуыэюя])(?=[бвгджзклмнпрстфхцчшщ][аеёиоуыэюя])")
WIDTH = 60


def around_names(document: Document, styles: list[str], escape: Callable[[str], str] = str) -> str:
    spans = sorted(span for entity in document.entities for span in entity.mentions)
    pieces, done = [], 0
    for index, (start, end) in enumerate(spans):
        name = styles[index % len(styles)].format(escape(document.text[start:end]))
        pieces += [escape(document.text[done:start]), name]
        done = end
    return "".join(pieces) + escape(document.text[done:])


def as_html(document: Document) -> str:
    def escape(text: str) -> str:
        text = html.escape(text).translate(ENTITIES)
        return re.sub(r"\b([вкосу]) ", r"\1&nbsp;", text)

    styles = ["<b>{}</b>", '<a href="https://example.org/tag?id=1&amp;p=2">{}</a>', "{}"]
    lines = around_names(document, styles, escape).splitlines()
    return "".join(f'<p class="text">{line}</p>' for line in lines)


def as_markdown(document: Document) -> str:
    return around_names(document, ["**{}**", "[{}](https://example.org/a_b)", "__{}__", "*{}*"])


def as_quoted(document: Document) -> str:
    paragraphs = (
        textwrap.fill(line, 72, initial_indent="> ", subsequent_indent="> ", break_on_hyphens=False)
        for line in document.text.splitlines()
    )
    return "\n>\n".join(filter(None, paragraphs))


def hyphenate(paragraph: str) -> str:
    lines = [""]
    for word in paragraph.split():
        room = WIDTH - len(lines[-1])
        cut = max((m.start() for m in SYLLABLE_END.finditer(word[: max(room, 0)])), default=0)
        if len(word) <= room:
            lines[-1] += f"{word} "
        else:
            lines[-1] += f"{word[:cut]}-" if cut else ""
            lines.append(f"{word[cut:]} ")
    return "\n".join(map(str.rstrip, lines))


FORMS: dict[str, Callable[[Document], str]] = {
    "HTML": as_html,
    "Markdown around names": as_markdown,
    "mail quoting": as_quoted,
    "hyphenated": lambda document: "\n\n".join(map(hyphenate, document.text.splitlines())),
    "all lower case": lambda document: document.text.lower(),
    "all capitals": lambda document: document.text.upper(),
}


def attitudes(documents: list[Document]) -> set[tuple[int, str, str, str]]:
    return {
        (index, name_key(attitude.subject), name_key(attitude.object), attitude.label)
        for index, document in enumerate(documents)
        for attitude in document.attitudes
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", help="a file of clean articles, in any input format")
    parser.add_argument("--count", type=int, default=60, help="of articles that have an attitude")
    parser.add_argument("--model", default="base")
    arguments = parser.parse_args()
    analyzer = Analyzer(arguments.model, workers=1)
    analyzed = map(analyzer, read_records(arguments.articles))
    clean = list(islice((document for document in analyzed if document.attitudes), arguments.count))
    expected = attitudes(clean)
    print(f"{len(clean)} articles, {len(expected)} attitudes\n\n| form | F1 |\n|---|---|")
    for name, form in FORMS.items():
        found = attitudes([analyzer(form(document)) for document in clean])
        print(f"| {name} | {2 * len(found & expected) / (len(found) + len(expected)):.3f} |")


if __name__ == "__main__":
    main()
