"""A classifier that the student writes. Marking repeats what the student's own run reported."""

from html import escape

from pydantic import Field

from ..lessons.code_checks import code_outcomes
from ..lessons.exercises import CodeExercise
from ..lessons.lesson import Lesson
from ..methods.catalogue import catalogue
from ..methods.method import UserCode
from ..prose.markdown import paragraphs
from ..scene import Scene
from ..words import counted
from ..writing.answers import Answer, Part, Slot, digest_of
from .kind import NOT_ANSWERED, UNANSWERED, CardExercise, Cell, ClassAnswers, Kind, with_verdict
from .words import Words, WordsMark, text_mark

NOT_RUN = "not run as it stands"
CHECKED_OTHERWISE = "has another check since its code was run, so that run's verdict is left out."
WHERE_TO_LOOK = "To put these points on the board, choose them under **Is mine right?**"
CANNOT_TELL = "A question mark means that the numbers cannot show whether the code is right."
SIGNS = {True: "✓", None: "?", False: "✗"}


class Run(Part):
    """What came of running ``source`` against ``check``.

    ``checks`` has a scene's name, whether the code passed on it or else None, and the reason.
    """

    source: str
    check: str | None = None
    mistake: str = ""  # the error, under the key that is stored
    checks: tuple[tuple[str, bool | None, str], ...] = Field(default=(), max_length=20)

    @property
    def passes(self) -> bool | None:
        """None if the code ran, and there was no check or the check could not tell."""
        verdicts = {holds for _, holds, _ in self.checks}
        if self.mistake or False in verdicts:
            return False
        return True if verdicts == {True} else None

    @property
    def report(self) -> str:
        if self.mistake or not self.checks:
            return "has an error" if self.mistake else "runs"
        verdicts = [holds for _, holds, _ in self.checks]
        words = f"passes {verdicts.count(True)} of {counted(len(verdicts), 'check')}"
        return f"{words}, and {verdicts.count(None)} cannot tell" if None in verdicts else words


class CodeMark(WordsMark):
    """``report`` and ``passes`` are those of the student's own run."""

    report: str = ""
    passes: bool | None = None


CODE, RUN = Slot("code", Words), Slot("run", Run)


def run_of(code: UserCode, lesson: Lesson) -> Run:
    check = lesson.code.check if lesson.code else None
    checks = code_outcomes(check, code)
    return Run(
        lesson=lesson.title, source=code.source, check=check, mistake=code.error, checks=checks
    )


def parts_of(code: UserCode, lesson: Lesson) -> tuple[Words, Run]:
    """Code that has been run, as the parts of an answer."""
    asked = lesson.code.text if lesson.code else ""
    return Words(lesson=lesson.title, asked=asked, text=code.source), run_of(code, lesson)


def _run_of_the_file(lesson: Lesson, answer: Answer) -> Run | None:
    """In the app, what comes of the student's open file."""
    file = catalogue().file
    return run_of(file, lesson) if file and file.answers(answer.prefix) else None


def run_as_it_stands(answer: Answer) -> Run | None:
    code, run = answer.get(CODE), answer.get(RUN)
    return run if code and run and run.source == code.text else None


