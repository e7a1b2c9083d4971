import segno

from kartentisch.web.chart import chart
from kartentisch.web.network import Site
from kartentisch.web.pictures import Invitation


def test_the_qr_code_holds_the_invitation_s_link():
    site = Site(8174, frozenset(), "http://192.0.2.7:8174", lan=True)
    expected = segno.make_qr("http://192.0.2.7:8174/t/token", error="m")
    drawn = Invitation(site, "token", "CODE").qr_code
    assert drawn == expected.svg_inline(border=3, omitsize=True)
    assert "style" not in drawn  # which the content security policy would drop


def test_a_chart_runs_from_the_highest_balance_at_the_top_to_the_lowest():
    drawn = chart([[0, 30, -10]])
    assert drawn.lines == [[(0, 210), (250, 0), (500, 280)]]
    assert drawn.levels == {30: 0, 0: 210, -10: 280}
