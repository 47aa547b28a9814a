"""Which lessons of the site that is being replaced would lose their students' answers."""

import json
from contextlib import suppress
from pathlib import Path

from ...courses.course import Course
from ...writing.course_answers import CourseAnswers, answers_prefix
from ...writing.documents import Documents


def lessons_losing_answers(site: Path, course: Course | None) -> list[str]:
    """Their titles. A site's first pictures say under which key each lesson keeps its answers."""
    titles: dict[str, str] = {}
    for path in sorted(site.glob("assets/*/first/*/*.json")):
        with suppress(ValueError, LookupError, TypeError):
            card = json.loads(path.read_bytes())["lesson"]
            if card["asks"] and not card["answer"]["prefix"].startswith(answers_prefix("")):
                titles[card["answer"]["prefix"]] = card["answer"]["lesson"]
    answered = {f"{prefix}words": {"lesson": title} for prefix, title in titles.items()}
    answers = CourseAnswers(course, Documents().with_values(answered))
    kept = {answers.to(key).prefix for key in answers.lessons}
    return [title for prefix, title in titles.items() if prefix not in kept]
