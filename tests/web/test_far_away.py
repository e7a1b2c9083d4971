"""Behind the host's proxy. The clients here say what a proxy would, until Caddy comes."""

import os
import re
import shutil
import socket
from contextlib import ExitStack

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from kartentisch.hosts.server import guards
from kartentisch.ui.web import limits
from kartentisch.ui.web.application import own_paths
from kartentisch.ui.web.public_url import PublicUrl
from tests.drivers import caddy, program
from tests.drivers.disk import stored_moves
from tests.drivers.pages import PHONE, later, open_table, sees, tool
from tests.drivers.screens import layout_faults, listed
from tests.drivers.server import Client, Server

HOST = "cards.example.org"
PUBLIC = f"https://{HOST}/karten"


@pytest.fixture
def server_flags():
    return "--public-url", PUBLIC


@pytest.fixture
def table(server):
    return server.host().open_table("lotterie")


def afar(address="198.51.100.1", **more):
    return {"Host": HOST, "X-Forwarded-For": address, **more}


def guess(server, code, headers):
    return Client(server).request("/karten/join", {"code": code}, headers).status


def code_of(server, table):
    return server.host().request(f"{table}/tv").text.partition('class="code">')[2][:6]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://cards.example.org", (HOST, "")),
        (" HTTPS://Cards.Example.org:443/ ", (HOST, "")),
        ("https://cards.example.org:8443/a/Karten-2/", (f"{HOST}:8443", "/a/Karten-2")),
        ("https://karten.müller.example", ("karten.xn--mller-kva.example", "")),
        ("https://[2001:db8::1]:8443", ("[2001:db8::1]:8443", "")),
    ],
)
def test_an_address_as_people_type_it(typed, meant):
    assert PublicUrl.of(typed) == meant


@pytest.mark.parametrize(
    ("cause", "addresses"),
    [
        ("begin with https://", ["", HOST, f"http://{HOST}", f"https:/{HOST}"]),
        ("a part with", [f"{PUBLIC}?a=1", f"{PUBLIC}#a", f"https://jo:secret@{HOST}"]),
        (
            "name or port",
            ["https://", "https://a b", "https://a..b", "https://a;b", "https://[::1"],
        ),
        ("name or port", [f"https://{HOST}:{port}" for port in (0, 65536, "x")]),
        ("with xn--", ["https://karten.weiß.example"]),
        ("a page of its own", [f"https://{HOST}/t", f"https://{HOST}/odds/mine"]),
        ("Its path", [f"{PUBLIC}/{part}" for part in ("..", "a b", "/a", "ä", '"', "a;b", "%41")]),
    ],
)
def test_a_wrong_address_is_told_why(home, cause, addresses):
    for address in addresses:
        with pytest.raises(ValueError, match=cause):
            PublicUrl.of(address, own_paths())
    done = program.run(home, "serve", "--no-browser", "--public-url", addresses[-1])
    assert done.returncode == 2 and "--public-url" in done.err and cause in done.err


def test_the_server_stays_on_loopback(home):
    with program.start(home, "serve", "--no-browser", "--port", 0, "--public-url", PUBLIC) as serve:
        assert PUBLIC in program.read_until(serve, "Ctrl+C")
        listening = [each.laddr.ip for each in psutil.Process(serve.pid).net_connections()]
        serve.kill()
    assert listening == ["127.0.0.1"]


@pytest.mark.parametrize("host", [HOST, "the server's own"])
@pytest.mark.parametrize("path", ["/karten", ""], ids=["kept", "cut off"])
def test_pages_cookies_and_redirects_keep_to_the_public_address(server, table, host, path):
    headers = afar(Host=HOST if host == HOST else f"127.0.0.1:{server.port}")
    page = Client(server).request(f"{table.replace('/karten', path)}/tv?lang=en", headers=headers)
    assert f'data-link="https://{HOST}{table}"' in page.text
    assert 'src="/karten/static/table.js"' in page.text
    assert f"connect-src 'self' wss://{HOST};" in page.headers["Content-Security-Policy"]
    cookies = page.headers.get_all("Set-Cookie")
    assert cookies and all("Secure" in each and "Path=/karten;" in each for each in cookies)
    for asked, reached in (("/tables", "/karten/"), ("/join/", f"{PUBLIC}/join")):
        assert Client(server).request(path + asked, headers=headers).headers["Location"] == reached
    door = Client(server).request(path or "/", headers=headers).text
    assert "Join a table" in door and "Are you the host?" not in door


