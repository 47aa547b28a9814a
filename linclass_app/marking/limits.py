"""Which of a class's files are read. The command and the browser both unpack zips by these."""

from ..files.hand_in import ELEMENT_ID
from ..files.limits import MAX_BYTES
from ..scene.value import Value


class Limits(Value):
    """Each zip has an allowance of its own, so that no student's file can use up another's."""

    # Regular expressions, in any case: two for a path, and one for a file's first characters.
    ignored: str = r"(^|/)(__MACOSX/|\.[^/.]|(Thumbs\.db|desktop\.ini)$)"
    readFirst: str = r"\.(m?html?|mht|zip)\b"
    webPage: str = r"^\s*(<|From:|MIME-Version:)"
    dataId: str = ELEMENT_ID
    fileBytes: int = MAX_BYTES
    # The files that are read from a zip, and their bytes. A zip inside a zip has the second pair,
    # and shares it with any inside itself.
    outer: tuple[int, int] = 20_000, 2 * 2**30
    inner: tuple[int, int] = 500, 100 * 2**20
    # Nor does a zip give more than this many times its own size, beyond one file's worth.
    growth: int = 100
    depth: int = 3
    tooMuch: str = "It holds more than is read from one zip, so some of its files were not read."
    tooLarge: str = f"It is larger than the limit of {MAX_BYTES >> 20} MB."
    tooDeep: str = "It is a zip inside three others."
    unreadable: str = "It cannot be read: it is damaged, locked, or packed in an unusual way."
    notHandIn: str = "It is not a file that Hand in made."


LIMITS = Limits()
