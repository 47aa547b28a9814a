"""The requests of Class results. The browser holds the marks, so the engine keeps none."""

from base64 import b64encode
from typing import Annotated, Literal

from pydantic import Field

from ..marking.marks import Marked, Marker
from ..marking.register import Register
from ..marking.screens import Results, results
from ..marking.spreadsheet import marks_csv, marks_xlsx
from ..navigation.page_scene import PageScene
from ..scene.value import Value
from ..workspace.workspace import Workspace
from .requests import Request

MAX_BATCH = 50
MAX_FILES = 200_000


AllMarked = Annotated[list[Marked], Field(max_length=MAX_FILES, fail_fast=True)]


class SentFile(Value):
    name: str
    text: str


class AskMark(Request):
    ask: Literal["mark"]
    files: list[SentFile] = Field(max_length=MAX_BATCH)

    def about(
        self, page_scene: PageScene, workspace: Workspace
    ) -> dict[Literal["marked"], list[Marked]]:
        marker = Marker(workspace.syllabus.course)
        return {"marked": [marker.mark(file.text.encode(), file.name) for file in self.files]}


class AskResults(Request):
    ask: Literal["results"]
    marked: AllMarked

    def about(self, page_scene: PageScene, workspace: Workspace) -> Results:
        return results(Register.of(self.marked, workspace.syllabus.course))


class AskMarks(Request):
    """The reply is CSV, or a workbook in base64."""

    ask: Literal["marks"]
    marked: AllMarked
    form: Literal["csv", "xlsx"] = "csv"

    def about(self, page_scene: PageScene, workspace: Workspace) -> dict[Literal["text"], str]:
        register = Register.of(self.marked, workspace.syllabus.course)
        if self.form == "xlsx":
            return {"text": b64encode(marks_xlsx(register)).decode()}
        return {"text": marks_csv(register)}


ResultsRequest = AskMark | AskResults | AskMarks
