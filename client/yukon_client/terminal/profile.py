"""What the terminal remembers of its user: a name, and a key for each server."""

import json
import os
import tempfile
from pathlib import Path
from typing import Final, Literal

from platformdirs import user_config_path
from pydantic import ValidationError

from yukon_client.terminal.command import warn
from yukon_shared.model import Model
from yukon_shared.protocol.fields import Key, Name

FORMAT: Final = 1


class Profile(Model):
    format: Literal[1]
    name: Name | None = None
    keys: dict[str, Key] = {}
    """By the server's URL."""


_EMPTY = Profile(format=FORMAT)


def recall() -> Profile:
    """Empty where there is no file that can be used. `remember` says why."""
    try:
        return Profile.model_validate_json(_path().read_bytes())
    except (OSError, ValidationError):
        return _EMPTY


def remember(server: str, key: str, name: str) -> None:
    """Play goes on, with a warning, where this fails."""
    path = _path()
    try:
        old = _read_or_set_aside(path)
        if (new := old.but(name=name, keys=old.keys | {server: key})) != old:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Replaced in one step, so that a crash leaves the old file whole.
            _write_beside(path, "new", new.model_dump_json(indent=2).encode()).replace(path)
    except OSError as error:
        warn(f"Cannot save {path} ({error.strerror or error}), so this player is not remembered.")


def _path() -> Path:
    return user_config_path("yukon-race", appauthor=False) / "player.json"


def _read_or_set_aside(path: Path) -> Profile:
    if not path.exists():
        return _EMPTY
    content = path.read_bytes()
    try:
        return Profile.model_validate_json(content)
    except ValidationError:
        if _is_from_later_version(content):
            raise OSError("a later version of yukon-race wrote it") from None
        warn(f"{path} was damaged. A copy is in {_write_beside(path, 'damaged', content)}.")
        return _EMPTY


def _is_from_later_version(content: bytes) -> bool:
    try:
        return bool(json.loads(content)["format"] > FORMAT)
    except (ValueError, LookupError, TypeError):
        return False


def _write_beside(path: Path, label: str, content: bytes) -> Path:
    """A new file that only its owner can read."""
    descriptor, name = tempfile.mkstemp(prefix=f"{path.name}.{label}-", dir=path.parent)
    with os.fdopen(descriptor, "wb") as file:
        file.write(content)
        file.flush()
        os.fsync(descriptor)
    return Path(name)
