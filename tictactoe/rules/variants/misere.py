"""Misère: a line loses."""

from ..position import Mark
from ..variant import Property, Rules


class Misere(Rules):
    games = {"misere": (3, 3, 3)}
    suffix = "-misere"
    summary = "Take turns to mark a free cell. Whoever makes {k} in a row loses."
    claims = Property.LINE_LOSES | Property.SYMMETRIC

    def winner(self, maker: Mark) -> Mark:
        return maker.other
