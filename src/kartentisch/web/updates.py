"""What one screen is sent: its picture, its keys, and what to say and play."""

from collections.abc import Iterator, Sequence

from kartentisch.games import Event, lotterie, seventeen
from kartentisch.presentation import controls, narration
from kartentisch.presentation.director import Command, Director
from kartentisch.presentation.draft import Draft, Question
from kartentisch.web import rendering
from kartentisch.web.hub import Hub
from kartentisch.web.screen import Role, Screen

Keys = dict[str, tuple[str, str]]  # key → wish and value


def picture(hub: Hub, screen: Screen) -> str:
    room, stage = screen.room, screen.room.stage
    facts: dict[str, object] = {
        "site": hub.site,
        "room": room,
        "screen": screen,
        "banker": screen.role is Role.BOARD,
        "behind": hub.store.is_behind
        or (room.table is not None and room.table.is_behind_with_saving),
    }
    if isinstance(stage, Draft):
        name = "lobby"
        offer = screen.role is Role.BOARD and not stage.people
        facts |= {"draft": stage, "earlier": hub.options.latest(stage.game) if offer else None}
    else:
        name = "settlement" if stage.at_settlement else room.game
        facts |= {"director": stage, "view": stage.view, "table": stage.table}
    return rendering.render(
        f"{'phone' if screen.role is Role.PHONE else 'board'}/{name}.html", **facts
    )


def for_screen(hub: Hub, screen: Screen) -> dict[str, object]:
    stage, events = screen.room.stage, list(screen.unheard)
    update: dict[str, object] = {
        "turn": screen.room.turn,
        "html": picture(hub, screen),
        "keys": _keys(screen),
        "receipts": [receipt._asdict() for receipt in screen.receipts],
        "coach": screen.coached,
        "busy": isinstance(stage, Director) and stage.seconds_to_next_frame() is not None,
        "sounds": list(dict.fromkeys(_sounds(screen, events))),
        "say": " ".join(_to_say(screen, events)),
    }
    screen.receipts.clear()
    screen.unheard.clear()
    return update


def _to_say(screen: Screen, events: Sequence[Event]) -> Iterator[str]:
    stage = screen.room.stage
    if isinstance(stage, Director):
        yield from narration.narrate(events, stage.table.setup)
    elif screen.role is not Role.BOARD:
        return
    if stage.prompt() != screen.prompt_heard:
        screen.prompt_heard = stage.prompt()
        yield screen.prompt_heard


def _sounds(screen: Screen, events: Sequence[Event]) -> Iterator[str]:
    stage = screen.room.stage
    if (
        isinstance(stage, Director)
        and stage.frame.drumroll
        and stage.prompt() != screen.prompt_heard
    ):
        yield "drumroll"
    for event in events:
        match event:
            case lotterie.Bought() | seventeen.PlayerDrew() | seventeen.BankDrew():
                yield "card"
            case lotterie.Passed() if event.to == screen.seat:
                yield "turn"
            case lotterie.RowTurned() if any(prize.amount for prize in event.prizes):
                yield "fanfare" if narration.is_main_prize(event) else "win"
            case lotterie.RowTurned():
                yield "card"
            case seventeen.HandOver() if event.verdict.sign:
                yield "win" if event.verdict.sign > 0 else "lose"


def _keys(screen: Screen) -> Keys:
    stage, banker = screen.room.stage, screen.role is Role.BOARD
    if isinstance(stage, Draft):
        return _set_up_keys(stage) if banker else {}
    if stage.at_settlement:
        return {"a": ("same-cards", "")} if banker else {}
    keys: Keys = dict(controls.keymap(stage.view))
    if banker or (screen.seat is not None and isinstance(stage.view, seventeen.SeventeenView)):
        return keys
    own = () if screen.seat is None else (Command.BUY, Command.PASS)
    return {key: order for key, order in keys.items() if order[0] in own}


def _set_up_keys(draft: Draft) -> Keys:
    keys: Keys = {"escape": ("back", "")}
    if draft.question is Question.OFFER:
        return keys | dict.fromkeys("jy", ("answer-and-read", "y")) | {"n": ("answer", "n")}
    if draft.choices:
        keys |= {digit: ("answer", digit) for digit in controls.PRICE_KEYS}
        keys |= {"+": ("add-bot", ""), "-": ("remove-bot", "")}
    return keys
