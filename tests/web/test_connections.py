from unittest.mock import Mock

from kartentisch.web import limits
from kartentisch.web.connections import Sweeper
from tests.drivers.evenings import Clock


def connection(*attributes, closing=False):
    made = Mock(["transport", *attributes])
    made.transport.is_closing.return_value = closing
    return made


def test_only_connections_that_are_stuck_are_cut():
    silent, busy = connection("cycle"), connection("cycle")
    open_socket, clogged = connection(), connection(closing=True)
    everyone, sweeper = [silent, busy, open_socket, clogged], Sweeper(clock := Clock())
    for _second in range(limits.STALLED_SECONDS + 1):
        sweeper.sweep(everyone)
        busy.cycle, clock.now = object(), clock.now + 1
    assert [each.transport.abort.called for each in everyone] == [True, False, False, True]
