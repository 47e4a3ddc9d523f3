"""The browser client's files."""

import hashlib
import mimetypes
import os
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

# Windows takes types from its registry, where scripts are often text/plain.
mimetypes.add_type("text/javascript", ".js")


@lru_cache(maxsize=1024)
def _digest(path: str, _modified: float) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:20]


class Pages(StaticFiles):
    """A browser asks about every file each time, and the answer goes by content, not by date.

    So no upgrade leaves it with a stale script, and nodes agree whenever they were installed.
    """

    def __init__(self) -> None:
        # The files are data of the client's package, which is located here but not imported.
        package = find_spec("yukon_client")
        assert package and package.origin
        folder = Path(package.origin).with_name("web")
        super().__init__(directory=folder, html=True)
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        digests = "".join(_digest(str(path), path.stat().st_mtime) for path in files)
        self.build = hashlib.sha256(digests.encode()).hexdigest()[:12]

    def file_response(
        self,
        full_path: str | os.PathLike[str],
        stat_result: os.stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        tag = f'"{_digest(str(full_path), stat_result.st_mtime)}"'
        headers = {"ETag": tag, "Cache-Control": "no-cache"}
        response = FileResponse(full_path, status_code, headers, stat_result=stat_result)
        if tag in Headers(scope=scope).get("if-none-match", ""):
            return NotModifiedResponse(response.headers)
        return response
