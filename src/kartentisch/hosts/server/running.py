"""Runs the application as a server."""

import asyncio
import gc
import logging
import mimetypes
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from weakref import WeakSet

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from kartentisch.core.refusal import Reason, Refusal
from kartentisch.hosts.server.connections import Listener, Sweeper
from kartentisch.hosts.server.guards import Guards
from kartentisch.hosts.server.network import Choice, at_home, describe
from kartentisch.hosts.server.strangers import Strangers
from kartentisch.table.venue import Venue
from kartentisch.ui.web import limits, rendering
from kartentisch.ui.web.application import application
from kartentisch.ui.web.host import THIS_COMPUTER, Network
from kartentisch.ui.web.hub import Hub
from kartentisch.vocabulary import language
from kartentisch.vocabulary.language import _

# Each time a table needs the interpreter back from a thread it waits this long; Python's own 5 ms
# would add up to a tenth of a second for one tap.
_SWITCH_SECONDS = 0.0001


class _Server(uvicorn.Server):
    """It is the hub's `Gate`. The first of its listeners is this computer's own."""

    def __init__(self, config: uvicorn.Config, port: int, chosen: Choice) -> None:
        super().__init__(config)
        self._port, self._chosen = port, chosen
        self._sweeper = Sweeper()
        self._accepted = WeakSet[socket.socket]()
        self._switching = asyncio.Lock()

    def guarded(self, listeners: list[socket.socket]) -> list[socket.socket]:
        return [Listener(each, self._accepted) for each in listeners]

    async def open_to_home_network(self, wanted: bool) -> Network:
        async with self._switching:
            if wanted:
                await self._listen_at_home()
            else:
                self._shut_out_home()
        return describe(self._port, self._chosen._replace(lan=wanted))

    async def _listen_at_home(self) -> None:
        def protocol() -> asyncio.Protocol:
            shared = {"server_state": self.server_state, "app_state": self.lifespan.state}
            return self.config.http_protocol_class(config=self.config, **shared)  # type: ignore[call-arg]

        already = [each.getsockname()[0] for server in self.servers for each in server.sockets]
        try:
            listeners = self.guarded(at_home(self._port, already))
        except OSError as error:
            raise Refusal(Reason.PORT_TAKEN) from error
        for each in listeners:
            self.servers.append(await asyncio.get_running_loop().create_server(protocol, sock=each))

    def _shut_out_home(self) -> None:
        while len(self.servers) > 1:
            self.servers.pop().close()
        for connection in list(self._accepted):
            with suppress(OSError):  # it has ended already
                if connection.getsockname()[0] != THIS_COMPUTER:
                    connection.shutdown(socket.SHUT_RDWR)

    async def on_tick(self, counter: int) -> bool:
        if counter % 10 == 0:  # once a second
            self._sweeper.sweep(self.server_state.connections)
        return await super().on_tick(counter)


def served(hub: Hub) -> Starlette:
    files = [Mount(at, StaticFiles(directory=f)) for at, f in rendering.static_folders().items()]
    middleware = [
        Middleware(Guards, hub),
        Middleware(Strangers, hub),
        Middleware(GZipMiddleware, compresslevel=3),
    ]
    return application(hub, files, middleware=middleware)


def run(
    venue: Venue, listeners: list[socket.socket], chosen: Choice, *, open_browser: bool
) -> None:
    network = describe(listeners[0].getsockname()[1], chosen)
    rendering.live_at(network.root, network.root)
    hub = Hub(venue, network, language.current())
    config = uvicorn.Config(
        served(hub),
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=limits.STALLED_SECONDS,
        ws_ping_timeout=limits.STALLED_SECONDS,
        limit_concurrency=limits.CONNECTIONS,
        proxy_headers=False,  # `Guards` decides when to believe them
        server_header=False,
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=2,
    )
    _log_errors_in_one_line()
    # Windows' registry may call these plain text, which a browser then refuses to use.
    for kind, suffix in (
        ("text/javascript", ".js"),
        ("text/css", ".css"),
        ("image/svg+xml", ".svg"),
    ):
        mimetypes.add_type(kind, suffix)
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()  # full collections then skip everything loaded so far, and stay short
    _report_damage(hub)
    server = hub.gate = _Server(config, network.port, chosen)
    with server.capture_signals():  # first, or Ctrl+C would leave the loop half started
        venue.clock.run_until_complete(hub.keys.save())  # the link must still work after a crash
        _greet(link := network.host_link(hub.keys.key), network)
        if open_browser:
            show_in_browser(link)
        venue.clock.run_until_complete(server.serve(server.guarded(listeners)))


def _greet(link: str, network: Network) -> None:
    print(_("The table is open. This link is the host's; keep it to yourself:"), link, sep="\n")
    if network.for_phones:
        print(_("Phones scan the code on the board, or open {address}", address=network.for_phones))
    if network.public:
        print(_("Your proxy or tunnel has to pass that on to {address}", address=network.for_host))
    print(_("Leave this window open while you play. Ctrl+C stops Kartentisch."), flush=True)


def show_in_browser(address: str) -> threading.Thread:
    """Some browsers' commands return only when they are closed."""
    (thread := threading.Thread(target=webbrowser.open, args=[address], daemon=True)).start()
    return thread


def _report_damage(hub: Hub) -> None:
    if hub.keys.was_damaged:
        print(_("The host's stored key was damaged, so the link below is a new one."))
    if hub.stored.lost_tables:
        print(_("A stored table was damaged. Its evening is on the start page, if it still opens."))
    if hub.stored.lost_seats:
        print(_("A stored seat was damaged. Its phone can ask the banker for it again."))


def _log_errors_in_one_line() -> None:
    class OneLine(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            cause = f": {record.exc_info[1]!r}" if record.exc_info else ""
            return record.getMessage().strip() + cause

    handler = logging.StreamHandler()
    if not sys.flags.dev_mode:
        handler.setFormatter(OneLine())
    logging.basicConfig(level=logging.ERROR, handlers=[handler])
