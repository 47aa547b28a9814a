"""Which stored answer belongs to which lesson of a course."""

from collections.abc import Mapping
from urllib.parse import quote

from ..courses.course import Course
from ..courses.names import former_slug
from ..fitting.lazy import lazy
from ..navigation.site_map import BUILT_IN, PageLesson
from .answers import Answer
from .documents import Documents


def answers_prefix(course_id: str) -> str:
    """The start of the keys of a course's answers. The built-in lessons have the empty id."""
    return f"answer/{quote(course_id, safe='')}/"


class CourseAnswers:
    """One person's answers to a course; or, with no course, to the built-in lessons."""

    def __init__(self, course: Course | None, documents: Documents) -> None:
        self.course = course if course and course.lessons else None
        self.identity = self.course.identity if self.course else ""
        self.lessons: Mapping[str, PageLesson] = (
            self.course.page_lessons if self.course else BUILT_IN
        )
        self.documents, self.prefix = documents, answers_prefix(self.identity)

    def to(self, key: str) -> Answer:
        """The answer to the lesson ``page/name``, wherever it was stored."""
        stored = self._stored_keys.get(key, key) if self.course else key
        return Answer(self.documents, f"{self.prefix}{stored}/")

    @property
    def unclaimed(self) -> list[str]:
        """The keys of the answers whose lessons have gone."""
        claimed = {*self.lessons, *self._stored_keys.values()}
        return [key for key in self._parts if key not in claimed]

    def title_of(self, key: str) -> str:
        """The title that the lesson had when it was answered, if that was stored."""
        for name in self._parts[key]:
            match self.documents.value(name):
                case {"lesson": str(title)} if title:
                    return title
        return ""

    @lazy
    def _parts(self) -> dict[str, list[str]]:
        """The documents' keys, by the lesson that they are stored under."""
        found: dict[str, list[str]] = {}
        for name in sorted(name for name in self.documents.texts if name.startswith(self.prefix)):
            found.setdefault(name.removeprefix(self.prefix).rpartition("/")[0], []).append(name)
        return found

    @lazy
    def _stored_keys(self) -> dict[str, str]:
        """For each lesson whose answer lies under another key than its own, that key."""
        found: dict[str, str] = {}
        spare = [key for key in self._parts if key not in self.lessons]
        for key in self.lessons if self.course else ():
            if key not in self._parts and (
                then := next((k for k in spare if self._was(key, k)), "")
            ):
                found[key] = spare.pop(spare.index(then))
        return found

    def _was(self, key: str, then: str) -> bool:
        """Whether the lesson once had that key: on another page, or by its position."""
        assert self.course
        lesson, slug = self.lessons[key].lesson, then.partition("/")[2]
        if slug == lesson.slug:
            return True
        if not (stem := former_slug(lesson.title, lesson.slug)) or not slug.startswith(stem):
            return False
        title = self.title_of(then)
        if any(title == each.lesson.title for each in self.lessons.values()):
            return title == lesson.title
        return not title and self.course.former_keys.get(then) == key
