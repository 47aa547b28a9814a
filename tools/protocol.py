"""Writes the browser's side of the engine's messages: `python -m tools.protocol`.

A test fails when the files differ from what this would write.
"""

import json
from pathlib import Path
from typing import Any, get_args, get_type_hints

from pydantic import ConfigDict, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from linclass_app.exercises.choice import Chosen
from linclass_app.exercises.number import Entered
from linclass_app.exercises.words import Words
from linclass_app.figures.blocks import Block
from linclass_app.files.saved_work import Version
from linclass_app.hosts.publish.in_browser import AskRun
from linclass_app.hosts.server.engine import AskCodeVersion, AskFigure
from linclass_app.protocol.engine import Message
from linclass_app.protocol.importing import AskTable
from linclass_app.protocol.messages import Update
from linclass_app.protocol.requests import EngineRequest
from linclass_app.protocol.results import ResultsRequest
from linclass_app.scene import Scene
from linclass_app.workspace.edits import Edit

WEB = Path(__file__).parents[1] / "linclass_app" / "hosts" / "web"
HEADER = "// Generated from the engine's types by `python -m tools.protocol`. Do not edit.\n"
SIMPLE = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean"}

Schema = dict[str, Any]
HostRequest = AskFigure | AskCodeVersion | AskRun


class WithArrays(GenerateJsonSchema):
    def is_instance_schema(self, schema: Any) -> Schema:
        """NumPy's array is the one class in a message that pydantic does not know."""
        return {"type": "array", "items": {"type": "number"}}


def typescript(schema: Schema) -> str:
    """The type that a JSON schema describes."""
    match schema:
        case {"tsType": written}:
            return written
        case {"$ref": reference}:
            return reference.rpartition("/")[2]
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": options} | {"oneOf": options}:
            return " | ".join(map(typescript, options))
        case {"type": "array", "prefixItems": items}:
            types = [typescript(item) for item in items]
            return f"({types[0]})[]" if len(set(types)) == 1 else f"[{', '.join(types)}]"
        case {"type": "array"}:
            return f"({typescript(schema.get('items', {}))})[]"
        case {"type": "object", "properties": fields}:
            # An edit's op has a default in Python, but a message must name it.
            required = {"op", *schema.get("required", ())}
            lines = (
                f"  {name}{'' if name in required else '?'}: {typescript(field)};\n"
                for name, field in fields.items()
            )
            return f"{{\n{''.join(lines)}}}"
        case {"type": "object"}:
            values = schema.get("additionalProperties")
            keys = typescript({"type": "string"} | schema.get("propertyNames", {}))
            return f"Record<{keys}, {typescript(values) if isinstance(values, dict) else 'any'}>"
        case {"type": "null"}:
            return "null"
    return SIMPLE.get(schema.get("type", ""), "any")


def declarations() -> str:
    replies = {
        get_args(request.model_fields["ask"].annotation)[0]: get_type_hints(request.about)["return"]
        for request in get_args(EngineRequest | AskTable | ResultsRequest | HostRequest)
    }
    named = {"Edit": Edit, "Message": Message | HostRequest, "Block": Block}
    # What the browser itself stores of an answer.
    named |= {"StoredTries": Chosen | Entered, "StoredWords": Words}
    # One tuple of them all, so that they share their definitions.
    whole: Any = (*named.values(), *replies.values(), Update, Version, Scene)
    adapter = TypeAdapter(tuple[whole], config=ConfigDict(arbitrary_types_allowed=True))
    schema = adapter.json_schema(schema_generator=WithArrays)
    found = dict(zip([*named, *replies], schema["prefixItems"], strict=False))
    by_ask = {json.dumps(ask): found[ask] for ask in replies}
    types = schema["$defs"] | {name: found[name] for name in named}
    types["Replies"] = {"type": "object", "properties": by_ask, "required": by_ask}
    lines = [f"export type {name} = {typescript(schema)};\n" for name, schema in types.items()]
    return "".join([HEADER, *lines, "export const KEEPS_ROWS: ReadonlySet<string>;\n"])


def constants() -> str:
    keeping = (edit for edit in get_args(Edit) if edit.keeps_rows)
    ops = sorted(op for edit in keeping for op in get_args(edit.model_fields["op"].annotation))
    return f"{HEADER}export const KEEPS_ROWS = new Set({json.dumps(ops)});\n"


def files() -> dict[Path, str]:
    return {WEB / "protocol.d.ts": declarations(), WEB / "protocol.js": constants()}


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
