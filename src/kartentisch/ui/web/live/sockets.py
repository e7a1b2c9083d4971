"""The live connection of one browser: wishes in, updates out."""

import asyncio
from contextlib import suppress
from typing import Annotated, NamedTuple

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from kartentisch.core.refusal import Reason, Refusal
from kartentisch.table.venue import Coach
from kartentisch.ui.web import admission, limits
from kartentisch.ui.web.hub import Hub
from kartentisch.ui.web.live import updates
from kartentisch.ui.web.live.screen import Receipt, Role, Screen, screen_for
from kartentisch.ui.wording.problems import explain
from kartentisch.vocabulary import language
from kartentisch.vocabulary.keys import Wish
from kartentisch.vocabulary.language import _

_TRY_AGAIN_LATER = 1013


class _Message(msgspec.Struct, forbid_unknown_fields=True):
    id: Annotated[str, msgspec.Meta(pattern=r"^[\w-]{1,40}\Z")]
    do: str
    turn: str = ""
    value: str = ""
    typed: str = ""
    dimmed: bool = False


async def connect(socket: WebSocket) -> None:
    hub: Hub = socket.app.state.hub
    # The browser may vanish at any moment.
    with (
        language.speaking(admission.language_of(hub, socket), language.MINUS),
        suppress(WebSocketDisconnect, OSError),
    ):
        if (screen := screen_for(hub, socket)) is None:
            await socket.close()
            return
        if refused := _why_not(hub, screen):
            await socket.accept()
            await socket.send_json({"refused": refused})
            await socket.close(_TRY_AGAIN_LATER)
            return
        # Only the latest picture is ever sent, so a slow browser builds up no backlog.
        (outdated := asyncio.Event()).set()
        screen.watch(outdated.set)
        try:
            await socket.accept()
            await _Connection(hub, screen, socket, outdated).serve()
        finally:
            screen.leave()
            hub.note_visit(screen.table)


def _why_not(hub: Hub, screen: Screen) -> str:
    if screen.role is Role.PHONE and screen.guest is None:
        return _("This browser blocks cookies, so it cannot keep a seat. Please allow them here.")
    return "" if hub.has_space_at(screen.table) else _("Too many screens are connected.")


class _Connection(NamedTuple):
    hub: Hub
    screen: Screen
    socket: WebSocket
    outdated: asyncio.Event

    async def serve(self) -> None:
        tasks = list(map(asyncio.ensure_future, (self._listen(), self._tell(), self._beat())))
        try:
            done, _running = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        await asyncio.gather(*done)

    def _may_stay(self) -> bool:
        """Its table may have been closed, and its invitation or device withdrawn."""
        hub, screen, socket, _outdated = self
        is_invited = hub.tables.get(socket.path_params["invitation"]) is screen.table
        return is_invited and (screen.role is not Role.BOARD or admission.is_host(hub, socket))

    async def _listen(self) -> None:
        hub, screen, socket, outdated = self
        clock = hub.venue.clock.time
        allowance = limits.Allowance(limits.MESSAGE_BURST, limits.MESSAGES_PER_SECOND, clock)
        while (message := await socket.receive())["type"] == "websocket.receive":
            if not self._may_stay():
                return
            hub.keys.note_use(admission.credential(hub, socket))
            if not allowance.take():
                # The page reconnects and sends its open wish again, so nothing is lost.
                await socket.close(_TRY_AGAIN_LATER, explain(Refusal(Reason.TOO_FAST)))
                return
            try:
                wish = msgspec.json.decode(message.get("text") or b"", type=_Message)
            except (msgspec.MsgspecError, RecursionError):
                screen.receipts.append(Receipt("", None, explain(Refusal(Reason.BAD_MESSAGE))))
                outdated.set()
            else:
                # Shielded: a move on its way to the disk is shown even if its phone has gone.
                await asyncio.shield(self._answer(wish))
            await asyncio.sleep(0)  # a backlog of messages must not keep the other screens waiting

    async def _answer(self, wish: _Message) -> None:
        hub, screen, socket, outdated = self
        led_to, problem = None, ""
        try:
            if wish.do == "coach":
                screen.set_coach(Coach(wish.value) if wish.value in list(Coach) else Coach.OFF)
            elif wish.do == "let-phones-join" and admission.has_key(hub, socket):
                await hub.let_phones_join(True)
            elif await screen.table.ask(Wish(**msgspec.structs.asdict(wish), who=screen.who or "")):
                led_to = screen.table.turn
        except Refusal as refusal:
            problem = explain(refusal)
        screen.receipts.append(Receipt(wish.id, led_to, problem))
        outdated.set()

    async def _tell(self) -> None:
        """A screen that takes nothing answers no ping either, and is cut off for that."""
        with suppress(RuntimeError):  # closed a moment ago
            while await self.outdated.wait() and self._may_stay():
                self.outdated.clear()
                update = updates.for_screen(self.hub, self.screen)
                await self.socket.send_text(msgspec.json.encode(update).decode())

    async def _beat(self) -> None:
        """Scripts cannot see pings, so this is how a page knows that it is still connected."""
        with suppress(RuntimeError):
            while True:
                await asyncio.sleep(limits.HEARTBEAT_SECONDS)
                await self.socket.send_text("{}")
