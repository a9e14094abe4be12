"""The TicTacToe class put through wins, a tie and refused moves.

Run it from the repository's root: python3 -m examples.classroom
"""

from tictactoe import TicTacToe


def scenario(title: str, cells: str, game: TicTacToe) -> TicTacToe:
    print(f"\n{title}:")
    for cell in cells.split():
        row, col = cell.split(",")
        game.play(int(row), int(col))
    return game


def main() -> None:
    print("Below should be an empty board:")
    print(TicTacToe())

    for title, cells, game in [
        ("Testing diagonal win (X should win)", "0,0 0,1 0,2 1,0 1,1 1,2 2,0", TicTacToe()),
        ("Testing other diagonal win (X should win)", "0,2 0,1 0,0 1,2 1,1 1,0 2,2", TicTacToe()),
        ("Testing row 1 win (X should win)", "1,0 0,1 1,1 0,2 1,2", TicTacToe()),
        ("Testing row 1 win (O should win)", "1,0 0,1 1,1 0,2 0,0 2,2 1,2", TicTacToe(xturn=False)),
    ]:
        print(scenario(title, cells, game))

    tied = TicTacToe("Arthur", "Ford", xturn=False)
    print(scenario("Tie game", "1,1 2,2 1,2 1,0 2,0 0,2 0,1 2,1 0,0", tied))
    scenario("Testing making a move after 9 plays", "0,1", tied)

    named = TicTacToe("Arthur", "Ford")
    print(scenario("Testing col 1 win (Arthur should win)", "1,1 2,2 0,1 2,0 2,1", named))

    for mistake, cells in [
        ("playing the same position", "0,0 0,0"),
        ("the out of range error", "0,0 -1,0 0,-1 3,0 0,3"),
    ]:
        game = scenario(f"Testing {mistake} (it should be O's turn again)", cells, TicTacToe())
        print("Incorrect, it should be O's turn." if game.is_xturn() else "It is O's turn!")


if __name__ == "__main__":
    main()
