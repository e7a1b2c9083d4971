"""`kartentisch simulate`: many dealt rounds beside the exact value."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import click

from kartentisch.cli import flags, odds
from kartentisch.games import LOTTERIE, SEVENTEEN
from kartentisch.games.hands import TARGET, SeventeenRules
from kartentisch.games.lotterie import LotterieRules
from kartentisch.games.seventeen import HIGHEST_LIMIT
from kartentisch.odds.tally import CONFIDENCE_95, Tally
from kartentisch.plain import figures
from kartentisch.plain.console import Console
from kartentisch.presentation import answers
from kartentisch.presentation.language import _, decimal, number, percent

LONGEST_EVENING = 100_000
_SECONDS_BETWEEN_LINES = 2


def command() -> click.Group:
    def whole(
        name: str, low: int, high: int | None, about: str, default: int | None = None
    ) -> click.Option:
        kind = flags.whole(low, high) if high else flags.whole(low)
        return click.Option([name], type=kind, default=default, metavar="N", help=about)

    both = [
        whole("--rounds", 1, None, _("Rounds to deal; by default a million."), 1_000_000),
        whole("--seed", 0, None, _("The same seed gives the same result.")),
    ]
    seventeen = [
        whole(
            "--stand-on", 1, TARGET, _("Always stand from this total; by default the best play.")
        ),
        whole("--limit", 1, HIGHEST_LIMIT, _("With --evening: how often is this limit lost?")),
        whole("--bet", 1, HIGHEST_LIMIT, _("The bet in each round of an evening; by default 1.")),
        whole("--evening", 1, LONGEST_EVENING, _("Rounds in one evening.")),
    ]
    return click.Group(
        "simulate",
        help=_("Deal many rounds and compare them with the exact odds."),
        params=flags.shared("plain"),
        commands=[
            click.Command(
                SEVENTEEN,
                help=_("Rounds of 17 & 4, and whole evenings."),
                callback=_seventeen,
                params=[*both, *seventeen, *odds.game_flags(SEVENTEEN)],
            ),
            click.Command(
                LOTTERIE,
                help=_("Rounds of Lotterie with the same prices each time."),
                callback=_lotterie,
                params=[*both, odds.cards_flag(), *odds.game_flags(LOTTERIE)],
            ),
        ],
    )


def _seventeen(
    rounds: int,
    seed: int | None,
    stand_on: int | None,
    limit: int | None,
    bet: int | None,
    evening: int | None,
    as_json: bool,
    **chosen: str | None,
) -> None:
    from kartentisch.odds.simulate_seventeen import EveningPlan, simulate
    from kartentisch.odds.solver import solve

    plan = EveningPlan(limit, bet or 1, evening) if limit and evening else None
    if plan is None and (limit or bet or evening):
        raise click.UsageError(_("To simulate evenings, give both --limit and --evening."))
    if plan and plan.bet > plan.limit:
        raise click.UsageError(_("--bet cannot be more than --limit."))
    if plan and plan.rounds > rounds:
        raise click.UsageError(_("--rounds must be enough for at least one --evening."))
    rules, seed = SeventeenRules.from_text(chosen), _seed(seed)
    tally = _collect(simulate(rules, stand_on, rounds, seed, plan), rounds)
    exact = solve(rules).value(stand_on)
    if as_json:
        _print_json(tally, rounds, seed, exact)
        return
    how = _("Standing from {total}.", total=stand_on) if stand_on else _("With the best play.")
    Console().say(*odds.title(SEVENTEEN, rules), f"{how} {_('Results are in bets.')}")
    _print_report(tally, rounds, seed, exact)
    if plan:
        ruin = _(
            "Evenings: {evenings}, rounds each: {rounds}, bet: {bet}."
            " The limit of {limit} is lost in {share} of them.",
            evenings=tally.evenings,
            share=percent(tally.limits_lost / tally.evenings, 2),
            **plan._asdict(),
        )
        Console().say("", ruin)


def _lotterie(
    rounds: int, seed: int | None, cards: str, as_json: bool, **chosen: str | None
) -> None:
    from kartentisch.odds.lotterie import before_the_draw
    from kartentisch.odds.simulate_lotterie import simulate

    rules, multiples, seed = LotterieRules.from_text(chosen), answers.multiples(cards), _seed(seed)
    exact = float(before_the_draw(multiples, rules).expected)
    tally = _collect(simulate(rules, multiples, rounds, seed), rounds)
    if as_json:
        _print_json(tally, rounds, seed, exact)
    else:
        Console().say(*odds.title(LOTTERIE, rules), _("Results are in minimum stakes."))
        _print_report(tally, rounds, seed, exact)


def _seed(given: int | None) -> int:
    """Chosen here when none is given, so that the report can name it."""
    return int.from_bytes(os.urandom(4)) if given is None else given


def _collect(batches: Iterator[Tally], rounds: int) -> Tally:
    tally = Tally()
    with suppress(KeyboardInterrupt), _progress(rounds) as show:
        for batch in batches:
            tally += batch
            show(tally.rounds)
    if not tally.rounds:
        raise KeyboardInterrupt
    return tally


@contextmanager
def _progress(rounds: int) -> Iterator[Callable[[int], None]]:
    if sys.stderr.isatty() and figures.is_capable_terminal() and not flags.is_set("plain"):
        from rich.console import Console as RichConsole
        from rich.progress import Progress

        with Progress(console=RichConsole(stderr=True), transient=True) as bar:
            task = bar.add_task(_("Dealing (Ctrl+C stops)"), total=1)
            yield lambda done: bar.update(task, completed=done / rounds)
        return
    due = time.monotonic() + _SECONDS_BETWEEN_LINES

    def show(done: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due += _SECONDS_BETWEEN_LINES
            print(f"{number(done)} / {number(rounds)}", file=sys.stderr, flush=True)

    yield show


def _shares(tally: Tally) -> dict[int, float]:
    return {net: tally.results[net] / tally.rounds for net in sorted(tally.results)}


def _print_json(tally: Tally, wanted: int, seed: int, exact: float) -> None:
    report: dict[str, object] = {
        "rounds": tally.rounds,
        "mean": tally.mean,
        "stderr": tally.stderr,
        "exact": exact,
        "seed": seed,
        "interrupted": tally.rounds < wanted,
        "distribution": _shares(tally),
    }
    if tally.evenings:
        report |= {"evenings": tally.evenings, "limit_lost": tally.limits_lost / tally.evenings}
    print(json.dumps(report))


def _print_report(tally: Tally, wanted: int, seed: int, exact: float) -> None:
    mean = decimal(tally.mean, 6, sign=True)
    if tally.stderr is not None:
        spread = decimal(CONFIDENCE_95 * tally.stderr, 6)
        mean = _("{mean} ± {spread} (95 % confidence)", mean=mean, spread=spread)
    rounds = number(tally.rounds)
    if tally.rounds < wanted:
        rounds = _("{done} of {wanted}, then interrupted", done=rounds, wanted=wanted)
    rows = [[_("Seed"), str(seed)], [_("Mean"), mean], [_("Exact"), decimal(exact, 6, sign=True)]]
    Console().say(
        *("", *figures.columns([_("Rounds"), rounds], rows, "<<")),
        *("", *figures.distribution_chart(_shares(tally), flags.style())),
    )
