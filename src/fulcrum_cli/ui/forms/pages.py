"""What a form holds: the rows and headings of each page so far. It knows no key and no widget."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from fulcrum_cli.guide.prompt import Prompt
from fulcrum_cli.guide.questionnaire import answers_of, by_card, holds_effects
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.cards.missing import Answers
from fulcrum_cli.ui.forms.card_rows import CardRows
from fulcrum_cli.ui.forms.editors import Editor
from fulcrum_cli.ui.forms.row import Row
from fulcrum_cli.views import question_text


class Pages:
    def __init__(self) -> None:
        self.kept: defaultdict[int, dict[object, Editor]] = defaultdict(dict)  # the editors of each page
        self.pages: list[list[Row | str]] = []  # down to the one in hand

    def turn_to(self, form: Prompt) -> Row:
        """Make a page the one in hand. Return its first row; or its last, if the player has come back to it."""
        went_back = form.page < len(self.pages)
        self.form, self.pages, self.unfolded = form, [*self.pages[: form.page], []], False
        cards = by_card(form.fields, form.known or Box())
        self.cards = [CardRows(card, form.held, self.kept[form.page]) for card in cards]
        self.read()
        return self.in_view[-1 if went_back else 0]

    def read(self) -> None:
        """Make the page's rows and headings anew. A card's own heading takes the place of the form's title."""
        is_to_confirm = any(want.default and holds_effects(want) for want in self.form.fields)  # the title says what
        has_title = self.form.title and (is_to_confirm or not any(want.key for want in self.form.fields))
        page: list[Row | str] = [self.form.title] if has_title else []
        for each in self.cards:
            subject = question_text.subject(each.card) or ("" if each is self.cards[0] else "On the table")
            page += [*filter(None, [subject]), *each.read()]
        self.pages[-1] = page

    @property
    def rows(self) -> list[Row]:
        return [row for row in self.pages[-1] if isinstance(row, Row)]

    @property
    def in_view(self) -> list[Row]:
        return [row for row in self.rows if self.unfolded or not row.folded] or self.rows

    def shown(self) -> Iterator[Row | str]:
        """Yield the rows of every page, and each heading that differs from the last."""
        heading, in_view = "", self.in_view
        for each in chain.from_iterable(self.pages):
            if isinstance(each, str) and each != heading:
                yield (heading := each)
            elif isinstance(each, Row) and (each in in_view or not each.folded):
                yield each

    def entered(self) -> list[str]:
        return [f"{row.label}: {row.shown}" for row in self.rows if row.shown]

    def answers(self) -> Answers:
        return answers_of([each.card for each in self.cards])