@pytest.mark.parametrize(
    "server_flags", [("--public-url", f"https://vier-lange-worte-eines-tunnels.{HOST}/kartentisch")]
)
def test_a_long_address_fits_on_the_board(visit, server):
    board = open_table(visit, server, "Mit Freunden: Lotterie", locale="de-DE", has_touch=True)
    assert not listed(layout_faults(board))


def test_for_the_host_it_is_plain_http_as_ever(server, table):
    assert "Secure" not in server.host().request(table).headers["Set-Cookie"]


def test_a_proxy_that_adds_no_header_is_told_so_and_makes_nobody_local(server, table):
    """So nginx asks, unless it is told otherwise."""
    for client, path, form, headers in (
        *((Client(server), path, None, {}) for path in ("/", table, "/odds", "/host/wrong")),
        (server.host(), "/tables", {"game": "lotterie"}, {"Origin": f"https://{HOST}"}),
    ):
        answer = client.request(path, form, headers)
        assert (answer.status, "X-Forwarded-For is missing" in answer.text) == (403, True)


@pytest.mark.real_server
def test_other_hosts_and_origins_are_still_refused(server, table):
    own = f"127.0.0.1:{server.port}"
    origins = (
        f"http://{HOST}",
        f"https://{HOST}:8443",
        "https://example.org",
        f"http://{own}",
        "null",
    )
    for headers in (
        *(afar(Origin=origin) for origin in origins),
        *(afar(Host=host) for host in ("example.org", f"{HOST}:8443", f"{HOST}.example.net")),
        {"Host": "example.org", "X-Forwarded-Host": HOST},
        {"Origin": f"https://{HOST}"},
    ):
        assert Client(server).request(table, headers=headers).status == 403, headers
    address, forwarded = f"ws://{own}{table}/tv/live", {"X-Forwarded-For": "198.51.100.1"}
    with connect(address, origin=f"https://{HOST}", additional_headers=forwarded, proxy=None) as tv:
        assert "html" in tv.recv()
    with pytest.raises(InvalidStatus):
        connect(address, origin=f"http://{own}", additional_headers=forwarded, proxy=None)


@pytest.mark.parametrize(
    ("peer", "forwarded", "counted"),
    [
        ("127.0.0.1", "127.0.0.1, 203.0.113.9,198.51.100.1", "198.51.100.1"),
        ("127.0.0.1", "2001:db8::17", "2001:db8::/64"),
        ("127.0.0.1", "::ffff:198.51.100.1", "198.51.100.1"),
        ("127.0.0.1", "unknown", "127.0.0.1"),
        ("192.168.1.7", "198.51.100.1", "192.168.1.7"),
    ],
)
def test_whose_address_counts(peer, forwarded, counted):
    headers = guards.Headers({"x-forwarded-for": forwarded})
    assert guards._visitor({"client": (peer, 1)}, headers) == counted


@pytest.mark.parametrize("server_flags", [()])
def test_without_the_flag_nothing_forwarded_is_believed(server):
    claims = [{"X-Forwarded-For": f"198.51.100.{n}"} for n in range(12)]
    assert [Client(server).request("/join", {"code": "X"}, c).status for c in claims][-1] == 429
    assert Client(server).request("/", headers=afar()).status == 403


def test_guessers_lock_out_only_themselves(server, table):
    code = code_of(server, table)
    for guesser in range(9):
        claims = [afar(f"203.0.113.{n}, 198.51.100.{guesser}") for n in range(13)]
        statuses = [guess(server, "X", claim) for claim in claims]
        assert statuses[0] == 404 and 429 in statuses
    assert guess(server, code, afar("198.51.100.99")) == 303
    assert server.host().request("/join", {"code": code}).status == 303


