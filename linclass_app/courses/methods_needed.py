"""The lecturer's own methods that a course names."""

from ..methods.method import FIRST_OF_USER, USER_PREFIX, Catalogue
from .course import CODE_PAGE, Course


def own_methods(course: Course) -> dict[str, int]:
    """Their slugs, each with the first lesson that needs it. Code lessons show the student's."""
    found: dict[str, int] = {}
    for number, (page, lesson) in enumerate(course.page_lessons.values(), 1):
        slugs = [each.method for each in lesson.goal.conditions] if lesson.goal else []
        if page != CODE_PAGE:
            slugs += [*(model.method for model in lesson.models), *lesson.start.chosen]
        found = {slug: number for slug in slugs if slug.startswith(USER_PREFIX)} | found
    return found


def missing_method(course: Course, methods: Catalogue) -> str:
    """A sentence on the first method that the course names and the catalogue lacks, if any."""
    code = methods.code
    for slug, number in sorted(own_methods(course).items(), key=lambda item: item[1]):
        if slug in methods or (slug == FIRST_OF_USER and code and code.methods):
            continue
        name = slug.removeprefix(USER_PREFIX)
        needs = f"Lesson {number} of the course needs your own method{name and f' “{name}”'}"
        if not code:
            return f"{needs}. Name the Python file that has it, after the course."
        names = ", ".join(f"“{each.slug.removeprefix(USER_PREFIX)}”" for each in code.methods)
        return f"{needs}. {code.error or f'{code.filename} has only {names}.'}"
    return ""
