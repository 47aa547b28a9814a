"""What a browser can ask of a session without changing any work: a picture, a readout, a file."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from linclass_core.validation import Refusal

from ..courses.course import Course
from ..exercises.code import parts_of
from ..figures.blocks import Block
from ..figures.picture import SLICE, USUAL_ASPECT, Effort, Picture, blocks_at_step
from ..figures.readout import readout
from ..files.courses import course_file
from ..files.experiment import results_csv, results_of, results_script
from ..files.hand_in import LATEST, MAX_NAME_LENGTH, data_element, file_name
from ..files.panel_csv import chart_table, panel_csv
from ..files.points_csv import points_as_csv
from ..files.scenes import link, scene_file
from ..files.script import python_script
from ..fitting.fit import Fit
from ..fitting.fits import fit_scene
from ..methods.catalogue import catalogue
from ..navigation.page_scene import PageScene
from ..navigation.site_map import PAGES
from ..prose.markdown import paragraphs, phrase
from ..scene.choices import ControlEdit
from ..scene.edits import PointEdit
from ..scene.value import Position, Value
from ..views.embed import Embed, embed_code
from ..views.hand_in import answers_html, hand_in_of, handed_in, summary_rows
from ..views.hand_in_picture import earlier_scenes, picture_to_show, scene_to_show
from ..views.lesson_picture import picture_of, with_tips
from ..views.outline import (
    Captured,
    EditableCourse,
    PageTile,
    captured,
    editable,
    outline,
    overview,
)
from ..views.qr import QrCode, qr_code
from ..views.review import Review, review
from ..workspace.edits import Drag, Entry
from ..workspace.workspace import Workspace
from ..writing.drafts import course_documents
from .messages import Aspect, CodeAnswer, HandIn, HandInData, Outline
from .session import Session

MAX_ENTRIES = 500

Reply = Mapping[Any, object]


class Request(Value, ABC):
    """A question about the work with waiting ``entries`` and a gesture's ``proposal`` applied.

    The return type of ``about`` is the type of the reply in the browser too.
    """

    session: str
    first: int = 1
    entries: list[Entry] = Field(default=[], max_length=MAX_ENTRIES)
    proposal: Annotated[PointEdit | Drag | ControlEdit, Field(discriminator="op")] | None = None

    def answer(self, session: Session) -> Reply:
        workspace = session.ahead(self.first, self.entries)
        page_scene = (
            workspace.now.but(scene=self.proposal.apply(workspace.now.scene))
            if self.proposal
            else workspace.now
        )
        return self.about(page_scene, workspace)

    @abstractmethod
    def about(self, page_scene: PageScene, workspace: Workspace) -> Reply: ...


class AskPicture(Request):
    ask: Literal["picture"]
    aspect: Aspect = USUAL_ASPECT
    live: bool = False
    panel: bool = True

    def about(
        self, page_scene: PageScene, workspace: Workspace
    ) -> dict[Literal["picture"], Picture]:
        effort = Effort(0 if self.live else SLICE, self.panel)
        return {"picture": picture_of(workspace, page_scene.scene, self.aspect, effort)}


class AskStep(Request):
    """``weights`` are those of one of the player's frames."""

    ask: Literal["step"]
    weights: list[list[float]] = Field(max_length=10)
    aspect: Aspect = USUAL_ASPECT

    def about(
        self, page_scene: PageScene, workspace: Workspace
    ) -> dict[Literal["blocks"], list[Block] | None]:
        scene, weights = page_scene.scene, np.array(self.weights)
        lead = fit_scene(scene, scene.training_points)[0]
        fitted = lead.weights if isinstance(lead, Fit) else None
        if fitted is None or fitted.shape != weights.shape:
            raise Refusal("the step belongs to another fit")
        return {
            "blocks": with_tips(
                blocks_at_step(scene, PAGES[page_scene.page].layout, self.aspect, weights)
            )
        }


