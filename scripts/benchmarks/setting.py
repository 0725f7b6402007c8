"""The commands that test a problem, on the problems in this repository."""

import json
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from .measure import JUDGE, REPOSITORY, ROUNDS, timed


def resume(root: Path) -> None:
    shutil.copytree(REPOSITORY / "problems", root / "problems")
    check = [JUDGE, "check", "-j", "2"]
    cold, warm = timed(check, root), timed(check, root)
    resumed = statistics.median(timed([*check, "--resume"], root).wall for _ in range(ROUNDS))
    print(f"check: {cold.wall:.1f} s cold, {warm.wall:.1f} s with builds cached, {resumed:.2f} s resumed")


def stress(_root: Path) -> None:
    for problem in sorted((REPOSITORY / "problems").iterdir()):
        command = [JUDGE, "stress", str(problem), "-j", "2", "--seed", "1", "--format", "json", "--solution"]
        right = [*command, str(problem / "solution.rs"), "--count", "2000", "--max-size", "10"]
        search = json.loads(timed(right, REPOSITORY).stdout)["stress"]
        print(f"stress {problem.name}: {search['inputs'] / search['search_ms'] * 1000:.0f} inputs a second")
        for wrong in sorted((problem / "submissions/wrong_answer").iterdir()):
            run = timed([*command, str(wrong)], REPOSITORY, exit_code=1)
            print(f"  {wrong.name}: {run.wall:.1f} s, {json.loads(run.stdout)['stress']['shrunk_bytes']} bytes")


def derive(root: Path) -> None:
    """Searches for each mistake that passes the samples, with only those and the validator to go by."""
    found, mistakes = 0, 0
    for problem in sorted((REPOSITORY / "problems").iterdir()):
        cut = root / problem.name
        shutil.copytree(problem, cut, ignore=shutil.ignore_patterns("tests", "generator.*", "problem.toml"))
        shutil.copytree(problem / "tests/sample", cut / "tests/sample")
        for wrong in sorted([*cut.glob("submissions/wrong_answer/*"), *cut.glob("submissions/run_time_error/*")]):
            options = ["-j", "2", "--format", "json", "--solution", str(wrong)]
            if subprocess.run([JUDGE, "run", *options], cwd=cut, capture_output=True, check=False).returncode != 0:
                continue
            for seed in ["1", "2", "3"]:
                start = time.perf_counter()
                command = [JUDGE, "stress", "--budget", "20", "--seed", seed, *options]
                done = subprocess.run(command, cwd=cut, capture_output=True, check=False)
                search = json.loads(done.stdout)["stress"]
                result = f"{search['shrunk_bytes']} bytes" if done.returncode == 1 else "missed"
                print(f"  {wrong.name}, seed {seed}: {search['search_ms'] / 1000:.1f} s to search", end="")
                print(f", {time.perf_counter() - start:.1f} s in all, {search['inputs']} inputs, {result}")
                found += done.returncode == 1
                mistakes += 1
    print(f"derive: {found} of {mistakes} searches found their mistake")


def mutate(_root: Path) -> None:
    run = timed([JUDGE, "mutate", "-j", "2", "--format", "json"], REPOSITORY)
    mutants = json.loads(run.stdout)["mutants"]
    print(f"mutate: {run.wall:.0f} s cold, {mutants['caught']} caught, {mutants['survived']} survived")
