"""Starting a node, telling the operator where it is, and stopping it."""

import asyncio
import socket
import sys
from contextlib import ExitStack, aclosing, suppress

import prometheus_client
import segno
import uvicorn

from yukon_server import logs, network, signals
from yukon_server.private_redis.process import private_redis
from yukon_server.service.garbage import Collector
from yukon_server.service.node import Node
from yukon_server.settings import Settings
from yukon_server.store.database import Database
from yukon_server.web.app import HEADERS, create_app
from yukon_server.web.protocols import protocols

PING_SECONDS = 20
"""A socket is pinged this often and has as long to answer, so a dead one goes within 40 s."""
GOODBYE_SECONDS = 1


def serve(settings: Settings) -> None:
    _allow_many_sockets()
    with ExitStack() as stack:
        listener = stack.enter_context(network.listen(network.host_of(settings), settings.port))
        if port := settings.metrics_port:
            try:
                prometheus_client.start_http_server(port, settings.metrics_host)
            except OSError as error:
                host = settings.metrics_host
                raise network.cannot_listen(host, port, "--metrics-port", error) from None
        url = settings.redis_url or stack.enter_context(private_redis(settings.data_dir))
        with asyncio.Runner(
            loop_factory=uvicorn.Config("", log_config=None).get_loop_factory()
        ) as runner:
            runner.run(_serve(settings, listener, url))


async def _serve(settings: Settings, listener: socket.socket, redis_url: str) -> None:
    port = listener.getsockname()[1]
    invite_url = network.invite_url(settings, port)
    async with aclosing(await Database.open(redis_url, settings.key_prefix)) as database:
        node = Node(database, settings)
        config = uvicorn.Config(
            create_app(node, invite_url),
            interface="asgi3",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            headers=HEADERS,
            backlog=4096,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=settings.trusted_proxies,
            ws_max_size=settings.max_frame_bytes,
            ws_per_message_deflate=False,  # It would triple the memory of a socket.
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
            timeout_graceful_shutdown=GOODBYE_SECONDS,
            **protocols(settings),
        )
        server = uvicorn.Server(config)
        # uvicorn raises the signal again when it has stopped. That must not skip our own goodbye.
        signals.send_to(server.handle_exit)
        async with node.running():
            _announce(settings, network.url_of(network.host_of(settings), port), invite_url)
            node.background.every(0.25, Collector().check)
            await server.serve([listener])
    logs.event("stopped")


def _announce(settings: Settings, url: str, invite_url: str | None) -> None:
    if settings.log_json:
        logs.event("started", url=url, invite_url=invite_url)
        return
    print(f"Yukon Race is at {url}")
    if invite_url:
        print(f"Friends can open {invite_url}")
        if settings.share:
            with suppress(UnicodeEncodeError):
                segno.make_qr(invite_url).terminal(compact=True)
    elif settings.share:
        print("This machine is on no network, so nobody else can reach it.")
    elif not settings.host:
        print("Only this machine can reach it. To invite friends on your network, add --share.")
    sys.stdout.flush()


def _allow_many_sockets() -> None:
    """The usual soft limit of 1024 files, or 256 on macOS, would end a large evening."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, 10_240):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
                return
