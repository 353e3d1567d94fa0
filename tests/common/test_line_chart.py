import pytest
from django.template.loader import render_to_string

from tables.common.line_chart import Dot, Level, Line, LineChart, evenly_spaced, round_levels


def drawn(values, **parts):
    line, grid = (
        Line(evenly_spaced(values), name="<Ann>"),
        round_levels(min(values), max(values), str),
    )
    chart = LineChart(description="A chart", lines=[line], grid=grid, x_labels=[], **parts)
    return render_to_string("common/line_chart.html", {"chart": chart})


@pytest.mark.parametrize(
    ("low", "high", "levels"),
    [(785, 1195, range(700, 1201, 100)), (-7, 2, range(-8, 3, 2)), (1000, 1000, [1000, 1001])],
)
def test_a_grid_holds_its_range_in_round_steps(low, high, levels):
    assert [level.y for level in round_levels(low, high, str)] == list(levels)


def test_values_are_placed_in_percent_from_the_top_left():
    html = drawn([10, 0, 5], baseline=10, dots=[Dot(evenly_spaced([10, 0])[1], "ring")])
    assert 'points="0,0 50,100 100,50"><title>&lt;Ann&gt;</title>' in html
    assert 'class="baseline" d="M0 0H100"' in html
    assert 'class="ring" cx="50.0%" cy="100.0%"' in html


def test_a_limit_is_drawn_only_if_it_is_in_the_picture():
    assert "Gone" in drawn([10, 0], limit=Level(0, "Gone"))
    assert "Gone" not in drawn([10, 0], limit=Level(-1, "Gone"))
