"""The `yukon-server` command."""

import argparse
import sys
from typing import Any

from pydantic import ValidationError

from yukon_server import admin, logs, signals
from yukon_server.errors import OperatorError
from yukon_server.limits import Limits
from yukon_server.serve import serve
from yukon_server.settings import Settings
from yukon_shared import YukonError
from yukon_shared.errors import explain


def main() -> None:
    signals.send_to(signals.interrupt)
    try:
        _run(vars(_parser().parse_args()))
    except YukonError as error:
        sys.exit(f"yukon-server: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(flags: dict[str, Any]) -> None:
    command, subject = flags.pop("command"), flags.pop("subject", None)
    settings = _settings(flags)
    logs.configure(settings.log_json)
    if command:
        print(admin.run(settings, command, subject))
    else:
        serve(settings)


def _settings(flags: dict[str, Any]) -> Settings:
    try:
        return Settings(**flags)
    except ValidationError as error:
        name, _, reason = explain(error).partition(": ")
        source = _flag(name) if name in flags else f"YUKON_{name.upper()}"
        raise OperatorError(f"{source}: {reason}") from None


def _parser() -> argparse.ArgumentParser:
    flags = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    settings, limits = flags.add_argument_group("settings"), flags.add_argument_group("limits")
    for name, field in Settings.model_fields.items():
        group = limits if name in Limits.model_fields else settings
        if field.annotation is bool:
            group.add_argument(_flag(name), action="store_true", help=field.description)
        else:
            shown = "" if field.default_factory or field.default is None else f" [{field.default}]"
            metavar = name.rpartition("_")[2].upper() if group is settings else "N"
            group.add_argument(_flag(name), metavar=metavar, help=f"{field.description}{shown}")

    parser = argparse.ArgumentParser(
        prog="yukon-server",
        usage="%(prog)s [COMMAND] [flags]",
        description="Serves Yukon Race, or runs a command on its data.",
        epilog="Each flag is also an environment variable: --data-dir is YUKON_DATA_DIR.",
        parents=[flags],
        allow_abbrev=False,
    )
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, (subject, summary) in admin.COMMANDS.items():
        usage = f"yukon-server {name} {subject} [flags]"
        command = commands.add_parser(
            name,
            help=summary,
            description=summary,
            usage=usage,
            parents=[flags],
            allow_abbrev=False,
        )
        command.add_argument("subject", metavar=subject)
    return parser


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
