"""Keeps other sites out: checks Host and Origin, and adds the security headers."""

from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network, ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from kartentisch.ui.web import admission
from kartentisch.ui.web.host import THIS_COMPUTER
from kartentisch.ui.web.hub import Hub

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    " font-src 'self';"
    # Older Safari does not count a socket as 'self'.
    " connect-src 'self' {socket}; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_FORWARDING = ("x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "forwarded")
_FOREIGN = "Foreign Host or Origin / Fremder Host oder Origin"
_UNMARKED = (
    "The header X-Forwarded-For is missing: the proxy has to add it."
    " The host opens the link that the terminal shows.\n"
    "Der Header X-Forwarded-For fehlt: Der Proxy muss ihn setzen."
    " Der Gastgeber öffnet den Link, den das Terminal zeigt."
)


class Guards:
    """Behind it, the scheme is https or wss exactly if a request has come through the proxy."""

    def __init__(self, app: ASGIApp, hub: Hub) -> None:
        self._app, self._hub = app, hub

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        network = self._hub.network
        assert network
        headers, public, root = Headers(scope=scope), network.public, network.root
        host = headers.get("host", "")
        is_known, origin = network.is_own(host), f"http://{host}"
        # Some proxies put this computer's name in place of the public one.
        if public and (public.is_called(host) or any(name in headers for name in _FORWARDING)):
            is_known, origin = is_known or public.is_called(host), public.origin
            scope["scheme"] = "https" if scope["type"] == "http" else "wss"
            scope["client"] = _visitor(scope, headers), 0
            MutableHeaders(scope=scope)["host"] = public.host
        # A proxy may have cut the path off, and at home nobody types it.
        own_path = scope["path"]
        if f"{own_path}/".startswith(f"{root}/"):
            own_path = own_path.removeprefix(root)
        scope["root_path"], scope["path"] = root, root + (own_path or "/")
        refused = "" if is_known and headers.get("origin", origin) == origin else _FOREIGN
        if (
            is_known
            and public
            and origin != public.origin
            and self._may_be_proxied(scope, own_path)
        ):
            refused = _UNMARKED
        if refused:
            refusal = PlainTextResponse(refused, 403)
            await (refusal if scope["type"] == "http" else WebSocketClose())(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = MutableHeaders(scope=message)
                socket = origin.replace("http", "ws", 1)
                added["Content-Security-Policy"] = _POLICY.format(socket=socket)
                added["X-Content-Type-Options"] = "nosniff"
                added["Referrer-Policy"] = "same-origin"
                is_static = own_path.startswith(("/static/", "/packs/"))
                added["Cache-Control"] = "no-cache" if is_static else "no-store"
                if added.get("Location", "").startswith("/"):
                    added["Location"] = root + added["Location"]
            await send(message)

        await self._app(scope, receive, send_guarded)

    def _may_be_proxied(self, scope: Scope, path: str) -> bool:
        """A proxy that adds no header looks like a browser here, so only the key is believed."""
        hub, connection = self._hub, HTTPConnection(scope)
        assert hub.network and hub.network.public
        if connection.headers.get("origin") == hub.network.public.origin:
            return True
        is_host = admission.is_host(hub, connection) or hub.keys.is_key(path.removeprefix("/host/"))
        return bool(scope["client"]) and scope["client"][0] == THIS_COMPUTER and not is_host


def _visitor(scope: Scope, headers: Headers) -> str:
    """The proxy writes the last address of the list; the others are what the visitor claims."""
    peer: str = scope["client"][0] if scope["client"] else ""
    with suppress(ValueError):
        if ip_address(peer).is_loopback:
            last = ip_address(",".join(headers.getlist("x-forwarded-for")).split(",")[-1].strip())
            if isinstance(last, IPv6Address):  # one household has a whole network of these
                return str(last.ipv4_mapped or IPv6Network((int(last), 64), strict=False))
            return str(last)
    return peer
