"""Usage: check_types.py FOLDER. Loads the exports that the DuckDB step made."""

import sys

import duckdb

TEXT_TAGS = "Event Site Date Round White Black Result ECO Opening TimeControl Termination".split()
TYPES = {
    "game": dict.fromkeys(["game", "moves", *TEXT_TAGS], "VARCHAR")
    | dict.fromkeys(["WhiteElo", "BlackElo", "plies"], "BIGINT"),
    "move": dict.fromkeys(["game", "fen_before", "san", "uci", "nags", "comment"], "VARCHAR")
    | dict.fromkeys(["ply", "eval_cp", "eval_mate"], "BIGINT")
    | {"clock_seconds": "DOUBLE"},
}


def expect(query, wanted):
    found = duckdb.sql(query).fetchall()
    if found != wanted:
        sys.exit(f"{query}\n  found  {found}\n  wanted {wanted}")


for rows, types in TYPES.items():
    for syntax in ("csv", "jsonl", "json", "parquet"):
        duckdb.execute(f"CREATE TABLE {rows}_{syntax} AS FROM '{sys.argv[1]}/{rows}.{syntax}'")
        # In JSON, DuckDB takes its widest integer for a column that has both signs.
        column = "column_name, replace(column_type, 'HUGEINT', 'BIGINT')"
        expect(f"SELECT {column} FROM (DESCRIBE {rows}_{syntax}) ORDER BY 1", sorted(types.items()))

for syntax, white in (("csv", "'=1+1"), ("jsonl", "=1+1"), ("json", "=1+1"), ("parquet", "=1+1")):
    black = 'O"Hara, "Zoë"; back\\slash'
    expect(f"SELECT White, Black, WhiteElo, Date FROM game_{syntax} LIMIT 1", [(white, black, None, "1997.??.??")])
    expect(f"SELECT clock_seconds, eval_cp, eval_mate, nags FROM move_{syntax} LIMIT 1", [(59.5, None, -3, "$5")])
    expect(f"SELECT count(DISTINCT game) FROM game_{syntax}", [(1 + 438 + 1110,)])
    expect(f"SELECT (SELECT sum(plies) FROM game_{syntax}) - count(*) FROM move_{syntax}", [(0,)])

for syntax in ("jsonl", "json", "parquet"):
    expect(f"FROM move_csv EXCEPT ALL FROM move_{syntax}", [])
    # DuckDB reads the empty text of a CSV as NULL, which is what a game without moves has.
    expect(f"SELECT White FROM (FROM game_{syntax} WHERE plies > 0 EXCEPT ALL FROM game_csv)", [("=1+1",)])
expect(f"SELECT max(row_group_id) > 0 FROM parquet_metadata('{sys.argv[1]}/move.parquet')", [(True,)])
expect(f"SELECT count(WhiteElo + plies) FROM '{sys.argv[1]}/none.parquet'", [(0,)])
print("DuckDB reads every column with its type.")
