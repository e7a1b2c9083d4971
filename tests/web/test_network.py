import socket
from contextlib import contextmanager
from ipaddress import IPv4Address
from unittest.mock import MagicMock, Mock

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from kartentisch.hosts.server import network
from kartentisch.ui.web import limits
from tests.drivers import program
from tests.drivers.clock import Clock
from tests.drivers.disk import linux_only
from tests.drivers.server import Server


@pytest.mark.parametrize(
    ("adapters", "chosen"),
    [
        ("lo 127.0.0.1,docker0 172.17.0.1,tun0 10.8.0.2,wlan0 192.168.178.20", "192.168.178.20"),
        ("vboxnet0 192.168.56.1,br-1f 192.168.16.1,en0 10.0.0.5", "10.0.0.5"),
        ("Hyper-V Virtual Ethernet 172.20.0.1,Intel Wi-Fi 172.16.3.4", "172.16.3.4"),
        ("lo 127.0.0.1,eth0 169.254.3.3", "None"),
    ],
)
def test_the_home_network_is_preferred(adapters, chosen):
    pairs = (adapter.rpartition(" ") for adapter in adapters.split(","))
    assert str(network.home_address((name, IPv4Address(ip)) for name, _, ip in pairs)) == chosen


def test_a_flag_overrides_the_address():
    site = network.describe(8174, network.Choice(True, IPv4Address("192.0.2.7")))
    assert site.for_phones == "http://192.0.2.7:8174"
    assert [
        site.is_own(host) for host in ("192.0.2.7:8174", "192.0.2.7", "example.invalid:8174")
    ] == [True, False, False]


HOME = "127.0.0.2"  # Linux has it on loopback
AT_HOME = f"""
from ipaddress import IPv4Interface
from kartentisch.hosts.server import network
network.adapters = lambda: [("wlan0", IPv4Interface("{HOME}/32"))]
network.is_up, network.home_address = bool, lambda found: found[0][1]"""


@contextmanager
def at_home(home, tmp_path, *flags):
    """A server whose home network is another address of this machine's loopback."""
    with Server(home, *flags, command=program.patched(tmp_path, AT_HOME), address=None) as server:
        yield server
        assert server.stop() == (0, "")


def listening(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return {each.laddr.ip for each in sockets if each.status == "LISTEN"}


@linux_only
def test_only_this_computer_connects_until_phones_are_let_in_and_after(home, tmp_path):
    with at_home(home, tmp_path) as server:
        host = server.host()
        board = host.screen(table := host.open_table("lotterie"), "board")
        for _time in range(2):
            assert listening(server) == {"127.0.0.1"}
            assert "only this computer can connect" in board.wait_for("Let phones join")
            board.must("let-phones-join", "let-phones-join")
            assert listening(server) == {"127.0.0.1", HOME}
            assert f'data-link="http://{HOME}:{server.port}{table}"' in board.update["html"]
            with connect(f"ws://{HOME}:{server.port}{table}/tv/live", proxy=None) as tv:
                assert "Join by phone" in tv.recv()
                host.request("/host", {"phones": "no"})
                with pytest.raises(ConnectionClosed):
                    while True:
                        tv.recv(20)
        board.must("answer n")


@linux_only
def test_lan_lets_them_in_from_the_start_and_can_be_undone(home, tmp_path):
    with at_home(home, tmp_path, "--lan") as server:
        assert listening(server) == {"127.0.0.1", HOME}
        server.host().request("/host", {"phones": "no"})
        assert listening(server) == {"127.0.0.1"}


@linux_only
def test_a_port_that_is_taken_in_the_home_network_is_named(home, tmp_path):
    with at_home(home, tmp_path) as server, socket.create_server((HOME, server.port)):
        told = server.host().request("/host", {"phones": "yes"}).text
        assert "another program has our port" in told
        assert "Let phones join" in server.host().request("/host").text


@pytest.mark.real_server
def test_a_port_in_use(home, server):
    done = program.run(home, "serve", "--no-browser", "--port", server.port)
    assert done.returncode == 1
    assert f"Port {server.port} cannot be opened. It is in use" in done.err


def test_wrong_codes_block_one_address_for_a_while():
    clock = Clock()
    guesses = limits.WrongCodes(clock)
    for _guess in range(limits.WRONG_CODES_PER_MINUTE):
        assert not guesses.blocks("one")
        guesses.note("one")
    assert (guesses.blocks("one"), guesses.blocks("another")) == (True, False)
    clock.now += 60
    assert not guesses.blocks("one")


def test_the_guesses_of_all_hold_up_only_those_who_have_guessed_wrong():
    guesses = limits.WrongCodes(Clock())
    for address in range(10 * limits.WRONG_CODES_PER_MINUTE):
        assert not guesses.blocks("0")
        guesses.note(str(address))
    assert (guesses.blocks("0"), guesses.blocks("a guest")) == (True, False)


def test_a_port_is_in_use_even_where_the_system_would_share_it(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(socket, "create_server", Mock())
        with pytest.raises(network.CannotListen, match=r"in use.* --lan"):
            network.listen(taken.getsockname()[1], network.Choice(lan=True))


def test_an_adapter_that_is_down_is_passed_over(monkeypatch):
    addresses = {"eth0": "192.168.1.5", "wlan0": "10.0.0.7"}
    adapters = [
        Mock(nice_name=name, ips=[Mock(ip=ip, network_prefix=24)]) for name, ip in addresses.items()
    ]
    probe = MagicMock()
    probe.__enter__().getsockname.return_value = ("10.0.0.7", 0)  # the only route
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr(socket, "socket", lambda **_kind: probe)
    assert network.describe(1, network.Choice(lan=True)).for_phones == "http://10.0.0.7:1"


@pytest.mark.real_server
def test_a_second_start_shows_the_table_that_is_open(server, home, monkeypatch):
    monkeypatch.setattr("webbrowser.open", opened := Mock())
    monkeypatch.setattr("kartentisch.hosts.cli.serve.DEFAULT_PORT", server.port)
    assert program.run(home, "serve").returncode == 1
    opened.assert_called_once_with(f"{server.url}/")
