"""Questions from browsers, answered from the sessions that this process holds."""

from typing import Annotated, Literal
from weakref import WeakValueDictionary

from pydantic import Field, TypeAdapter

from ..figures.picture import encode
from ..scene.value import reason
from ..topics.moment import Moment
from ..work.questions import Answer, EngineQuestion, Question
from ..work.session import Session
from ..work.work import Work
from .standalone import standalone_page

MAX_MESSAGE_BYTES = 8_000_000

# Streamlit owns the sessions. An id is a secret that only its own tab is told.
SESSIONS: WeakValueDictionary[str, Session] = WeakValueDictionary()


class AskFigure(Question):
    ask: Literal["figure"]

    def about(self, moment: Moment, work: Work) -> Answer:
        return {"text": standalone_page(moment)}


_question: TypeAdapter[Question] = TypeAdapter(
    Annotated[EngineQuestion | AskFigure, Field(discriminator="ask")]
)


def answer(message: str | bytes) -> bytes:
    try:
        question = _question.validate_json(message)
        if (session := SESSIONS.get(question.session)) is None:
            raise ValueError("the server does not know this tab yet")
        return encode(question.answer(session))
    except ValueError as error:
        return encode({"error": reason(error)})
