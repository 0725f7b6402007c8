#!/usr/bin/env python3
"""Measures judge against a floor and against its peers, as whole processes in one run.

docs/performance.md describes the method. Needs `cargo build --release` and a C compiler that can
link statically; `oj` and `verifyproblem` are measured too when they are on PATH.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
JUDGE = str(REPOSITORY / "target/release/judge")
ROUNDS = 7

ECHO = """#include <unistd.h>
int main(void) {
    static char buffer[1 << 16];
    for (ssize_t got; (got = read(0, buffer, sizeof buffer)) > 0;) write(1, buffer, got);
}
"""

# Prints the peak memory of its child. Python's own would be inherited, and hide a smaller one.
PEAK = """#include <stdio.h>
#include <unistd.h>
int main(int argc, char **argv) {
    char path[64], line[256];
    long peak = 0;
    int child = fork();
    if (!child) return freopen("/dev/null", "w", stdout), execvp(argv[1], argv + 1);
    sprintf(path, "/proc/%d/status", child);
    for (int alive = 1; alive; usleep(1000)) {
        FILE *status = fopen(path, "r");
        for (alive = 0; fgets(line, sizeof line, status);) alive |= sscanf(line, "VmHWM: %ld", &peak);
        fclose(status);
    }
    printf("%ld", peak);
}
"""


@dataclass
class Timing:
    wall: float
    cpu: float
    stdout: str


def timed(command: list[str], cwd: Path, exit_code: int = 0) -> Timing:
    before, start = os.times(), time.perf_counter()
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    wall, after = time.perf_counter() - start, os.times()
    if done.returncode != exit_code:
        sys.exit(f"{command} exited with {done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Timing(wall, cpu, done.stdout)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def compile_c(source: str, executable: Path, *flags: str) -> str:
    subprocess.run(["cc", "-O2", "-w", *flags, "-x", "c", "-o", executable, "-"], input=source.encode(), check=True)
    return str(executable)


def peak_mib(command: list[str], cwd: Path) -> float:
    return int(timed([compile_c(PEAK, cwd / ".peak"), *command], cwd).stdout) / 1024


def peer_commands(root: Path, program: str, count: int) -> dict[str, list[str]]:
    commands = {}
    if shutil.which("oj"):
        # oj's own entry point, less its check for updates.
        python = Path(str(shutil.which("oj"))).resolve().with_name("python")
        start = "import onlinejudge_command.main as m; m.update_checking.run = lambda: True; m.main()"
        commands["oj"] = [str(python), "-c", start, "test", "-j", "2", "-c", program, "-d", "echo/tests"]
    if shutil.which("verifyproblem"):
        package = root / "package"
        write(package / "problem.yaml", "name: Echo\nlimits:\n  output: 64\n")
        write(package / "problem_statement/problem.en.tex", "\\problemname{Echo}\n")
        write(package / "submissions/accepted/echo.c", ECHO)
        (package / "data/secret").mkdir(parents=True)
        for number in range(1, count + 1):
            for ours, theirs in [("in", "in"), ("out", "ans")]:
                os.link(root / f"echo/tests/{number}.{ours}", package / f"data/secret/{number}.{theirs}")
        commands["problemtools"] = ["verifyproblem", "package", "-p", "submissions", "-j", "2"]
    return commands


def overhead(root: Path, title: str, count: int, case: Callable[[int], str], with_peers: bool) -> None:
    write(root / "judge.toml", 'problems = ["echo"]\nlanguages.c.compile = "cc -O2 -w -static -o {exe} {sources}"\n')
    write(root / "echo/solution.c", ECHO)
    for number in range(1, count + 1):
        for extension in ["in", "out"]:
            write(root / f"echo/tests/{number}.{extension}", case(number))
    os.sync()
    judge = [JUDGE, "run", "-j", "2"]
    if not json.loads(timed([*judge, "--format", "json"], root).stdout)["isolation"]["sandboxed"]:
        sys.exit("the sandbox is not in force, so the figures would mean nothing")
    program = compile_c(ECHO, root / "program", "-static")
    floor = compile_c((REPOSITORY / "scripts/floor.c").read_text(), root / "floor", "-pthread")

    # Taking turns spreads the machine's moods over both.
    pairs = [(timed([floor, program, "echo/tests", str(count)], root), timed(judge, root)) for _ in range(ROUNDS)]
    floor_wall = statistics.median(base.wall for base, _ in pairs)
    ratios = [ours.wall / base.wall for base, ours in pairs]
    print(f"{title}: floor {floor_wall:.3f} s")
    print(f"  judge {statistics.median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})", end="")
    print(f", {peak_mib(judge, root):.0f} MiB")
    for name, command in (peer_commands(root, program, count) if with_peers else {}).items():
        print(f"  {name} {timed(command, root).wall / floor_wall:.0f}x")


def tiny(root: Path) -> None:
    overhead(root, "1,000 tiny cases", 1000, lambda number: f"{number}\n", with_peers=True)


def large(root: Path) -> None:
    overhead(root, "20 cases that echo 10 MB", 20, lambda number: f"{number:09}\n" * 1_000_000, with_peers=True)


def many(root: Path) -> None:
    overhead(root, "10,000 tiny cases", 10_000, lambda number: f"{number}\n", with_peers=False)


def shipped(_root: Path) -> None:
    walls = [timed([JUDGE, "run", "-j", "2"], REPOSITORY).wall for _ in range(ROUNDS + 1)]
    print(f"the shipped problems: {walls[0]:.2f} s cold, {statistics.median(walls[1:]):.3f} s warm")


def main() -> None:
    parts = {part.__name__: part for part in [tiny, large, many, shipped]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)} (default: all)")
    for name in parser.parse_args().parts or parts:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["JUDGE_CACHE_DIR"] = f"{scratch}/.cache"
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