class AskReadout(Request):
    ask: Literal["readout"]
    at: Position
    board: int = Field(default=0, ge=0)

    def about(self, page_scene: PageScene, workspace: Workspace) -> dict[Literal["readout"], str]:
        if PAGES[page_scene.page].layout.is_plain:
            return {"readout": ""}
        return {"readout": readout(page_scene.scene, self.at, self.board)}


class AskChartTable(Request):
    """``block`` is the chart's position in the open panel."""

    ask: Literal["chart-table"]
    block: int = Field(ge=0)

    def about(self, page_scene: PageScene, workspace: Workspace) -> dict[Literal["html"], str]:
        picture = picture_of(workspace, page_scene.scene, USUAL_ASPECT, Effort())
        if self.block >= len(blocks := picture["blocks"] or []):
            raise Refusal("the panel has changed")
        return {"html": chart_table(blocks[self.block])}


class AskEmbed(Request):
    ask: Literal["embed"]
    address: str = Field(max_length=1000)
    panel: bool = False

    def about(self, page_scene: PageScene, workspace: Workspace) -> Embed:
        return embed_code(workspace, self.address, self.panel)


class AskLink(Request):
    ask: Literal["link"]
    address: str = Field(max_length=2000)

    def about(
        self, page_scene: PageScene, workspace: Workspace
    ) -> dict[Literal["link"], str | None]:
        return {"link": link(page_scene, self.address)}


class AskQr(Request):
    ask: Literal["qr"]
    address: str = Field(max_length=1000)

    def about(self, page_scene: PageScene, workspace: Workspace) -> QrCode:
        return qr_code(workspace, self.address)


def _course_file(workspace: Workspace) -> str:
    return (
        workspace.syllabus.open_draft.as_file()
        if workspace.syllabus.open_draft
        else course_file(workspace.syllabus.course or Course())
    )


FILES: dict[str, Callable[[PageScene, Workspace], str]] = {
    "scene.json": lambda page_scene, _: scene_file(page_scene).decode(),
    "points.csv": lambda page_scene, _: points_as_csv(page_scene.scene.points).decode(),
    "fit.py": lambda page_scene, _: python_script(page_scene.scene),
    "panel.csv": lambda page_scene, _: panel_csv(page_scene.scene, PAGES[page_scene.page].layout),
    "experiment.csv": lambda page_scene, _: results_csv(results_of(page_scene.scene)),
    "experiment.py": lambda page_scene, _: results_script(results_of(page_scene.scene)),
    "course.toml": lambda _, workspace: _course_file(workspace),
}


class AskFile(Request):
    ask: Literal["file"]
    name: Literal[tuple(FILES)]  # type: ignore[valid-type]

    def about(self, page_scene: PageScene, workspace: Workspace) -> dict[Literal["text"], str]:
        return {"text": FILES[self.name](page_scene, workspace)}


class AskCheck(Request):
    """Whether an edit would be made, so that a dialog can stay open to say why not."""

    ask: Literal["check"]
    edit: dict[str, Any]

    def about(self, page_scene: PageScene, workspace: Workspace) -> Reply:
        Entry(edit=self.edit).apply(workspace)
        return {}


class AskOverview(Request):
    ask: Literal["overview"]

    def about(
        self, page_scene: PageScene, workspace: Workspace
    ) -> dict[Literal["pages"], list[PageTile]]:
        return {"pages": overview()}


class AskOutline(Request):
    ask: Literal["outline"]

    def about(self, page_scene: PageScene, workspace: Workspace) -> Outline:
        course = workspace.syllabus.course if workspace.syllabus.course_lessons else None
        return {
            "groups": outline(workspace),
            "handedIn": [page_lesson.page for page_lesson, _ in handed_in(workspace)],
            "title": course.title if course else None,
            "answers": workspace.syllabus.answers.prefix,
        }


