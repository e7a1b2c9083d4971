"""Puts the application together and runs it."""

import gc
import logging
import mimetypes
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles

from kartentisch.catalogue import GAMES
from kartentisch.table.options import Options
from kartentisch.table.room_store import RoomStore
from kartentisch.text import language
from kartentisch.text.language import _
from kartentisch.web import evenings, limits, odds, pages, rendering, season, sockets
from kartentisch.web.connections import Sweeper
from kartentisch.web.guards import Guards
from kartentisch.web.hub import Hub
from kartentisch.web.network import Site


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self._sweeper = Sweeper()

    async def on_tick(self, counter: int) -> bool:
        if counter % 10 == 0:  # once a second
            self._sweeper.sweep(self.server_state.connections)
        return await super().on_tick(counter)


def application(hub: Hub) -> Starlette:
    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        hub.start()
        yield
        hub.background.stop()

    app = Starlette(
        routes=[
            *(route for each in (pages, evenings, season, odds) for route in each.routes()),
            WebSocketRoute("/t/{invitation}/{role}/live", sockets.connect),
            *(
                Mount(f"/static/{name}", StaticFiles(directory=folder))
                for name, game in GAMES.items()
                if (folder := game.folder / "static").is_dir()
            ),
            Mount("/static", StaticFiles(packages=[("kartentisch.web", "static")])),
        ],
        middleware=[Middleware(Guards, hub.site), Middleware(GZipMiddleware, compresslevel=3)],
        exception_handlers={404: pages.not_found},
        lifespan=lifespan,
    )
    app.state.hub = hub
    return app


def run(options: Options, listener: socket.socket, site: Site, *, open_browser: bool) -> None:
    hub = Hub(options, site, language.current())
    config = uvicorn.Config(
        application(hub),
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=limits.STALLED_SECONDS,
        ws_ping_timeout=limits.STALLED_SECONDS,
        limit_concurrency=limits.CONNECTIONS,
        proxy_headers=False,  # or a guesser of codes could claim a new address each time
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
    rendering.warm_up()
    if options.archive:
        season.warm_up(options.archive, hub.background)
    gc.freeze()  # full collections then skip everything loaded so far, and stay short
    _report_damage(hub.store)
    if options.saver:
        options.saver.wait(looking=True)  # the link must still work after a crash
    link = f"{site.for_host}/host/{hub.store.host_key}"
    print(_("The table is open. This link is the host's; keep it to yourself:"), link, sep="\n")
    if site.for_phones:
        print(_("Phones scan the code on the board, or open {address}", address=site.for_phones))
    print(_("Ctrl+C stops Kartentisch."), flush=True)
    if open_browser:
        # Some browsers' commands return only when they are closed.
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    _Server(config).run([listener])


def _report_damage(store: RoomStore) -> None:
    if store.lost_host_key:
        print(_("The host's stored key was damaged, so the link below is a new one."))
    if store.lost_tables:
        print(_("A stored table was damaged. Its evening is on the start page, if it still opens."))
    if store.lost_seats:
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
