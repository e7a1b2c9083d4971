"""Phones and the banker do everything at once, and their taps arrive late and out of order."""

import random
import re
from collections import Counter
from itertools import compress, groupby
from typing import NamedTuple

import pytest

from kartentisch.core.changes import Renamed
from kartentisch.games.lotterie.rules import Bought
from kartentisch.games.seventeen.rules import BetPlaced
from kartentisch.table.stored_tables import StoredTables
from tests.drivers.clock import venue
from tests.drivers.evenings import Played, lotterie, seventeen
from tests.drivers.party import Party, assert_replays, exported

STEPS = 350
NAMES = [f"{name}{n}" for name in ("Ida", "Udo") for n in range(7)]
SETUPS = {
    "two and a rotating bank": lambda: seventeen(6, *NAMES[:2], bank_holder="rotate"),
    "a full table": lambda: seventeen(4, *NAMES[:7], bots=1),
    "computer players": lambda: seventeen(9, *NAMES[:2], bots=2, bank_holder="rotate"),
    "lotterie": lambda: lotterie(NAMES[:3], bots=1, bank_holder="rotate", take_back="yes"),
    "baskets": lambda: lotterie(NAMES[:4], share="equal"),
}
MEANS = {"yes": ["hit"], "no": ["stand"], "draw": ["draw", "new round", "pass"]}
MEANS |= {do: ["leave"] for do in ("go", "remove-player")}
MEANS |= {do: ["join"] for do in ("stay", "bring-back", "give", "add-player", "add-computer")}
WEIGHTS = {
    "go": 0.25,
    "remove-player": 0.08,
    "bring-back": 0.1,
    "release": 0.01,
    "buy": 0.3,
    "put": 0.4,
}
WEIGHTS |= {
    "deny": 0.2,
    "leave": 0.1,
    "ask": 0.03,
    "add-computer": 0.03,
    "skip": 0.5,
    "draw": 3,
    "ready": 4,
}
WEIGHTS |= dict.fromkeys(
    ["end", "fill", "close", "open", "look", "picture", "same-cards", "new-cards"], 0
)
NAME = r"((?:Ida|Udo|Robo)[\w-]*)"
PROMISES = {
    True: (rf"{NAME} joins in next round", r"Coming: ([^.]*)\."),
    False: (rf"{NAME} leaves after this round", r"Going: ([^.]*)\."),
}
TAKEN_BACK = {
    True: r"{0} does not join in after all|before {0} could join|{0} cannot join in",
    False: r"{0} stays|evening is over|evening ends",
}


class Tap(NamedTuple):
    """A wish on its way, and what its sender saw."""

    wish: object
    label: str
    asked: int | None  # the seat on turn
    amount: int | None
    concerns: str | None
    moves: int


