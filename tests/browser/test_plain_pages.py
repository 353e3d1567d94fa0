import pytest

from tests.browser.checks import assert_well_made


@pytest.mark.parametrize("width", [360, 1280])
def test_the_pages_of_a_visitor_are_accessible(server, visit, width):
    for path in ("/", "/rules/", "/fairness/", "/accounts/login/", "/no-such-page/"):
        page = visit(server.url + path, width=width)
        assert_well_made(page)