class CodeKind(Kind[CodeExercise, CodeMark]):
    name, heading = "code", "Code"
    slots, mark_type = (CODE, RUN), CodeMark

    def is_given(self, answer: Answer) -> bool:
        return bool((answer.get(CODE) or Words()).text)

    def judge(self, asked: CodeExercise, lesson: Lesson, answer: Answer) -> CodeMark:
        mark, run = (
            CodeMark(**dict(text_mark(answer.get(CODE), asked.text))),
            run_as_it_stands(answer),
        )
        if not (mark.text and run):
            return mark.but(report=NOT_RUN if mark.text else "")
        if run.check not in (None, asked.check):
            return mark.but(flag=CHECKED_OTHERWISE)
        return mark.but(report=run.report, passes=run.passes)

    def is_done(self, lesson: Lesson, answer: Answer) -> bool:
        run = run_as_it_stands(answer)
        is_checked = bool(lesson.code and lesson.code.check)
        return bool(run and (run.passes if is_checked else not run.mistake))

    def card(self, lesson: Lesson, answer: Answer) -> CardExercise | None:
        """A file that passes is kept at once, so the hand-in has what the card has passed."""
        run = _run_of_the_file(lesson, answer) if lesson.code else None
        if run and run.passes and run != run_as_it_stands(answer):
            return {"toKeep": digest_of(run.source)}
        return None

    def status(self, asked: CodeExercise, lesson: Lesson, answer: Answer, scene: Scene) -> str:
        """The task, a sign for each set of points, and the reason for the first that fails."""
        if not (asked.text or asked.check):
            return ""
        run = _run_of_the_file(lesson, answer) or run_as_it_stands(answer)
        checks = run.checks if run and run.check in (None, asked.check) else ()
        rows = "".join(
            f'<li data-holds="{holds}">{SIGNS[holds]} {escape(name)}</li>'
            for name, holds, _ in checks
        )
        html = f'<div class="lc-goal">{paragraphs(asked.text)}<ul>{rows}</ul></div>'
        for verdict, more in (False, WHERE_TO_LOOK), (None, f"{CANNOT_TELL} {WHERE_TO_LOOK}"):
            for name, holds, words in checks:
                if holds is verdict:
                    return f"{html}<p><b>{escape(name)}.</b> {escape(words)}</p>{paragraphs(more)}"
        return html + (paragraphs("**Goal reached.**") if checks else "")

    def handed_in(self, asked: CodeExercise, lesson: Lesson, answer: Answer) -> str:
        if not self.is_given(answer):
            return paragraphs(asked.text) + UNANSWERED
        listing, run = self.as_given(answer), run_as_it_stands(answer)
        if not run or run.check not in (None, asked.check):
            return f"{listing}<p><i>This code has not been run as it stands.</i></p>"
        if run.mistake:
            return f"{listing}<p>✗ {escape(run.mistake)}</p>"
        rows = "".join(
            f"<li>{SIGNS[holds]} {escape(scene if holds else f'{scene}: {words}')}</li>"
            for scene, holds, words in run.checks
        )
        verdict = "<p><b>Goal reached.</b></p>" if run.passes else ""
        return f'{listing}<div class="lc-goal"><ul>{rows}</ul></div>{verdict}'

    def as_given(self, answer: Answer) -> str:
        code = answer.get(CODE) or Words()
        return f"{paragraphs(code.asked or '')}<pre><code>{escape(code.text)}</code></pre>"

    def summary(self, asked: CodeExercise, mark: CodeMark) -> tuple[str, str]:
        if not mark.text:
            return "", NOT_ANSWERED
        report = mark.report or NOT_RUN
        return "", report if mark.passes is None else with_verdict(report, mark.passes)

    def cells(self, mark: CodeMark) -> list[Cell]:
        return [
            ("code", mark.text),
            ("the student's own run reported", mark.report),
            ("code passed, by the student's own run", mark.passes),
        ]

    def results(
        self, asked: CodeExercise, lesson: Lesson, marks: list[tuple[str, CodeMark]]
    ) -> ClassAnswers:
        given = sorted(((name, m) for name, m in marks if m.text), key=lambda each: each[1].text)
        summary = f"{len(given)} of {counted(len(marks), 'student')} answered."
        if asked.check:
            passed = sum(bool(mark.passes) for _, mark in given)
            summary += f" By the students' own runs, {passed} passed every check."
        return {
            "summary": summary,
            "isCode": True,
            "entries": [
                {
                    "name": name,
                    "text": m.text,
                    "note": f"The student's own run: {m.report or NOT_RUN}",
                }
                for name, m in given
            ],
        }