class Night:
    def __init__(self, setup, store, seed):
        self.chance, self.deal = random.Random(seed), seed
        self.party = party = Party(setup, store, seed, animated=seed % 2 == 1)
        self.table, self.director = Played(party.table.evening), party.table.director
        for seat in setup.seats[:3]:
            party.phone(None if seat.bot else seat.name)
        party.phone()
        party.phone()
        self.on_their_way, self.promised, self.seen = [], {}, Counter()
        self.ready, self.checked = {}, 0
        party.table.listeners.add(self._note_baskets)

    def _note_baskets(self):
        self.ready |= {basket.ticket: basket for basket in self.director.baskets.by_guest.values()}

    def step(self):
        party, chance, moves = self.party, self.chance, self.table.move_count
        before = [(page.typed, page.typed_in, self._bets_of(page)) for page in party.pages]
        if self.on_their_way and chance.random() < 0.55:
            sender = self._deliver(self.on_their_way.pop(chance.randrange(len(self.on_their_way))))
        elif chance.random() < 0.2:
            sender = party.wait(chance.choice([0.3, 2, 9]))
        else:
            return self._use(chance.choice([party.board, party.board, *party.pages]))
        for page, (typed, turn, bets) in zip(party.pages, before, strict=True):
            if typed and not page.typed and page.screen.who != sender:
                is_board, has_bet = page is party.board, bets != self._bets_of(page)
                assert page.update["turn"] != turn if is_board else has_bet, "a field was emptied"
            self._check_promises(page)
        self._check_baskets()
        if self.table.move_count > moves:
            assert_replays(document := exported(party.venue.store, self.table.id), self.deal)
            told = ",".join(document["moves"])
            self.seen["rescued"] += bool(re.search(r"later join \w+,(hit|stand)", told))
        return None

    def _check_baskets(self):
        """Each is bought once, for its own seat, and as it was when it was last ready."""
        log, self.checked = self.table.log[self.checked :], self.table.move_count
        for ticket, made in groupby(log, lambda each: each.request):
            if ticket and ticket.startswith("basket/"):
                basket, made = self.ready.pop(ticket), [e for each in made for e in each.events]
                paid = [e for e in made if isinstance(e, Bought | BetPlaced)]
                own = [getattr(e, "bet", 0) or e.price // 2 for e in paid if e.seat == basket.seat]
                assert own == list(basket.amounts[: len(own)])
                assert len(own) == len(basket.amounts) or not self.table.view.unsold
                self.seen["basket"] += 1

    def _bets_of(self, page):
        return None if page.screen.seat is None or page.default is None else page.reset

    def _use(self, page):
        if any(tap.wish.who == page.screen.guest for tap in self.on_their_way):
            return  # a phone has one wish open at a time
        chance, view = self.chance, self.director.view
        name = chance.choice([str, str, str.lower])(chance.choice(NAMES))
        if page.takes_bet and chance.random() < 0.7:
            if chance.random() < 0.5:
                page.typed = str(chance.choice([1, 2, *[view.highest_bet] * 2]))
                page.typed_in = page.update["turn"]
            elif page.typed or page.default:
                do, before = re.search(
                    r'id="form-bet".*?do="(\w+)" data-value="(.*?)"', page.update["html"]
                ).groups()
                self._send(page, do, before + page.typed, amount=int(page.typed or page.default))
        elif 'id="form-join"' in page.update["html"] and chance.random() < 0.5:
            self._send(page, "join", name)
        elif page is self.party.board and chance.random() < 0.12:
            handles = re.findall(r'data-do="rename" data-value="([^"]*)"', page.update["html"])
            typed = [("rename", chance.choice(handles) + name), ("add-player", name)]
            self._send(page, *chance.choice(typed))
        elif buttons := [button for button in page.buttons if WEIGHTS.get(button[0], 1)]:
            ((do, value, label),) = chance.choices(buttons, [WEIGHTS.get(b[0], 1) for b in buttons])
            asked = re.search(r"would like to join in|asks for (\S+)'s seat", page.text)
            label = asked[0] if do == "give" else label
            self._send(page, do, value, label, int(value) if do == "buy" else None)

    def _send(self, page, do, value, label="", amount=None):
        view, concerns = self.director.view, None
        if do in ("remove-player", "bring-back"):
            row = rf'value="([^"]*)"\s+aria-label(?:(?!<li).)*?"{do}"\s+data-value="{value}"'
            concerns = view.company.named(re.search(row, page.update["html"], re.S)[1])
        moves = -1 if self.director.pacer.is_busy else self.table.move_count
        self.on_their_way.append(
            Tap(page.wish(do, value), label, view.turn, amount, concerns, moves)
        )

    def _deliver(self, tap):
        table, wish, before = self.table, tap.wish, self.table.view
        known, phones, own = (
            table.move_count,
            self.director.phones(),
            self.director.held_by(wish.who),
        )
        problem = self.party.deliver(wish)
        is_own = [not each.request.startswith("basket/") for each in table.log[known:]]
        made = list(compress(table.history()[known:], is_own))
        self.seen.update(type(e).__name__ for _move, events, _after in made for e in events)
        since = table.moves[tap.moves : known]
        if tap.moves >= 0 and all(move.change for move in since) and before.turn == tap.asked:
            is_play = wish.do in ("bet", "buy", "pass", "yes", "no", "skip", "draw")
            assert not (is_play and "Too late" in problem), "others made a tap late"
        if made and not before.bot_on_turn:
            self._check_move(tap, made[0][0], before, own)
        if wish.do == "give" and not problem:
            guest, now = wish.value.split()[0], self.director.phones()
            losers = {name for name, had in phones.items() if had not in (guest, now.get(name))}
            assert losers <= set(re.findall(r"for (\S+)'s seat", tap.label)), (
                "a phone lost its seat"
            )
        if wish.do == "go" and made and tap.moves == known and not table.view.settled:
            is_gone = not self.director.held_by(wish.who) or self.director.held_by(wish.who).away
            assert is_gone == ("now" in tap.label) or len(made) > 1  # computer players came first
        for event in (
            e for _move, events, _after in made for e in events if isinstance(e, Renamed)
        ):
            self.promised = {key: v for key, v in self.promised.items() if key[1] != event.before}
        if table.view.settled and not table.setup.seats[-1].bot:
            newcomers = [s for s in before.company.seats if s.is_new and not s.bot]
            assert not newcomers, "settled, though somebody was promised the next round"
        self._check_restart()
        return wish.who

    def _check_move(self, tap, move, before, own):
        wish = tap.wish
        assert move.action in MEANS.get(wish.do, {wish.do}), "a move that nobody asked for"
        if move.change and wish.do in ("go", "stay"):
            assert move.change.seat == own.id
        elif move.change and tap.concerns:
            concerned = before.company.seats[move.change.seat]
            is_new = tap.concerns.is_new
            assert (
                concerned.name == tap.concerns.name if is_new else concerned.id == tap.concerns.id
            )
        elif not move.change and wish.do != "draw":
            assert move.amount == tap.amount, "another amount than was typed or shown"
            assert before.turn == (tap.asked if wish.who == "banker" else own.id)

    def _check_promises(self, page):
        view, heard, is_busy = self.director.view, page.heard, self.director.pacer.is_busy
        page.heard = heard if is_busy else ""  # the words come with a move's last frame
        for (who, name), comes in [] if is_busy else list(self.promised.items()):
            seat = view.company.find(name)
            if who != page.screen.who or (seat and seat.changing and not view.settled):
                continue
            has_come_true = seat is not None and seat.away != comes
            was_true = re.search(f"{name} {'joins in[.]' if comes else 'has left'}", heard)
            assert has_come_true or was_true or re.search(TAKEN_BACK[comes].format(name), heard)
            del self.promised[who, name]
        for comes, patterns in PROMISES.items():
            for names in (found for each in patterns for found in re.findall(each, page.text)):
                for name in names.split(", "):
                    assert is_busy or not view.is_between_rounds, "a promise has outlived its round"
                    if self.table.view.company.find(name):  # or it has been corrected since
                        self.promised[page.screen.who, name] = comes
        if page.screen.own and not self.director.pacer.at_settlement:
            own = re.search(r'id="owner"><bdi>(.*?)<', page.update["html"])
            assert own[1] == page.screen.own.name

    def _check_restart(self):
        if self.chance.random() < 0.1:
            (again,) = StoredTables(venue(self.party.venue.store)).load()
            assert again.phase.phones() == self.director.phones()
            assert again.turn == self.party.table.turn
            assert again.director.baskets.by_guest == self.director.baskets.by_guest


@pytest.mark.parametrize("company", SETUPS)
def test_random_wishes_cost_nobody_a_bet(company, seed, store):
    seen, steps, night = Counter(), 0, None
    wanted = {"Joined", "Left", "Noted", "Renamed", "RoundOver"}
    wanted |= {"rescued"} if company.startswith("two") else set()  # by a newcomer who waited
    wanted |= {"basket"} if company == "baskets" else set()
    while steps < STEPS or not all(seen[each] for each in wanted):
        if night is None or night.table.view.settled or ("rescued" in wanted and steps % 60 == 0):
            night = Night(SETUPS[company](), store, 1000 * steps + seed)
        night.step()
        seen, steps = seen | night.seen, steps + 1
        assert steps < 30 * STEPS
