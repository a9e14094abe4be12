"""What the server gives the page besides a game: dead addresses, looks and names."""

import re
from urllib.parse import urljoin

import pytest

from tictactoe import Game
from tictactoe.web import views


@pytest.mark.parametrize("path", ["game", "a/b/", "a%2Fb/c", "static/no.js", "apis", "a//b"])
def test_a_dead_address_is_a_page_whose_links_work_even_under_a_prefix(server, path):
    answer = server.http.get(server.url + path)
    assert (answer.status_code, answer.headers["content-type"][:9]) == (404, "text/html")
    links = re.findall('(?:href|src)="(.*?)"', answer.text)
    assert any(link.endswith(".css") for link in links)
    for link in set(links):
        # An empty segment is a step to a browser, but not to urljoin.
        address = urljoin(f"{server.url}prefix/{path.replace('//', '/_/')}", link)
        assert address.startswith(f"{server.url}prefix/")
        assert server.http.get(address.replace("prefix/", "")).status_code == 200


@pytest.mark.parametrize("path", ["api", "api/", "api/nothing", "api/games/nothing"])
def test_a_dead_address_of_the_api_is_json(server, path):
    answer = server.http.get(server.url + path)
    assert answer.status_code == 404
    assert answer.json()["error"]


def test_the_look_follows_the_rules():
    looks = {
        "marks": "3x3 ultimate vanishing 6x6k5 15x15k3",
        "discs": "connect4 15x15k5-gravity",
        "stones": "gomoku gomoku-exact renju 9x19k6",
    }
    for look, names in looks.items():
        assert {views.board(Game(name))["drawing"]["look"] for name in names.split()} == {look}
