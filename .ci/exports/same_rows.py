"""Usage: same_rows.py TABLE TABLE. Fails unless both have the same columns, types and rows, in any order."""

import sys
from collections import Counter

import duckdb

first, second = (duckdb.sql(f"FROM '{path}'") for path in sys.argv[1:])
if (first.columns, first.types) != (second.columns, second.types):
    sys.exit(f"The columns differ:\n{first.limit(0)}{second.limit(0)}")

first_rows, second_rows = Counter(first.fetchall()), Counter(second.fetchall())
if not first_rows or first_rows != second_rows:
    sys.exit(f"Of {first_rows.total()} rows, {(first_rows - second_rows).total()} are missing; "
             f"{(second_rows - first_rows).total()} are extra.")
print(f"Both hold the same {first_rows.total()} rows.")
