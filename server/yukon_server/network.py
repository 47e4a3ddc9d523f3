"""Where the server listens, and how friends reach it."""

import errno
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

from yukon_server.errors import OperatorError
from yukon_server.settings import Settings

EVERYWHERE = ("0.0.0.0", "::")
_NOT_AT_HOME = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


def host_of(settings: Settings) -> str:
    return settings.host or ("0.0.0.0" if settings.share else "127.0.0.1")


def listen(host: str, port: int, flag: str = "--port") -> socket.socket:
    six = ":" in host
    try:
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if six else socket.AF_INET,
            dualstack_ipv6=host == "::",
            backlog=4096,
        )
    except OSError as error:
        raise cannot_listen(host, port, flag, error) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def cannot_listen(host: str, port: int, flag: str, error: OSError) -> OperatorError:
    if error.errno == errno.EADDRINUSE:
        return OperatorError(f"Port {port} is in use. Stop what uses it, or choose another {flag}.")
    reason = str(error.strerror).partition(" (")[0]
    return OperatorError(f"Cannot listen on {host}, port {port}: {reason}.")


def url_of(host: str, port: int) -> str:
    name = "localhost" if host in (*EVERYWHERE, "127.0.0.1") else host
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def invite_url(settings: Settings, port: int) -> str | None:
    if settings.public_url or not settings.share:
        return settings.public_url
    host = host_of(settings)
    address = home_address(ifaddr.get_adapters()) if host in EVERYWHERE else host
    return address and url_of(address, port)


def home_address(adapters: Iterable[ifaddr.Adapter]) -> str | None:
    """This machine's address on the network that phones nearby are most likely on."""
    found = [
        (adapter.nice_name.lower().startswith(_NOT_AT_HOME), IPv4Address(ip.ip))
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = [
        (virtual, not address.is_private, not str(address).startswith("192.168."), address)
        for virtual, address in found
        if not address.is_loopback and not address.is_link_local
    ]
    return str(min(ranked)[-1]) if ranked else None
