"""The host's tablet, and passing an invitation on."""

import re
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from kartentisch.ui.web import limits
from kartentisch.ui.web.host_keys import HostKeys
from tests.drivers import program
from tests.drivers.clock import venue
from tests.drivers.pages import button, open_table, sees, tool
from tests.drivers.screens import faults, listed
from tests.drivers.server import Client


def offer(host):
    page = host.request("/hand-over", {"any": "thing"}).text
    return urlsplit(re.search(r'data-link="(.*?)"', page)[1]).path


def becomes_host(server, path):
    (tablet := Client(server)).request(path)
    return tablet.request("/evenings").status == 200


def test_the_code_is_shown_on_request_holds_no_key_and_works_once(server):
    host = server.host()
    assert "/hand-over/" not in host.request("/").text
    path = offer(host)
    assert server.host_link.rpartition("/")[2] not in host.received[-1]
    host.request(path)
    assert not becomes_host(server, f"{path}x")
    assert becomes_host(server, path)
    assert not becomes_host(server, path)
    assert "used up or too old" in Client(server).request(path).text


def test_a_new_code_or_done_withdraws_it(server):
    host = server.host()
    first, second = offer(host), offer(host)
    assert not becomes_host(server, first)
    host.request("/hand-over")
    assert not becomes_host(server, second)


@pytest.mark.parametrize(("late", "works"), [(-30, True), (1, False)])
def test_it_runs_out(server, late, works):
    path, later = offer(server.host()), time.time() + limits.HAND_OVER_SECONDS + late
    server.hub.keys._clock = lambda: later
    assert becomes_host(server, path) == works


def handed_over(server, host):
    (tablet := Client(server)).request(offer(host))
    return tablet


def is_host(client):
    return client.request("/evenings").status == 200


def is_cut_off(screen):
    with pytest.raises(ConnectionClosed):
        screen.wait_for("never")
    return True


def test_a_tablet_has_a_token_of_its_own_which_the_host_withdraws(server, file):
    host = server.host()
    first, second = handed_over(server, host), handed_over(server, host)
    (token,) = first.cookies.values()
    assert server.host_link.rpartition("/")[2] not in "".join(first.received)
    assert token.encode() not in file.read_bytes()
    assert Client(server).request(f"/host/{token}").status == 403
    for path, form in (("/host", None), ("/host", {"renew": "yes"}), ("/hand-over", {"a": "b"})):
        assert first.request(path, form).status == 403
    server.kill()
    server.start()
    board = first.screen(first.open_table("lotterie"), "board")
    assert "cannot be done" in board.wish("let-phones-join")
    assert host.request("/host").text.count('name="withdraw"') == 2
    digest = re.search(r'name="withdraw" value="(.*?)"', host.request("/host").text)[1]
    host.request("/host", {"withdraw": digest})
    assert is_cut_off(board)
    server.kill()
    server.start()
    assert list(map(is_host, (host, first, second))) == [True, False, True]


def test_a_token_lapses_after_a_day_unused(store):
    clock, saver = (at := venue(store)).clock, at.saver
    keys = HostKeys(store, saver, clock)
    used, unused = keys.redeem(), keys.redeem()
    clock.now += limits.UNUSED_SECONDS - 1
    keys.note_use(used)
    clock.now += 1
    keys.note_use(unused)
    clock.do(keys.save())
    for each in (keys, HostKeys(store, saver, clock)):
        assert (each.admits(used), each.admits(unused), len(each.devices)) == (True, False, 1)


@pytest.mark.real_server
@pytest.mark.short_walk
def test_a_new_host_link_withdraws_everything(server, party):
    host, old_link = party.host, urlsplit(server.host_link).path
    closed = host.open_table("17und4")
    host.screen(closed, "board").must("answer 100", "answer Jo", "bet 5")
    host.request("/tables", {"close": closed.removeprefix("/t/")})
    other, tablet, offered = server.host(), handed_over(server, host), offer(host)
    code = re.search(r'class="code">(\w+)', party.board.update["html"])[1]
    told = host.request(host.request("/host", {"renew": "yes"}).headers["Location"]).text
    new_link = re.search(
        r"http://[\w.:/-]+", program.read_until(server.process, "new link").splitlines()[-1]
    )[0]
    assert new_link in told and is_cut_off(party.anna)
    assert not any([is_host(other), is_host(tablet), becomes_host(server, offered)])
    server.kill()
    server.start()
    assert (server.host_link, is_host(host), becomes_host(server, old_link)) == (
        new_link,
        True,
        False,
    )
    anna = party.browsers[0]
    assert closed not in host.request("/tables", {"evening": "2"}).headers["Location"]
    for path, form in ((party.table, None), (closed, None), ("/join", {"code": code})):
        assert anna.request(path, form).status == 404
    table = host.request("/tables", {"evening": "1"}).headers["Location"].removesuffix("/board")
    anna.screen(table).must("buy 2")


@pytest.mark.short_walk
def test_the_tablet_opens_a_table_as_the_banker(visit, server):
    computer = visit(server.host_link, locale="de-DE", has_touch=True)
    computer.goto(f"{server.url}/host")
    computer.click("#hand-over")
    link = computer.get_attribute(".qr", "data-link")
    assert not listed(faults(computer))
    tablet = visit(link, (820, 1180), has_touch=True)
    assert tablet.url == f"{server.url}/"
    button(tablet, "Play: Lotterie").tap()
    button(tablet, "2").tap()
    expect(tablet.locator(".in-front .card")).to_have_count(1)


def test_an_invitation_is_copied_or_shared(visit, server):
    board = open_table(visit, server, "With friends: 17 & 4")
    link = board.get_attribute(".qr", "data-link")
    board.click("#do-invite")
    expect(board.locator("#problem")).to_contain_text("Copied")
    board.focus("#field-name")
    board.keyboard.press("Control+V")
    expect(board.locator("#field-name")).to_have_value(link)
    tablet = open_table(visit, server, "Play: 17 & 4", has_touch=True, is_mobile=True)
    sees(tablet, "Your bet")
    tablet.evaluate("navigator.share = async (data) => (window.shared = data); 0")
    tool(tablet, "players")
    tablet.tap("#players-invite")
    assert tablet.evaluate("shared") == {"text": tablet.get_attribute(".qr", "data-link")}
