import re
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
import segno
from hypothesis import given
from hypothesis import strategies as st

import kartentisch
from kartentisch.drawing import palette
from kartentisch.ui.web import rendering
from kartentisch.ui.web.chart import chart
from kartentisch.ui.web.host import Network
from kartentisch.ui.web.live.table_html import Invitation
from kartentisch.vocabulary.packs import Pack
from tests.drivers.server import Client

BARE = {
    "title": "",
    "settings": {},
    "ways": [("/", "", False)],
    "is_host": True,
    "query": "",
    "minutes": 2,
}


def test_the_qr_code_holds_the_invitation_s_link():
    site = Network(8174, frozenset(), "http://192.0.2.7:8174", lan=True)
    expected = segno.make_qr("http://192.0.2.7:8174/t/token", error="m")
    page = rendering.render("hand_over.html", **BARE, link=Invitation(site, "token", "CODE").link)
    drawn = expected.svg_inline(border=3, omitsize=True)
    assert drawn in page
    assert "style" not in drawn  # which the content security policy would drop


def test_a_chart_runs_from_the_highest_balance_at_the_top_to_the_lowest():
    drawn = chart(["Jo"], [[0, 30, -10]], "Round")
    assert drawn.curves[0].points == [(0, 225), (165, 0), (330, 300)]
    assert drawn.levels == {30: 0, 20: 75, 10: 150, 0: 225, -10: 300}
    assert drawn.steps == {0: 0, 1: 165, 2: 330}


@given(st.lists(st.integers(-50, 50), min_size=1, max_size=16))
def test_a_chart_s_names_neither_overlap_nor_change_their_order(balances):
    drawn = chart(["Jo"] * len(balances), [[0, balance] for balance in balances], "Round")
    labels = [y for _end, y in sorted((line.points[-1][1], line.label_y) for line in drawn.curves)]
    assert all(lower - upper >= 19 for upper, lower in pairwise(labels))
    assert 0 <= labels[0] <= labels[-1] <= 300


@pytest.mark.parametrize("pack", Pack)
def test_a_pack_is_one_sheet_with_a_picture_for_each_card(server, pack):
    sheet = (guest := Client(server)).request(f"/packs/de/{pack}.css")
    pictures = dict(
        re.findall(r'\.(c\d+-\d){background-image:url\("data:image/svg\+xml,(.*)"', sheet.text)
    )
    drawn = {name: ElementTree.fromstring(unquote(svg)) for name, svg in pictures.items()}
    assert len(drawn) == 52
    assert drawn["c12-1"].findtext("{*}text") == ("O" if pack is Pack.GERMAN else "D")
    heads = (re.search(r"1\.15 1\.15\)'>(.*)", unquote(svg)) for svg in pictures.values())
    assert len({head[1].partition("</g></g>")[0] for head in heads if head}) == 12
    again = guest.request(f"/packs/de/{pack}.css", headers={"If-None-Match": sheet.headers["ETag"]})
    assert (again.status, again.headers["Cache-Control"]) == (304, "no-cache")


def test_a_page_without_cards_asks_for_no_pack(server):
    pages = [server.host().request(path).text for path in ("/", "/stats", "/backup")]
    assert ["/packs/en/" in page for page in pages] == [True, False, False]


@pytest.mark.real_server
def test_the_terminal_has_the_tokens_colours(server):
    tokens = Client(server).request("/static/look/tokens.css").text
    assert f"--felt: {palette.FELT};" in tokens
    assert len(set(palette.PEOPLE)) == 8


def test_only_the_tokens_name_colours():
    sheets = Path(kartentisch.__file__).parent.rglob("*.css")
    outside_a_token = re.compile(r"(?m)^(?!  --).*?(#[0-9a-f]{3,8})\b(?=[;,) ])")
    named = [found for sheet in sheets for found in outside_a_token.findall(sheet.read_text())]
    assert named == ["#000b"]  # older browsers give a dialogue's backdrop no tokens
