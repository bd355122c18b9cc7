-- A store of format 1. The mirror grid is the example of Advent of Code 2023, day 16.
CREATE TABLE gridlight_store (id INTEGER NOT NULL, format INTEGER NOT NULL, used_bytes BIGINT NOT NULL, PRIMARY KEY (id));
CREATE TABLE puzzles (kind TEXT NOT NULL, id TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (kind, id));
INSERT INTO gridlight_store VALUES (1, 1, 410);
INSERT INTO puzzles VALUES ('mirrors', '8e6c65262d278724d8bb', '.|...\....
|.-.\.....
.....|-...
........|.
..........
.........\
..../.\\..
.-.-/..|..
.|....-|.\
..//.|....
');
INSERT INTO puzzles VALUES ('gogen', '280a9f55904d1e5b855d', 'W.V.X
.....
C.T.R
.....
J.Y.P

FABLE
HERB
JIG
LATEX
MOULDING
OVERLAYING
PADS
QUOTA
SOCK
STINGY
WOKS
');
