PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    opponent TEXT NOT NULL,
    record TEXT NOT NULL,
    version INTEGER NOT NULL,
    holders TEXT NOT NULL,
    earlier TEXT NOT NULL,
    questions TEXT NOT NULL,
    computer_to_move INTEGER NOT NULL,
    touched REAL NOT NULL
, counted TEXT NOT NULL DEFAULT 'null', steady_since INTEGER NOT NULL DEFAULT 0, clock TEXT NOT NULL DEFAULT 'null', flag_at REAL);
INSERT INTO "games" VALUES('cancelled','cancelled','',0,'{"X":"1ece5779ba83dd45ade283993308ac07a1264d32d67dad734b790475d0346ab3"}','{"X":0,"O":0,"draw":0}','{"latest":null,"asked":0}',0,1.79857697269523358341e+09,'null',0,'null',NULL);
INSERT INTO "games" VALUES('frozen','friend','tictactoe record 1
rules: 3x3
first: X
x: human
x-name: Zoë
o: human
moves:
0,0 0,1 1,1
',5,'{"X":"1809325ba65bd86a8ea5c80661cb3f1cc1d160067d2372554b89c29805ea175e","O":"85ee464b31729ac89c86db3cb4aa1a7090ef59b04db8ad223d6077a7b4001d98"}','{"X":0,"O":1,"draw":0}','{"latest":{"kind":"undo","by":"X","number":2,"declined":true},"asked":2}',0,1.79857697270284318919e+09,'"O"',4,'{"minutes":3,"increment":2,"left":{"X":172.0,"O":180.0},"running":"O","since":110.0}',290.0);
CREATE TABLE uptime (seconds REAL NOT NULL);
INSERT INTO "uptime" VALUES(115.0);
CREATE INDEX flags ON games (flag_at) WHERE flag_at IS NOT NULL;
COMMIT;
