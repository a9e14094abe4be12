PRAGMA user_version = 1;
BEGIN TRANSACTION;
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
INSERT INTO "games" VALUES('frozen','friend','tictactoe record 1
rules: 3x3
first: O
x: human
x-name: Zoë
o: human
o-name: Ford
moves:
1,1 0,0
',8,'{"X": "1809325ba65bd86a8ea5c80661cb3f1cc1d160067d2372554b89c29805ea175e", "O": "85ee464b31729ac89c86db3cb4aa1a7090ef59b04db8ad223d6077a7b4001d98"}','{"X": 1, "O": 0, "draw": 0}','{"kind": "undo", "by": "X"}',0,1.79819195894704842572e+09);
COMMIT;
