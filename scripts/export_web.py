"""Write the browser client's rule tables and message types from the Python models."""

import argparse
import json
import sys
import textwrap
from pathlib import Path
from types import ModuleType
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from yukon_shared.cards import CARDS
from yukon_shared.protocol import api, messages, requests
from yukon_shared.protocol.fields import PROTOCOL, CloseCode
from yukon_shared.variants import FITS, Variant
from yukon_shared.view import landing_places

WEB = Path(__file__).parent.parent / "client/yukon_client/web"
HEADER = "// Written by scripts/export_web.py from the Python models. Do not edit.\n"
SCALARS = {"integer": "number", "number": "number", "boolean": "boolean", "null": "null"}

Schema = dict[str, Any]


def fits() -> str:
    lines = [
        '/** @import { Variant } from "../protocol.js" */',
        "",
        "/**",
        " * The cards that each card fits on, and the same in a player's words.",
        " * @type {Record<Variant, Record<string, { on: string[], needs: string }>>}",
        " */",
        "export const FITS = {",
    ]
    for variant in Variant:
        lines.append(f"  {variant}: {{")
        for text, card in CARDS.items():
            on, needs = json.dumps(FITS[variant][text]), landing_places(variant, card)
            lines.append(f'    "{text}": {{ on: {on}, needs: "{needs}" }},')
        lines.append("  },")
    return "\n".join([*lines, "};\n"])


def constants() -> str:
    values = {
        "PROTOCOL": PROTOCOL,
        "TRY_AGAIN": CloseCode.TRY_AGAIN,
        "TAKEN_OVER": CloseCode.TAKEN_OVER,
        "REMOVED": CloseCode.REMOVED,
        "FIRST_FINAL_CLOSE": CloseCode.FINAL[0],
        "LAST_FINAL_CLOSE": CloseCode.FINAL[-1],
    }
    return "".join(f"export const {name} = {value};\n" for name, value in values.items())


def types() -> str:
    models = [model for module in (api, messages, requests) for model in _models_of(module)]
    _, schema = models_json_schema([(model, "serialization") for model in models])
    declarations = [_declaration(name, part) for name, part in schema["$defs"].items()]
    for name, union in ("Message", messages.Message), ("Request", requests.Request):
        members = " | ".join(model.__name__ for model in get_args(union))
        declarations.append(f"export type {name} = {members};\n")
    return "\n".join(declarations)


def _models_of(module: ModuleType) -> list[type[BaseModel]]:
    classes = (value for value in vars(module).values() if isinstance(value, type))
    return [c for c in classes if issubclass(c, BaseModel) and c.__module__ == module.__name__]


def _declaration(name: str, schema: Schema) -> str:
    if "properties" not in schema:
        return f"{_comment(schema)}export type {name} = {_type(schema)};\n"
    fields = (f"{_comment(s)}{field}: {_type(s)};\n" for field, s in schema["properties"].items())
    body = textwrap.indent("".join(fields), "  ")
    return f"{_comment(schema)}export interface {name} {{\n{body}}}\n"


def _comment(schema: Schema) -> str:
    text = " ".join(schema.get("description", "").split())
    return f"/** {text} */\n" if text else ""


def _type(schema: Schema) -> str:
    match schema:
        case {"$ref": str(reference)}:
            return reference.rpartition("/")[2]
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": choices}:
            return " | ".join(map(_type, choices))
        case {"type": "array", "items": items}:
            return f"Array<{_type(items)}>"
        case {"type": "object", "additionalProperties": values}:
            return f"Record<string, {_type(values)}>"
        case {"type": "string"}:
            return "string"
        case _:
            return SCALARS[schema["type"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if stale")
    check = parser.parse_args().check
    files = {"game/fits.js": fits(), "net/constants.js": constants(), "protocol.d.ts": types()}
    for name, body in files.items():
        path, text = WEB / name, f"{HEADER}\n{body}"
        if not check:
            path.write_text(text, encoding="utf-8")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            sys.exit(f"{name} is stale. Run: python scripts/export_web.py")


if __name__ == "__main__":
    main()
