#!/usr/bin/env python3
"""Prints a built book as book/opening/builtin.txt holds it. See builtin.cpp there for the form."""

import argparse
import json
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path, help="a JSON book in which every line has a score")
    previous = ""
    for line in json.loads(parser.parse_args().book.read_text())["lines"]:
        shared = len(previous) // 2
        while not line["moves"].startswith(previous[: 2 * shared]):
            shared -= 1
        fields = [shared, line["moves"][2 * shared :], round(100 * line["score"])]
        print(*fields, line.get("depth", 0), *line.get("name", "").split())
        previous = line["moves"]


if __name__ == "__main__":
    main()
