"""The commands that test a problem, on the problems in this repository."""

import json
import shutil
import statistics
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


def mutate(_root: Path) -> None:
    run = timed([JUDGE, "mutate", "-j", "2", "--format", "json"], REPOSITORY)
    mutants = json.loads(run.stdout)["mutants"]
    print(f"mutate: {run.wall:.0f} s cold, {mutants['caught']} caught, {mutants['survived']} survived")
