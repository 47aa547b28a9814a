"""A classifier that the student writes. Marking repeats what the student's own run reported."""

from html import escape

from pydantic import Field

from ..lessons.code_checks import code_outcomes, code_status
from ..lessons.exercises import CodeExercise
from ..lessons.lesson import Lesson
from ..methods.catalogue import BUILT_IN
from ..methods.method import UserCode
from ..prose.markdown import paragraphs
from ..scene import Scene
from ..usercode.site_code import code_for
from ..words import counted
from ..writing.answers import Answer, Part, Slot
from .kind import NOT_ANSWERED, UNANSWERED, Cell, ClassAnswers, Kind, with_verdict
from .words import Words, WordsMark, text_mark

NOT_RUN = "not run as it stands"
CHECKED_OTHERWISE = "has another check since its code was run, so that run's verdict is left out."


class Run(Part):
    """What came of running ``source`` against ``check``.

    ``checks`` has a scene's name, whether the code passed on it, and the reason.
    """

    source: str
    check: str | None = None
    mistake: str = ""
    checks: tuple[tuple[str, bool, str], ...] = Field(default=(), max_length=20)

    @property
    def passes(self) -> bool | None:
        """None if the code ran, and there was no check."""
        if self.mistake or self.checks:
            return not self.mistake and all(holds for _, holds, _ in self.checks)
        return None

    @property
    def report(self) -> str:
        if self.mistake or not self.checks:
            return "has a mistake" if self.mistake else "runs"
        passed = sum(holds for _, holds, _ in self.checks)
        return f"passes {passed} of {counted(len(self.checks), 'check')}"


class CodeMark(WordsMark):
    """``report`` and ``passes`` are those of the student's own run."""

    report: str = ""
    passes: bool | None = None


CODE, RUN = Slot("code", Words), Slot("run", Run)


def parts_of(code: UserCode, lesson: Lesson) -> tuple[Words, Run]:
    """Code that has been run, as the parts of an answer."""
    asked = lesson.code or CodeExercise()
    outcomes = code_outcomes(asked, BUILT_IN.with_code(code))
    checks = tuple((each.scene, each.holds, each.words) for each in outcomes)
    run = Run(
        lesson=lesson.title,
        source=code.source,
        check=asked.check,
        mistake=code.mistake,
        checks=checks,
    )
    return Words(lesson=lesson.title, asked=asked.text, text=code.source), run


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

    def status(self, asked: CodeExercise, lesson: Lesson, answer: Answer, scene: Scene) -> str:
        if not (asked.text or asked.check):
            return ""
        code = code_for(answer.prefix)
        return code_status(asked, BUILT_IN.with_code(code) if code else BUILT_IN)

    def handed_in(self, asked: CodeExercise, lesson: Lesson, answer: Answer) -> str:
        if not self.is_given(answer):
            return paragraphs(asked.text) + UNANSWERED
        listing, run = self.as_given(answer), run_as_it_stands(answer)
        if not run or run.check not in (None, asked.check):
            return f"{listing}<p><i>This code has not been run as it stands.</i></p>"
        if run.mistake:
            return f"{listing}<p>✗ {escape(run.mistake)}</p>"
        rows = "".join(
            f"<li>✓ {escape(scene)}</li>" if holds else f"<li>✗ {escape(f'{scene}: {words}')}</li>"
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