class AskCourse(Request):
    ask: Literal["course"]
    lesson: str = ""

    def about(self, page_scene: PageScene, workspace: Workspace) -> EditableCourse:
        return editable(workspace, self.lesson)


class AskReview(Request):
    ask: Literal["review"]

    def about(self, page_scene: PageScene, workspace: Workspace) -> Review:
        return review(workspace.syllabus.course or Course())


class AskHostedCourse(Request):
    """The documents that make a draft of the course that the host was started on."""

    ask: Literal["hosted-course"]

    def about(
        self, page_scene: PageScene, workspace: Workspace
    ) -> dict[Literal["documents"], dict[str, Any]]:
        if not (workspace.start and workspace.start.course):
            raise Refusal("there is no such course")
        return {
            "documents": course_documents(workspace.start.course)
            | {"edition": workspace.syllabus.edition}
        }


class AskCapture(Request):
    ask: Literal["capture"]
    replacing: str = ""

    def about(self, page_scene: PageScene, workspace: Workspace) -> Captured:
        return captured(workspace, self.replacing)


class AskFileAsAnswer(Request):
    """The app's open file and what came of it, as the parts of the open lesson's answer."""

    ask: Literal["file-as-answer"]

    def about(self, page_scene: PageScene, workspace: Workspace) -> CodeAnswer:
        if not (code := catalogue().code_for(workspace.answer.prefix)):
            raise Refusal("no code has been run in this lesson")
        text, run = parts_of(code, workspace.page_lesson.lesson)
        return {"prefix": workspace.answer.prefix, "code": text, "run": run}


class AskHandInData(Request):
    """``stamps`` has the run and the time of each answer's current version, by key."""

    ask: Literal["hand-in-data"]
    name: str = Field(max_length=MAX_NAME_LENGTH)
    time: int = Field(ge=0, le=LATEST)
    stamps: dict[str, tuple[str, int]] = Field(default={})

    def about(self, page_scene: PageScene, workspace: Workspace) -> HandInData:
        name = " ".join(self.name.split())
        if not any(map(str.isalnum, name)):
            raise Refusal("the file needs your name, so type it first")
        data = hand_in_of(workspace, name, self.time, self.stamps)
        return {"element": data_element(data), "name": name, "fileName": file_name(data)}


class AskHandIn(Request):
    """One lesson at a time, so that no request is long. ``address`` is that of its page."""

    ask: Literal["hand-in"]
    index: int = Field(ge=0)
    address: str = Field(max_length=2000)

    def about(self, page_scene: PageScene, workspace: Workspace) -> HandIn:
        if self.index >= len(lessons := handed_in(workspace)):
            raise Refusal("the course has changed")
        page_lesson, answer = lessons[self.index]
        left = scene_to_show(page_lesson, answer)
        address = link(left, self.address)
        picture, remark = picture_to_show(page_lesson, answer, left.scene)
        return {
            "title": phrase(page_lesson.lesson.title),
            "html": answers_html(page_lesson.lesson, answer) + paragraphs(remark),
            "summary": summary_rows(page_lesson.lesson, answer),
            "wordsOnly": page_lesson.lesson.words_only,
            "scene": left.scene.model_dump(),
            "picture": picture,
            "earlier": [
                {
                    "heading": heading,
                    "scene": scene.model_dump(),
                    "picture": picture_to_show(page_lesson, answer, scene)[0],
                }
                for heading, scene in earlier_scenes(page_lesson, answer).items()
            ],
            "link": address,
            "file": None if address else scene_file(left).decode(),
        }


EngineRequest = (AskPicture | AskReadout | AskLink | AskFile | AskCheck) | (
    AskStep
    | AskOutline
    | AskOverview
    | AskQr
    | AskEmbed
    | AskChartTable
    | AskCourse
    | AskReview
    | AskHostedCourse
    | AskCapture
    | AskHandIn
    | AskHandInData
    | AskFileAsAnswer
)
