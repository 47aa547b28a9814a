"""Random students meet random corrections: the card, the hand-in and the marks always agree.

The expected marks come from a plain model of the rules in docs/marking.md.
"""

import csv
import io
import json
import random
from dataclasses import dataclass, field

import pytest
from playwright.sync_api import expect

from linclass_app.files.courses import read_course
from linclass_app.marking.marks import Marker
from linclass_app.marking.register import Register
from linclass_app.marking.spreadsheet import marks_csv
from tests.browser.people import commit, press, ready

STEPS = 36
VALUES = (1, 2, 3)
VERDICTS = {None: "", True: "1", False: "0"}


@dataclass
class Asking:
    """A lesson as the lecturer has it now, and what the student has done in it."""

    title: str
    kind: str
    key: int = 1
    edition: int = 0
    order: list = field(default_factory=lambda: list(VALUES))
    # For each edition, the values that were given. None means that the answer was shown.
    given: dict = field(default_factory=dict)
    stored_edition: int | None = None
    is_revealed: bool = False

    @property
    def toml(self):
        text = f'text = "Edition {self.edition}?"'
        choices = json.dumps([f"Choice {each}" for each in self.order])
        added = f'{{ measure = "added", at_least = {self.edition + 1} }}'
        exercise = {
            "choice": f'question = {{ {text}, choices = {choices}, answer = "Choice {self.key}" }}',
            "number": f"number = {{ {text}, answer = {self.key} }}",
            "goal": f"goal = {{ {text}, conditions = [{added}] }}",
        }[self.kind]
        scene = "scene.points = { x = [0, 1, 2], y = [0, 1, 0], labels = [0, 0, 1] }"
        return f'[[lessons]]\npage = "playground"\ntitle = "{self.title}"\n{scene}\n{exercise}\n'

    def record(self, value):
        self.given.setdefault(self.edition, []).append(value)
        self.stored_edition, self.is_revealed = self.edition, True

    @property
    def verdicts(self):
        """Of the first answer and of the last."""
        given = self.given.get(self.edition, [])
        if self.kind == "goal":
            added = sum(map(len, self.given.values()))
            return (
                (True, True) if added > self.edition else (False, False) if given else (None,) * 2
            )
        last = next((each for each in reversed(given) if each), None)
        return (given[0] and given[0] == self.key, last == self.key) if last else (None, None)


class Term:
    def __init__(self, seed, host, person):
        self.random, self.host = random.Random(seed), host
        kinds = {"Ευθεία": "choice", "Κύκλος": "choice", "Count": "number", "Reach": "goal"}
        self.lessons = [Asking(*each) for each in kinds.items()]
        host.publish(self.toml)
        self.page = person.tab()
        self.card = self.page.get_by_role("region", name="Lesson")

    @property
    def toml(self):
        head = 'format = "linclass-course"\nversion = 1\nid = "term"\ntitle = "Term"\n'
        return head + "".join(each.toml for each in self.lessons)

    def open(self, lesson):
        key = list(read_course(self.toml).page_lessons)[self.lessons.index(lesson)]
        commit(self.page, "jump", to=key)
        expect(self.card.locator("h1")).to_have_text(lesson.title)

    def study(self, lesson):
        self.open(lesson)
        value = self.random.choice(VALUES)
        if lesson.kind == "goal":
            commit(self.page, "add", at=[[self.random.random(), value]], label=0)
            lesson.record(value)
        elif lesson.is_revealed:
            press(self.page, "Ask again")
            lesson.is_revealed = False
        elif self.random.random() < 0.15:
            commit(self.page, "walk", by=1, reveals=True)
            lesson.record(None)
        elif lesson.kind == "choice":
            press(self.page, f"Choice {value}")
            lesson.record(value)
        else:
            self.card.get_by_label("Your number").fill(str(value))
            press(self.page, "Check")
            lesson.record(value)
        ready(self.page)

    def correct(self, lesson):
        match self.random.choice(["key", "key", "wording", "choices", "lessons", "insert"]):
            case "key":
                lesson.key = self.random.choice(VALUES)
            case "wording":
                lesson.edition, lesson.is_revealed = lesson.edition + 1, False
            case "choices":
                self.random.shuffle(lesson.order)
            case "lessons":
                self.random.shuffle(self.lessons)
            case "insert":
                self.lessons.insert(0, Asking("Νέο" + "ς" * len(self.lessons), "choice"))
        self.page.wait_for_function("!stage.editor.store.documents.unsaved.size")
        self.host.publish(self.toml)
        self.page.reload()
        ready(self.page)

    def check_the_card(self, lesson):
        self.open(lesson)
        is_right = lesson.verdicts[1]
        if lesson.kind == "goal":
            expect(self.card.get_by_text("Goal reached")).to_have_count(int(bool(is_right)))
        elif not lesson.is_revealed:
            expect(self.card.locator(".lc-question:visible")).not_to_contain_text("✓")
        elif is_right is not None:
            shown = self.card.locator("[aria-pressed=true], .lc-question b[data-holds]")
            expect(shown).to_contain_text("✓" if is_right else "✗")

    def hand_in(self, folder):
        self.page.add_script_tag(url="/web/plotly.min.js")
        self.page.evaluate("import('/web/draw/plotly.js').then((m) => m.adoptPlotly())")
        press(self.page, "Hand in")
        self.page.get_by_label("Your name").fill("Ada")
        with self.page.expect_download() as started:
            press(self.page.get_by_role("dialog"), "Hand in")
        return started.value.path().rename(folder / "answers.html")


@pytest.mark.parametrize("seed", range(4))
def test_the_card_the_hand_in_and_the_marks_agree(seed, host, people, tmp_path):
    term = Term(seed, host, people())
    for _ in range(STEPS):
        lesson = term.random.choice(term.lessons)
        (term.study if term.random.random() < 0.75 else term.correct)(lesson)
        term.check_the_card(lesson)
    file, course = term.hand_in(tmp_path), read_course(term.toml)
    register = Register.of([Marker(course).mark(file.read_bytes(), file.name)], course)
    (row,) = csv.DictReader(io.StringIO(marks_csv(register)))
    term.page.goto(file.as_uri())

    for number, lesson in enumerate(term.lessons, 1):
        first, last = lesson.verdicts
        heading = f"{number}. {lesson.title}"
        names = [f"{when} {lesson.kind} right" for when in ("first", "last")]
        names = ["goal reached"] * 2 if lesson.kind == "goal" else names
        assert [row[f"{heading}: {name}"] for name in names] == [VERDICTS[first], VERDICTS[last]]
        is_stale = lesson.stored_edition not in (None, lesson.edition) and last is None
        was_answered = any(lesson.given.get(lesson.stored_edition, []))
        assert (f"“{lesson.title}”" in row["flags"]) == (is_stale and was_answered)
        shown = term.page.locator("tbody tr").nth(number - 1).locator("[data-holds]")
        in_the_file = [last] if lesson.kind == "goal" else [first, last]
        expected = [str(each) for each in in_the_file if each is not None]
        assert [each.get_attribute("data-holds") for each in shown.all()] == expected
