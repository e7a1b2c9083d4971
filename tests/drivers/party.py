"""A table with a board and phones, without a network: the real wishes, updates and HTML."""

import html
import itertools
import json
import re

from kartentisch import Evening
from kartentisch.core.refusal import Refusal
from kartentisch.history import export
from kartentisch.hosts.server.network import Choice, describe
from kartentisch.store.errors import EveningRef
from kartentisch.store.playthrough import Playthrough
from kartentisch.store.records import LiveEvening
from kartentisch.table.director import TableSettings
from kartentisch.table.table import Table
from kartentisch.table.venue import Coach
from kartentisch.ui.web.hub import Hub
from kartentisch.ui.web.live import updates
from kartentisch.ui.web.live.screen import Role, Screen
from kartentisch.ui.wording.problems import explain
from kartentisch.vocabulary.keys import Wish
from tests.drivers.clock import venue
from tests.drivers.server import text_of

_BUTTON = re.compile(r'<button[^>]* data-do="([^"]*)"\s+data-value="([^"]*)"([^>]*)>(.*?)</b', re.S)
_FIELD = re.compile(
    r'<input id="field-bet"\s+data-reset="([^"]*)".*?placeholder="([^"]*)"(.*?)>', re.S
)


class Page:
    """What one browser shows. Like fields.js, it keeps a typed bet until another is due."""

    def __init__(self, party, role, guest):
        self.party, self.screen = party, Screen(party.table, role, guest, Coach.OFF)
        self.typed, self.typed_in, self.reset, self.heard = "", None, None, ""
        self.screen.watch()
        self.refresh()

    def refresh(self):
        self.update = updates.for_screen(self.party.hub, self.screen)
        self.text = html.unescape(text_of(self.update["html"]))
        self.heard += f" {self.update['say']}"
        field = _FIELD.search(self.update["html"])
        reset, self.default, rest = field.groups() if field else (None, None, "readonly")
        self.typed = self.typed if reset in (None, self.reset) else ""
        self.reset, self.takes_bet = reset or self.reset, "readonly" not in rest

    @property
    def buttons(self):
        """The usable ones: wish, value and label."""
        found = _BUTTON.findall(self.update["html"])
        return [
            (do, html.unescape(value), html.unescape(text_of(f"{label}<>")))
            for do, value, rest, label in found
            if "aria-disabled" not in rest
        ]

    def wish(self, do, value=""):
        """As this page would send it now."""
        return Wish(do, value, who=self.screen.who, turn=self.update["turn"])

    def must(self, *wishes):
        for wish in wishes:
            assert self.party.deliver(self.wish(*wish.split(" ", 1))) == "", wish

    def tap(self, label):
        (button,) = {b[:2] for b in self.buttons if label in b[2] and b[0] != "close"}
        return self.party.deliver(self.wish(*button))


class Party:
    def __init__(self, start, store=None, deal=1, **settings):
        """`start` is a set-up, or the name of a game to set up."""
        self.venue, self._ids = venue(store), itertools.count()
        self.clock, self.hub = self.venue.clock, Hub(self.venue, describe(0, Choice()), "en")
        is_named = isinstance(start, str)
        start = self.venue.draft(start) if is_named else LiveEvening(Playthrough.begun(start, deal))
        settings = TableSettings(**{"animated": False, "guards_results": False} | settings)
        self.table = Table(self.venue, start, settings)
        self.table.invitation, self.table.code = "x" * 24, "BCD"
        self.hub.stored.keep(self.table)
        self.clock.do(self.table.get_ready())
        self.pages = []
        self.board = self._open(Role.BOARD, None)

    def _open(self, role, guest):
        self.pages.append(page := Page(self, role, guest))
        return page

    def phone(self, seat_of=None):
        page = self._open(Role.PHONE, f"{len(self.pages):x}")
        if seat_of:
            page.must(f"ask {seat_of}")
            self.board.must(f"give {page.screen.guest} for {seat_of}")
        return page

    @property
    def played(self):
        return self.table.evening and self.table.evening.played

    @property
    def view(self):
        return self.played.view

    def deliver(self, wish):
        """Returns why it was refused, or ""."""
        try:
            self.clock.do(self.table.ask(wish._replace(id=f"wish-{next(self._ids)}")))
        except Refusal as refusal:
            return explain(refusal)
        finally:
            self.wait(0)
        return ""

    def wait(self, seconds):
        self.clock.wait(seconds)
        for page in self.pages:
            page.refresh()


def exported(stored, evening):
    return json.loads(export.exported(stored, EveningRef(evening), "json"))


def assert_replays(document, deal):
    """From the export's first players, its moves lead through `Evening` to its balances."""
    common = {"deal": deal, "rounds": document.get("match"), **document["house_rules"]}
    if document["game"] == "lotterie":
        stake = document["minimum_stake"]
        evening = Evening.lotterie(document["first_players"], minimum_stake=stake, **common)
    else:
        limit = document["limit"]
        evening = Evening.seventeen_and_four(document["first_players"], limit=limit, **common)
    for move in document["moves"]:
        evening.play(move)
    balances = [(player["name"], player["balance"]) for player in document["players"]]
    assert list(evening.balances.items()) == balances
    assert evening.settled == document["settled"]
