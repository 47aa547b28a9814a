"""The message that keeps the engine in step with a tab, and the replies. See also requests.py.

web/protocol.d.ts is generated from these types: see tools/protocol.py.
"""

from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema, field_validator
from typing_extensions import TypedDict

from ..controls import Widget
from ..exercises.code import Run
from ..exercises.words import Words
from ..figures.picture import USUAL_ASPECT, Picture
from ..navigation.site_map import PAGES
from ..palette import Palette
from ..scene.value import UnknownName, Value
from ..views.card import Card
from ..views.outline import LessonGroup

Aspect = Annotated[float, Field(ge=0.05, le=20)]
SceneJson = Annotated[dict[str, Any], WithJsonSchema({"tsType": "Scene"})]


class Opening(Value):
    """Starts a session: on the records that the browser kept, or else afresh on ``page``."""

    page: str
    root: str = ""
    records: dict[str, str] = Field(default_factory=dict)

    @field_validator("page")
    @classmethod
    def _exists(cls, page: str) -> str:
        if page not in PAGES:
            raise UnknownName.among(PAGES, "page", page)
        return page


class Sync(Value):
    """What the engine lacks: documents that changed, then the log's entries from ``first`` on."""

    ask: Literal["sync"]
    # A secret that the tab makes up.
    session: str = Field(min_length=16, max_length=64)
    open: Opening | None = None
    documents: dict[str, Any] = Field(default_factory=dict)
    # Whether more documents follow. The reply is then empty.
    more: bool = False
    first: int = 1
    # They are checked one by one, so that a bad one holds up no other.
    entries: list[Any] = Field(default_factory=list)
    # The roots of the records that the browser holds, with a space between them.
    has: str = ""
    aspect: Aspect = USUAL_ASPECT


class Update(TypedDict):
    """The reply to a Sync."""

    acknowledged: int  # the number of the last entry that was applied
    roots: list[str]  # the workspace's record, with its history and without
    records: dict[str, str]  # those that the browser lacks
    written: dict[str, Any]  # the documents that the entries changed
    touched: bool
    draft: str  # the id of the open draft of a course
    hosted: str  # the id of the course that the host was started on
    page: str
    pageTitle: str
    courseOnly: bool  # whether the built-in lessons and the editor are hidden
    lineage: str  # see workspace/snapshots.py
    scene: SceneJson  # without the points' columns
    chunks: list[str]  # the records that hold those columns
    canUndo: bool
    canRedo: bool
    notice: str
    noticeIsNews: bool  # and not a failure
    tools: tuple[str, ...]
    fixedPoints: bool
    hasPlayer: bool
    controls: list[Widget]
    lesson: Card
    macros: list[str]
    palette: Palette
    picture: Picture


class Outline(TypedDict):
    groups: list[LessonGroup]
    handedIn: list[str]  # the page of each lesson in the hand-in
    title: str | None  # of the course
    answers: str  # the prefix of its answers' keys


class CodeAnswer(TypedDict):
    prefix: str
    code: Words
    run: Run


class HandInData(TypedDict):
    element: str
    name: str
    fileName: str


class EarlierPicture(TypedDict):
    heading: str
    scene: SceneJson
    picture: Picture


class HandIn(TypedDict):
    title: str
    html: str
    summary: list[tuple[str, str, str]]  # its rows of the table
    wordsOnly: bool
    scene: SceneJson
    picture: Picture
    earlier: list[EarlierPicture]  # of other exercises that a scene answers
    link: str | None
    file: str | None  # the scene, if it is too large for a link
