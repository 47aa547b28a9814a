"""What `linclass FILE` and `linclass publish OUT FILE` open in every new tab."""

from ..scene.value import Value
from ..topics.course import Course
from ..topics.moment import Moment


class Start(Value):
    moment: Moment
    notice: str = ""
    course: Course | None = None
