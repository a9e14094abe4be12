"""Tables in SQLite."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

import msgspec

from ..game.record import read_record
from ..game.writing import write_record
from ..rules.errors import TicTacToeError
from .clock import Clock, Uptime
from .question import Questions
from .table import UNKNOWN, Table

BATCH = 100  # games forgotten at a time
NOTE_TIME_EVERY = 1.0  # seconds, which a restart can hand back to the side to move
CANCELLED = "cancelled"  # as the opponent: the row stays, to say so, until it is forgotten
# A table's fields after its game, each in a column as JSON.
FIELDS: dict[str, object] = {
    "version": int,
    "holders": dict[str, str],
    "earlier": dict[str, int],
    "counted": str | None,
    "questions": Questions,
    "steady_since": int,
    "clock": Clock | None,
}
CHANGING = "record", *FIELDS, "flag_at", "computer_to_move", "touched"
# Not REPLACE, which would rewrite the index too and treble what goes to the disk.
SAVE = (
    f"INSERT INTO games (id, opponent, {', '.join(CHANGING)}) VALUES (?, ?{', ?' * len(CHANGING)})"
    f" ON CONFLICT (id) DO UPDATE SET {', '.join(f'{each} = excluded.{each}' for each in CHANGING)}"
)
# Each makes the next version of the database. A new one goes through them all.
MIGRATIONS = [
    """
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
""",
    f"""
ALTER TABLE games RENAME COLUMN proposal TO questions;
ALTER TABLE games ADD COLUMN counted TEXT NOT NULL DEFAULT 'null';
ALTER TABLE games ADD COLUMN steady_since INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN clock TEXT NOT NULL DEFAULT 'null';
ALTER TABLE games ADD COLUMN flag_at REAL;
CREATE INDEX flags ON games (flag_at) WHERE flag_at IS NOT NULL;
CREATE TABLE uptime (seconds REAL NOT NULL);
INSERT INTO uptime VALUES (0);
UPDATE games SET steady_since = version,
    questions = '{{"asked": 1, "latest": ' || replace(questions, '{{', '{{"number": 1, ') || '}}';
UPDATE games SET earlier = replace(earlier, ', "counted": 1', ''), counted = CASE
    WHEN earlier LIKE '%"O": 0, "draw": 0%' THEN '"X"'
    WHEN earlier LIKE '%"X": 0,%"draw": 0%' THEN '"O"'
    WHEN earlier LIKE '%"X": 0, "O": 0,%' THEN '"draw"'
    ELSE '"{UNKNOWN}"' END
WHERE earlier LIKE '%"counted"%';
""",
]


class DamagedGameError(sqlite3.DatabaseError):
    pass


class CancelledGameError(LookupError):
    pass


class Store:
    def __init__(self, folder: Path, seconds: Callable[[], float] = time.monotonic) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / "games.sqlite3"
        holder, self._open = "another server is using it; try --data", ExitStack()
        try:
            # The server keeps games in memory too, so a second one must not share the file.
            # The lock is on a file of its own, so that readers and backups are welcome.
            lock = self._connect(folder / "server.lock")
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            holder = "another program has locked it"
            self._db = self._connect(path)
            [version] = self._db.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise TicTacToeError(f"{path} is version {version}, and needs a newer tictactoe")
            self._db.execute("PRAGMA fullfsync = ON")  # macOS's plain fsync stops at the cache
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = NORMAL")
            for to, steps in enumerate(MIGRATIONS[version:], version + 1):
                self._db.executescript(f"BEGIN; {steps} PRAGMA user_version = {to}; COMMIT;")
            [self._noted] = self._db.execute("SELECT seconds FROM uptime").fetchone()
            self.now = Uptime(self._noted, seconds)
            [self.count] = self._db.execute("SELECT count(*) FROM games").fetchone()
            self._db.execute("PRAGMA busy_timeout = 20")  # every game waits while this one does
        except sqlite3.Error as error:
            self.close()
            cause = holder if "locked" in str(error) else error
            raise TicTacToeError(f"cannot open {path}: {cause}") from None

    def load(self, id: str) -> Table | None:
        columns = ", ".join(["opponent", "record", *FIELDS])
        row = self._db.execute(f"SELECT {columns} FROM games WHERE id = ?", [id]).fetchone()
        if not row:
            return None
        opponent, record, *texts = row
        if opponent == CANCELLED:
            raise CancelledGameError
        try:
            fields = {
                name: msgspec.json.decode(str(text), type=shape)
                for (name, shape), text in zip(FIELDS.items(), texts, strict=True)
            }
            return Table(id, opponent, read_record(record, trusted=True), **fields, now=self.now())
        except (TicTacToeError, msgspec.DecodeError, ValueError, TypeError) as error:
            raise DamagedGameError(f"the stored game {id} is damaged: {error}") from None

    def save(self, table: Table) -> None:
        if flag_at := table.clock and table.clock.flag_at:
            self._note_time()
        fields = (msgspec.json.encode(getattr(table, name)).decode() for name in FIELDS)
        game = table.id, table.opponent, write_record(table.game)
        self._db.execute(SAVE, [*game, *fields, flag_at, table.game.computer_to_move, time.time()])

    def cancel(self, id: str) -> None:
        blank = "UPDATE games SET opponent = ?, record = '', touched = ? WHERE id = ?"
        self._db.execute(blank, [CANCELLED, time.time(), id])

    def out_of_time(self) -> list[str]:
        """Ask often: this also keeps the time, for as long as any clock runs."""
        now = self.now()
        if self._db.execute("SELECT 1 FROM games WHERE flag_at IS NOT NULL LIMIT 1").fetchone():
            self._note_time()
        return [id for [id] in self._db.execute("SELECT id FROM games WHERE flag_at <= ?", [now])]

    def waiting_for_computer(self) -> list[str]:
        return [id for [id] in self._db.execute("SELECT id FROM games WHERE computer_to_move")]

    def forget_idle(self, days: float) -> list[str]:
        """Forget one batch, so that no move waits long. Returns their ids."""
        idle = f"SELECT id FROM games WHERE touched < ? LIMIT {BATCH}"
        ids = [id for [id] in self._db.execute(idle, [time.time() - days * 86400])]
        if ids:
            self._db.execute(f"DELETE FROM games WHERE id IN ({','.join('?' * len(ids))})", ids)
            self.count -= len(ids)
        return ids

    def close(self) -> None:
        self._open.close()

    def _connect(self, path: Path) -> sqlite3.Connection:
        return self._open.enter_context(
            closing(sqlite3.connect(path, timeout=1, isolation_level=None))
        )

    def _note_time(self) -> None:
        if (now := self.now()) >= self._noted + NOTE_TIME_EVERY:
            self._db.execute("UPDATE uptime SET seconds = ?", [now])
            self._noted = now
