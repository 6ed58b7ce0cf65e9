"""Exports PGN files to Parquet on Apache Spark, with one shard of `pgn2 export` for each task.

    spark-submit to_parquet.py --shards 64 --output games.parquet -- --min-elo 2200 /data/*.pgn

What follows `--` goes to `pgn2 export`. Every executor needs pgn2, and the files at the same paths.
"""

import argparse
import os
import subprocess

from pyspark.sql import SparkSession

WHOLE_NUMBERS = ("ply", "plies", "eval_cp", "eval_mate")
WHOLE_NUMBER_TAGS = ("Elo", "RatingDiff", "FideId", "PlyCount")
SOME_GAMES_WERE_BAD = 1


def column_type(name):
    if name in WHOLE_NUMBERS or name.endswith(WHOLE_NUMBER_TAGS):
        return "BIGINT"
    return "DOUBLE" if name == "clock_seconds" else "STRING"


def start(command, folder):
    """In the driver's folder if this machine has it, so that relative paths mean the same."""
    folder = folder if os.path.isdir(folder) else None
    return subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, encoding="utf-8")


def schema(export, folder):
    """From the header of the first of very many shards, which holds next to no games."""
    command = [*export, "--to", "csv", "--shard", f"1/{10**18}"]
    with start(command, folder) as pgn2:
        header = pgn2.stdout.readline().strip()
    if not header:
        raise SystemExit("pgn2 refused its arguments")
    return ", ".join(f"`{name}` {column_type(name)}" for name in header.split(","))


def rows(export, folder, shard):
    """The shard's JSON lines. Bad games are skipped, and named in the executor's log."""
    # A Ruby that cannot load the gem also exits with 1, which must not pass for an empty shard.
    with start([export[0], "--version"], folder) as pgn2:
        if not pgn2.stdout.read():
            raise RuntimeError("pgn2 does not start on this executor")
    command = [*export, "--to", "jsonl", "--threads", "1", "--shard", shard]
    with start(command, folder) as pgn2:
        yield from pgn2.stdout
    if pgn2.returncode not in (0, SOME_GAMES_WERE_BAD):
        raise subprocess.CalledProcessError(pgn2.returncode, command)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--output", required=True, help="the folder of Parquet files, which must not exist")
    parser.add_argument("--shards", type=int, required=True, help="the number of tasks")
    parser.add_argument("--pgn2", default="pgn2", help="the command's path on the driver and the executors")
    parser.add_argument("arguments", nargs="+", help="options and files for pgn2 export")
    job = parser.parse_args()

    export, folder = [job.pgn2, "export", *job.arguments], os.getcwd()
    columns = schema(export, folder)
    shards = [f"{number}/{job.shards}" for number in range(1, job.shards + 1)]

    spark = SparkSession.builder.appName("pgn2 export").getOrCreate()
    lines = spark.sparkContext.parallelize(shards, len(shards)).flatMap(lambda shard: rows(export, folder, shard))
    spark.read.json(lines, schema=columns, mode="FAILFAST").write.parquet(job.output)
    spark.stop()


if __name__ == "__main__":
    main()
