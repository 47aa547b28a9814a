"""What the lesson card says."""

from typing import Any

from ..topics.site_map import PAGES
from .work import Work


def lesson_card(work: Work) -> dict[str, Any]:
    now, page = work.now, PAGES[work.page]
    lesson = page.lesson(now.lesson)
    return {
        "slugs": [each.slug for each in page.lessons],
        "index": page.lessons.index(lesson),
        "title": lesson.title,
        "text": lesson.words(now.scene),
        "task": lesson.task,
        "otherPoints": not lesson.is_about(now.scene.points),
        "myPoints": work.my_points is not None,
    }
