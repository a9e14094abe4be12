"""Tables in SQLite."""

from __future__ import annotations

import json
import sqlite3
import time
from pathlib import Path

from ..game.record import read_record, write_record
from ..rules.errors import TicTacToeError
from .table import Table

VERSION = 1
CHANGING = "record", "version", "holders", "earlier", "proposal", "computer_to_move", "touched"
SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    opponent TEXT NOT NULL,
    record TEXT NOT NULL,
    version INTEGER NOT NULL,
    holders TEXT NOT NULL,
    earlier TEXT NOT NULL,
    proposal TEXT NOT NULL,
    computer_to_move INTEGER NOT NULL,
    touched REAL NOT NULL
);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Store:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / "games.sqlite3"
        try:
            self._db = sqlite3.connect(path, timeout=1, isolation_level=None)
            # The server keeps games in memory too, so a second one must not share the file.
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
            [version] = self._db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise TicTacToeError(f"{path} is version {version}, and needs a newer tictactoe")
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = NORMAL")
            self._db.executescript("BEGIN EXCLUSIVE; COMMIT;" if version else SCHEMA)
            [self.count] = self._db.execute("SELECT count(*) FROM games").fetchone()
        except sqlite3.Error as error:
            cause = "another server is using it; try --data" if "locked" in str(error) else error
            raise TicTacToeError(f"cannot open {path}: {cause}") from None

    def load(self, id: str) -> Table | None:
        columns = "opponent, record, version, holders, earlier, proposal"
        row = self._db.execute(f"SELECT {columns} FROM games WHERE id = ?", [id]).fetchone()
        if not row:
            return None
        opponent, record, version, *rest = row
        return Table(id, opponent, read_record(record), version, *map(json.loads, rest))

    def save(self, table: Table) -> None:
        self._db.execute(
            # Not REPLACE, which would rewrite the index too and treble what goes to the disk.
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE "
            "SET " + ", ".join(f"{column} = excluded.{column}" for column in CHANGING),
            [
                *(table.id, table.opponent, write_record(table.game), table.version),
                *map(json.dumps, (table.holders, table.earlier, table.proposal)),
                *(table.computer_to_move, time.time()),
            ],
        )

    def waiting_for_computer(self) -> list[str]:
        return [id for [id] in self._db.execute("SELECT id FROM games WHERE computer_to_move")]

    def forget_idle(self, days: float) -> None:
        cutoff = time.time() - days * 86400
        self.count -= self._db.execute("DELETE FROM games WHERE touched < ?", [cutoff]).rowcount

    def close(self) -> None:
        self._db.close()
