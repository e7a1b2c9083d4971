"""What one screen is sent: its picture, its keys, and what to say and play."""

from collections.abc import Iterator, Sequence

from kartentisch.core.moves import Event
from kartentisch.table.director import Director
from kartentisch.text import packs
from kartentisch.text.keys import DIGITS, TOOL_KEYS, Order
from kartentisch.web import rendering, shell
from kartentisch.web.hub import Hub
from kartentisch.web.pictures import picture
from kartentisch.web.screen import Role, Screen


def for_screen(hub: Hub, screen: Screen) -> dict[str, object]:
    with packs.showing(screen.room.pack):
        return _update(hub, screen)


def _update(hub: Hub, screen: Screen) -> dict[str, object]:
    room, events, captions = screen.room, list(screen.unheard), hub.captions(screen.room)
    keys, has_lessons = room.keys(screen.who), bool(room.table and room.phase.game.hindsight)
    tools = {
        key: Order(tool) for key, tool in TOOL_KEYS.items() if has_lessons or tool != "lessons"
    }
    busy = room.table and room.director.seconds_to_next_frame() is not None
    update: dict[str, object] = {
        "turn": room.turn,
        "title": captions.title,
        "html": picture(hub, screen),
        "keys": keys | tools,
        "words": captions.words,
        "busy": bool(busy),
        # The next amount need not wait for what is still being shown.
        "hurrying": _hurrying(room.director) if busy and "escape" in keys else [],
        "receipts": [receipt._asdict() for receipt in screen.receipts],
        "coach": screen.coach,
        "sounds": list(dict.fromkeys(filter(None, _sounds(screen, events, captions.prompt)))),
        "say": " ".join(_to_say(screen, events, captions.prompt)),
    }
    if screen.edition and screen.edition != (edition := shell.edition(room)):
        book, screen.edition = shell.book(room.phase.game, room.rules, screen.role), edition
        update |= {"edition": edition, "book": rendering.render("rulebook_pages.html", book=book)}
        update["deck"] = rendering.deck()
    screen.receipts.clear()
    screen.unheard.clear()
    return update


def _hurrying(director: Director) -> list[str]:
    return [*DIGITS, *([] if director.holds_result else ["enter"])]


def _to_say(screen: Screen, events: Sequence[Event], prompt: str) -> Iterator[str]:
    phase = screen.room.phase
    if isinstance(phase, Director):
        yield from phase.game.narrate(events, phase.view)
    elif screen.role is not Role.BOARD:
        return
    if prompt != screen.prompt_heard:
        screen.prompt_heard = prompt
        yield prompt


def _sounds(screen: Screen, events: Sequence[Event], prompt: str) -> Iterator[str | None]:
    if isinstance(phase := screen.room.phase, Director):
        if phase.frame.drumroll and prompt != screen.prompt_heard:
            yield "drumroll"
        yield from (phase.game.pacing.sound(event, screen.seat) for event in events)
