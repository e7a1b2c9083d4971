"""What one screen is sent: its picture, its keys, and what to say and play."""

from kartentisch.core.moves import Settled, Won
from kartentisch.ui.web import rendering
from kartentisch.ui.web.hub import Hub
from kartentisch.ui.web.live import shell, table_html
from kartentisch.ui.web.live.screen import Role, Screen
from kartentisch.ui.wording import summaries
from kartentisch.vocabulary import packs
from kartentisch.vocabulary.company import holds_the_bank
from kartentisch.vocabulary.keys import DIGITS, TOOL_KEYS, Wish


def for_screen(hub: Hub, screen: Screen) -> dict[str, object]:
    with packs.showing(screen.table.pack):
        return _update(hub, screen)


def _update(hub: Hub, screen: Screen) -> dict[str, object]:
    table = screen.table
    keys, has_lessons = table.phase.keys(screen.who), table.evening and table.phase.game.hindsight
    tools = TOOL_KEYS if table.evening else {"?": "rules"}  # in the lobby a letter begins a name
    keys |= {key: Wish(tool) for key, tool in tools.items() if has_lessons or tool != "lessons"}
    if not (table.evening or table.draft.is_led):
        keys.pop("escape", None)  # it would take a name back
    standing = _how_things_stand(screen)
    new = [told for told in standing if told not in screen.heard]
    update: dict[str, object] = {
        "turn": table.turn,
        "title": summaries.tab_title(table),
        "html": table_html.for_screen(hub, screen),
        "keys": {key: wish[:2] for key, wish in keys.items()},
        "words": table.phase.words(),
        "receipts": [receipt._asdict() for receipt in screen.receipts],
        "coach": screen.coach,
        **{"busy": False, "hurrying": [], "sound": "", "say": " ".join(new)},
        **(_of_play(screen, new, may_hurry="escape" in keys) if table.evening else {}),
    }
    if screen.edition and screen.edition != (edition := shell.edition(table)):
        book, screen.edition = shell.book(table.phase.game, table.phase.rules, screen.role), edition
        update |= {"edition": edition, "book": rendering.render("rulebook_pages.html", book=book)}
        update["pack"] = rendering.pack_sheet()
    screen.heard = standing
    screen.receipts.clear()
    return update


def _how_things_stand(screen: Screen) -> list[str]:
    """Each of these is spoken when it is new."""
    phase = screen.table.phase
    if screen.table.evening is None:
        return [phase.prompt()] if screen.role is Role.BOARD and screen.table.draft.is_led else []
    view, prompt = screen.table.director.view, screen.table.director.prompt(screen.you)
    round_ = [f"{phase.heading()[1]}."] if view.setup.rounds else []
    holder = [holds_the_bank(view.holder, screen.you)] if view.holder else []
    return [prompt] if view.settled else [*round_, *holder, prompt]


def _of_play(screen: Screen, new: list[str], *, may_hurry: bool) -> dict[str, object]:
    game, pacer, events = screen.table.phase.game, screen.table.director.pacer, screen.take_events()
    own, holder = screen.own, pacer.frame.view.holder
    sounds = [game.pacing.sound(event, own.id if own else None) for event in events]
    # The next amount need not wait for what is still being shown.
    hurrying = [*DIGITS, *([] if pacer.holds_result else ["enter"])]
    # The prompt tells of the evening's end.
    told = game.narrate([e for e in events if not isinstance(e, Settled)], screen.shown.view)
    return {
        "busy": pacer.is_busy,
        "holder": holds_the_bank(holder) if holder else "",
        "hurrying": hurrying if pacer.is_busy and may_hurry else [],
        "buzz": any(isinstance(event, Won) and own and event.seat == own.id for event in events),
        "sound": next(filter(None, reversed(sounds)), ""),
        "say": " ".join([*told, *(each for each in new if each not in told)]),
    }
