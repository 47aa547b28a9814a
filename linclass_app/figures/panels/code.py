"""The tab with the user's code. The browser holds the text, and this says what came of it."""

from ...fitting.fits import Failure
from ...methods.catalogue import catalogue
from ..blocks import Block, CodeReport
from ..context import Context
from ..layout import Panel


def code_tab(context: Context) -> list[Block]:
    lead = context.fits[0].method if context.fits else None
    return [
        {
            "kind": "code",
            "name": "",
            "lead": lead.name if lead else "",
            "report": _report(context),
        }
    ]


def _report(context: Context) -> CodeReport | None:
    if not (code := catalogue().code) or code.is_the_lecturers:
        return None
    pairs = zip(context.scene.models, context.results, strict=True)
    results = [result for model, result in pairs if model.entry in code.methods]
    failure = next((each for each in results if isinstance(each, Failure)), None)
    return {
        "source": code.source,
        "filename": code.filename,
        "lesson": code.lesson,
        "leads": bool(context.fits) and context.lead.method in code.methods,
        "error": failure.reason if failure else code.error,
        "line": failure.line if failure else code.line,
        "printed": code.printed + "".join(each.printed for each in results),
    }


PANEL = Panel("code", "Code", code_tab, follows_player=True)
