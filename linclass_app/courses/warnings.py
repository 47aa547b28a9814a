"""What an author should mend in a course that opens all the same."""

from ..lessons.exercises import OF_THE_POINTS
from ..lessons.impossible_goals import obstacle
from ..navigation.site_map import PAGES
from .course import Course


def course_warnings(course: Course) -> list[str]:
    """A sentence on each goal that cannot be met, empty question, and name that is taken."""
    warnings = []
    for number, (written, key) in enumerate(
        zip(course.lessons, course.page_lessons, strict=True), 1
    ):
        page, lesson = written.page_lesson
        if key != written.page_lesson.key and lesson.asks:
            warnings.append(
                f"Lesson {number}, name: an earlier lesson is called “{lesson.slug}” too, so their "
                "answers are told apart only by their order. Give it a name of its own."
            )
        for name, exercise in (("question", lesson.question), ("number", lesson.number)):
            # The lesson's own words may ask the question.
            if exercise and not exercise.text.strip() and "?" not in lesson.text + lesson.task:
                warnings.append(f"Lesson {number}, {name}: it has no text, and counts for a mark.")
        if not lesson.goal:
            continue
        why = obstacle(lesson.goal, lesson.scene(), lesson.scene())
        of_the_points = (each for each in lesson.goal.conditions if each.measure in OF_THE_POINTS)
        if PAGES[page].fixed_points and not all(each.holds_at(0) for each in of_the_points):
            why = f", since the points of the page {page} cannot be changed"
        if why:
            warnings.append(f"Lesson {number}, goal: it cannot be met{why}.")
    return warnings
