"""The tool that computes the opening book, on a board small enough for minimax."""

from tictactoe import start
from tools.make_book import Author

from .engine.test_book import layers
from .engine.test_gravity import after, minimax


def test_the_tool_agrees_with_minimax_and_resumes(tmp_path):
    path, empty = tmp_path / "book.txt", start("3x4k3-gravity")
    first = Author(path, empty, quick=0)
    first.cover(2)
    first.save()
    second = Author(path, empty, quick=0)
    second.cover(2)
    assert first.added and not second.added
    second.win()
    assert second.added
    for marks, layer in enumerate(layers(empty, 4)):
        for position in layer:
            if verdict := second.book.get(position):
                assert verdict.value == minimax(position)[0] == after(position, verdict.move)[0]
                assert verdict.plies in (None, minimax(position)[1])
            assert verdict or marks > 2
