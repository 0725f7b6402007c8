#!/usr/bin/env python3
"""Measures judge against a floor and against its peers, as whole processes in one run.

docs/performance.md describes the method. Needs `cargo build --release` and a C compiler that can
link statically; `oj` and `verifyproblem` are measured too when they are on PATH.
"""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks.grading import download, grade
from benchmarks.running import huge, interactive, large, many, own, shipped, tiny
from benchmarks.setting import derive, mutate, resume, stress

PARTS = [tiny, large, many, huge, interactive, own, shipped, resume, grade, download, stress, derive, mutate]


def main() -> None:
    parts = {part.__name__: part for part in PARTS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)} (default: all)")
    for name in parser.parse_args().parts or parts:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["JUDGE_CACHE_DIR"] = f"{scratch}/.cache"
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
