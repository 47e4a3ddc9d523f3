"""The baseline: it parses a move, acks it and sends a row to the rivals. No rules, no storage."""

import json
import sys
from collections import defaultdict

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

rooms: dict[str, list[WebSocket]] = defaultdict(list)


async def health(_: Request) -> Response:
    return Response()


async def room(socket: WebSocket) -> None:
    await socket.accept()
    player = json.loads(await socket.receive_text())["key"]
    racers = rooms[socket.path_params["code"]]
    racers.append(socket)
    await socket.send_json({"type": "board", "race": "0" * 20, "seq": 0})
    try:
        async for frame in socket.iter_text():
            move = json.loads(frame)
            race, seq = move["race"], move["seq"]
            await socket.send_json({"type": "ack", "race": race, "seq": seq, "revealed": None})
            row = {"player": player, "home": 0, "hidden": 21, "best": 0, "moves": seq}
            row["status"] = "racing"
            progress = json.dumps({"type": "progress", "race": race, "rows": [row]})
            for rival in racers:
                if rival is not socket:
                    await rival.send_text(progress)
    finally:
        racers.remove(socket)


if __name__ == "__main__":
    app = Starlette(routes=[Route("/healthz", health), WebSocketRoute("/ws/rooms/{code}", room)])
    port = int(sys.argv[sys.argv.index("--port") + 1])
    uvicorn.run(app, port=port, log_level="critical", ws_per_message_deflate=False, backlog=4096)