@pytest.mark.real_server
def test_strangers_leave_the_connections_and_the_odds_to_the_guests(server, table):
    guest = Client(server)
    guest.request(table, headers=afar())
    with ExitStack() as held:
        for stranger in range(limits.CONNECTIONS):
            slow = held.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            headers = (
                f"Host: {HOST}\r\nX-Forwarded-For: 10.0.{stranger % 250}.1\r\nContent-Length: 9"
            )
            slow.sendall(f"POST /karten/join HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        for path in (table, "/karten/static/table.js", "/karten/odds/lotterie"):
            assert guest.request(path, headers=afar()).status == 200
        assert Client(server).request(table, headers=afar()).status == 200
    assert 'href="/karten/static/' in guest.received[-1]
    while (odds := Client(server).request("/odds/lotterie", headers=afar())).status == 429:
        pass  # until the strangers' ration has filled up again
    assert odds.status == 403


def test_a_stranger_is_rationed_whatever_cookies_they_make_up(server, table):
    stranger = Client(server)
    stranger.cookies = {"kartentisch-invitation": "x" * 24, "kartentisch-device": "x" * 24}
    asked = (stranger.request("/t/x", headers=afar()) for _ in range(3 * limits.ONE_STRANGER[0]))
    assert any(answer.status == 429 for answer in asked)
    assert Client(server).request("/", headers=afar("198.51.100.2")).status == 200


class TestThroughCaddy:
    @pytest.fixture
    def server(self, home, tmp_path):
        if not shutil.which("caddy"):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("needs caddy")
        line = socket.create_server(("127.0.0.1", 0))
        public = f"https://{caddy.NAME}:{line.getsockname()[1]}{caddy.PATH}"
        with (
            Server(home, "--public-url", public, "--no-animation") as server,
            caddy.caddy(tmp_path, server.port) as port,
            caddy.slow_line(line, port),
        ):
            server.public = public
            yield server

    def test_a_whole_evening(self, visit, server, home):
        board = open_table(visit, server, "With friends: Lotterie")
        link, far = board.get_attribute(".qr", "data-link"), {"ignore_https_errors": True}
        assert link.startswith(f"{server.public}/t/")
        anna, ben = (visit(at, PHONE, has_touch=True, **far) for at in (link, server.public))
        ben.fill("#code", board.inner_text(".code"))
        ben.get_by_role("button", name="Join in").tap()
        for phone, name in ((anna, "Anna"), (ben, "Ben")):
            phone.wait_for_selector("[data-turn]")
            phone.fill("input", name)
            phone.tap("#send-join")
            sees(board, name)
        board.keyboard.type("n21")
        for phone in (anna, ben):
            sees(phone, "worth to you?")
            for _quick_tap in range(2):
                phone.tap("#do-buy3")
            expect(phone.locator(".in-front .card")).to_have_count(2)
            phone.tap("#do-pass")
        tool(anna, "odds")
        expect(anna.locator("main")).to_contain_text("93.75")
        anna.wait_for_load_state()
        anna.get_by_role("button", name="Menu").tap()
        anna.get_by_role("link", name="To the table").tap()
        anna.wait_for_selector("[data-turn]")
        server.kill()
        server.start()
        sees(ben, "Anna is buying")
        expect(board.locator("#offline")).to_be_empty()
        board.reload()
        board.wait_for_selector("[data-turn]")
        board.keyboard.type("ddddd")
        sees(board, "Round 1 is over")
        for control in ("do-end", "answer-yes"):
            later(board)
            board.click(f"#{control}")
        for phone in (anna, ben):
            sees(phone, "Settlement")
        assert stored_moves(home) == [*["buy 3", "buy 3", "pass"] * 2, *["draw"] * 5, "settle"]
        assert {(each["secure"], each["path"]) for each in ben.context.cookies()} == {
            (True, caddy.PATH)
        }
        board.click("#tool-menu")
        board.get_by_role("link", name="Replay").click()
        board.wait_for_load_state()
        board.keyboard.press("End")
        replay = re.escape(f"{server.url}{caddy.PATH}/evenings/1/replay?move=12&")
        expect(board).to_have_url(re.compile(replay))
