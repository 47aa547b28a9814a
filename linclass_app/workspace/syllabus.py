"""Which course a tab follows, which lesson a name stands for, and where its answer is."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..courses.course import Course
from ..files.start import Start
from ..fitting.lazy import lazy
from ..navigation.site_map import PAGES, PageLesson
from ..writing.answers import Answer
from ..writing.course_answers import CourseAnswers
from ..writing.documents import Documents
from ..writing.drafts import Draft, draft_prefix, read_draft


@dataclass(frozen=True)
class Syllabus:
    """The lessons that a tab can open: a course's, and the built-in ones.

    The course is the draft with the id ``draft``, or else the one that the host was started on.
    """

    start: Start | None
    draft: str | None
    documents: Documents

    @property
    def edition(self) -> str:
        return self.start.edition if self.start else ""

    @lazy
    def open_draft(self) -> Draft | None:
        items = self.documents.under(draft_prefix(self.draft)) if self.draft else ()
        return read_draft(items) if items else None

    @property
    def course(self) -> Course | None:
        if self.open_draft:
            return self.open_draft.course
        return self.start.course if self.start else None

    @property
    def course_lessons(self) -> Mapping[str, PageLesson]:
        return self.course.page_lessons if self.course else {}

    @property
    def is_course_only(self) -> bool:
        """Whether the built-in lessons and the editor are hidden. A draft hides neither."""
        return bool(self.start and self.start.is_course_only and not self.open_draft)

    def lesson_at(self, page: str, slug: str) -> PageLesson:
        """The course's lesson of that name, or else the page's."""
        page_lessons, lesson, key = self.course_lessons, PAGES[page].lesson(slug), f"{page}/{slug}"
        if self.course and key not in page_lessons:
            key = self.course.former_keys.get(key, f"{page}/{lesson.slug}")
        return page_lessons.get(key, PageLesson(page, lesson))

    def first_lesson(self, page: str) -> PageLesson:
        own = self.course_lessons.values() if self.is_course_only else ()
        return next((each for each in own if each.page == page), self.lesson_at(page, ""))

    @lazy
    def answers(self) -> CourseAnswers:
        """The answers to the course; or, with none, to the built-in lessons."""
        return CourseAnswers(self.course, self.documents)

    def answer_to(self, page_lesson: PageLesson) -> Answer:
        is_the_courses = self.course_lessons.get(page_lesson.key) is page_lesson
        answers = self.answers if is_the_courses else CourseAnswers(None, self.documents)
        return answers.to(page_lesson.key)
