"""A line that the student places before the fit is shown. Only the first such line counts."""

from statistics import median

from ..figures.markup import note
from ..lessons.exercises import Prediction
from ..lessons.goals import compared_with_the_fit, prediction_verdict
from ..lessons.lesson import Lesson
from ..prose.markdown import paragraphs
from ..scene import Scene
from ..scene.value import Position
from ..words import counted
from ..writing.answers import Answer, Attempt, Slot
from .charts import lines_board
from .kind import CHANGED, NOT_ANSWERED, UNANSWERED, Cell, ClassAnswers, Kind, Mark, Parts

# The scene in which the fit was first revealed.
PREDICTION = Slot("prediction", Attempt)
NO_LINE = "The fit was revealed before a line was placed."
HOW = "Place your line by its two handles, before you reveal the fit."
LONG_VERDICT = "Your line misclassifies 10 points, and the fit misclassifies 10."

Line = tuple[Position, Position]


class PredictionMark(Mark):
    """A line, the lesson's points that it misclassifies, and its angle to a straight fit."""

    line: Line | None = None
    errors: int | None = None
    degrees: float | None = None


def _placed_line(scene: Scene, start: Scene) -> Line | None:
    """None while the line lies where the lesson put it."""
    guess = scene.settings.predicting.guess
    is_placed = guess and guess[0] != guess[1] and guess != start.settings.predicting.guess
    return guess if is_placed else None


def _line_of(attempt: Attempt, lesson: Lesson) -> Line | None:
    return _placed_line(attempt.scene.scene, attempt.start.scene if attempt.start else lesson.start)


class PredictionKind(Kind[Prediction, PredictionMark]):
    name, heading = "predict", "Prediction"
    slots, mark_type = (PREDICTION,), PredictionMark

    def is_given(self, answer: Answer) -> bool:
        if not (stored := answer.get(PREDICTION)):
            return False
        return not stored.start or bool(_placed_line(stored.scene.scene, stored.start.scene))

    def is_done(self, lesson: Lesson, answer: Answer) -> bool:
        return bool(self.attempt(lesson, answer))

    def attempt(self, lesson: Lesson, answer: Answer) -> Attempt | None:
        stored = answer.get(PREDICTION)
        return stored if lesson.predict and stored and stored.began_as(lesson) else None

    def judge(self, asked: Prediction, lesson: Lesson, answer: Answer) -> PredictionMark:
        if not (attempt := self.attempt(lesson, answer)):
            return PredictionMark(flag=CHANGED if self.is_given(answer) else "")
        if not (line := _line_of(attempt, lesson)):
            return PredictionMark()
        errors, degrees = compared_with_the_fit(lesson.start.with_settings(guess=line))
        return PredictionMark(line=line, errors=errors, degrees=degrees)

    def kept(
        self, asked: Prediction, lesson: Lesson, answer: Answer, was: Scene, now: Attempt
    ) -> Parts:
        scene = now.scene.scene
        is_revealed = was.settings.predicting.fit_hidden > scene.settings.predicting.fit_hidden
        if not (is_revealed and lesson.is_about(scene.points)) or self.attempt(lesson, answer):
            return {}
        return {PREDICTION: self.attempt(lesson, answer.before_clearing) or now}

    def status(self, asked: Prediction, lesson: Lesson, answer: Answer, scene: Scene) -> str:
        if scene.settings.predicting.fit_hidden:
            return self.sample(asked, is_revealed=False)
        if not (line := _placed_line(scene, lesson.start)):
            verdict = NO_LINE
        elif scene.points != lesson.points and line == self.judge(asked, lesson, answer).line:
            # As in the hand-in, whatever was done to the points since.
            verdict = prediction_verdict(lesson.start.with_settings(guess=line))
            verdict = verdict and f"On the lesson's own points: {verdict}"
        else:
            verdict = prediction_verdict(scene)
        return _predicted(f"{verdict} {asked.explanation}")

    def sample(self, asked: Prediction, is_revealed: bool) -> str:
        if is_revealed:
            return _predicted(f"{LONG_VERDICT} {asked.explanation}")
        how = "" if asked.text == Prediction().text else note(HOW)
        return f'<div class="lc-predict">{paragraphs(asked.text)}{how}</div>'

    def reminder(self, asked: Prediction, lesson: Lesson, answer: Answer, scene: Scene) -> str:
        attempt, now = self.attempt(lesson, answer), scene.settings.predicting
        if not attempt or attempt.scene.scene.settings.predicting == now:
            return ""
        if _line_of(attempt, lesson):
            return "You have seen the fit, so your first line is the one that you hand in."
        return "You have seen the fit, so a line that you place now is not handed in."

    def handed_in(self, asked: Prediction, lesson: Lesson, answer: Answer) -> str:
        if line := self.judge(asked, lesson, answer).line:
            verdict = prediction_verdict(lesson.start.with_settings(guess=line))
            return paragraphs(asked.text) + _predicted(f"{verdict} {asked.explanation}")
        is_revealed = self.attempt(lesson, answer)
        return paragraphs(asked.text) + (f"<p><i>{NO_LINE}</i></p>" if is_revealed else UNANSWERED)

    def as_given(self, answer: Answer) -> str:
        stored = answer.get(PREDICTION)
        assert stored
        asked = stored.predict.text if stored.predict else ""
        return paragraphs(asked) + _predicted(prediction_verdict(stored.scene.scene))

    def summary(self, asked: Prediction, mark: PredictionMark) -> tuple[str, str]:
        return "", "made" if mark.line else NOT_ANSWERED

    def cells(self, mark: PredictionMark) -> list[Cell]:
        degrees = None if mark.degrees is None else round(mark.degrees, 1)
        return [("line's errors", mark.errors), ("line's degrees from the fit", degrees)]

    def results(
        self, asked: Prediction, lesson: Lesson, marks: list[tuple[str, PredictionMark]]
    ) -> ClassAnswers:
        lines = [mark.line for _, mark in marks if mark.line]
        summary = f"Lines of {len(lines)} of {counted(len(marks), 'student')}."
        if angles := [mark.degrees for _, mark in marks if mark.degrees is not None]:
            standardised = "" if lesson.start.view.equal_scale else ", in standardised coordinates"
            summary += f" The median angle to the fit is {median(angles):.0f}°{standardised}."

        def words(mark: PredictionMark) -> str:
            angle = "" if mark.degrees is None else f"{mark.degrees:.0f}° off, "
            return angle + counted(mark.errors or 0, "error")

        return {
            "summary": summary,
            "chart": lines_board(lesson.start, lines),
            "entries": [{"name": name, "text": words(mark)} for name, mark in marks if mark.line],
        }


def _predicted(words: str) -> str:
    return f'<div class="lc-predicted">{paragraphs(words)}</div>'
