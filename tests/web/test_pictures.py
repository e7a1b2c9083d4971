import re

import segno

from kartentisch.web import pictures


def test_the_qr_code_s_path_covers_exactly_its_dark_squares():
    link = "http://192.0.2.7:8174/t/invitation"
    side, path = pictures.qr_code(link)
    runs = (map(int, run) for run in re.findall(r"M(\d+) (\d+)v1H(\d+)v-1z", path))
    drawn = {(x, y) for start, y, end in runs for x in range(start, end)}
    matrix = segno.make_qr(link, error="m").matrix
    border = (side - len(matrix)) // 2
    assert border > 0
    assert drawn == {
        (x + border, y + border)
        for y, row in enumerate(matrix)
        for x, dark in enumerate(row)
        if dark
    }


def test_a_chart_runs_from_the_highest_balance_at_the_top_to_the_lowest():
    chart = pictures.chart([[0, 30, -10]])
    assert chart.lines == [[(0, 210), (250, 0), (500, 280)]]
    assert chart.levels == {30: 0, 0: 210, -10: 280}
