"""What `judge run` costs, beyond starting the programs."""

import json
import os
import shutil
import statistics
import sys
from collections.abc import Callable
from pathlib import Path

from .measure import JUDGE, REPOSITORY, ROUNDS, compare_with_floor, compile_c, peak_mib, timed, write

ECHO = """#include <unistd.h>
int main(void) {
    static char buffer[1 << 16];
    for (ssize_t got; (got = read(0, buffer, sizeof buffer)) > 0;) write(1, buffer, got);
}
"""

INTERACTOR = """#include <stdio.h>
int main(int argc, char **argv) {
    int count, reply;
    fscanf(fopen(argv[1], "r"), "%d", &count);
    for (int number = 1; number <= count; number++) {
        printf("%d\\n", number);
        fflush(stdout);
        if (scanf("%d", &reply) != 1 || reply != number) return 1;
    }
}
"""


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
    floor_wall = compare_with_floor(title, [floor, program, "echo/tests", str(count)], judge, root)
    for name, command in (peer_commands(root, program, count) if with_peers else {}).items():
        print(f"  {name} {timed(command, root).wall / floor_wall:.0f}x")


def tiny(root: Path) -> None:
    overhead(root, "1,000 tiny cases", 1000, lambda number: f"{number}\n", with_peers=True)


def large(root: Path) -> None:
    overhead(root, "20 cases that echo 10 MB", 20, lambda number: f"{number:09}\n" * 1_000_000, with_peers=True)


def many(root: Path) -> None:
    overhead(root, "10,000 tiny cases", 10_000, lambda number: f"{number}\n", with_peers=False)


def huge(root: Path) -> None:
    """Measures memory on one case of 200 MB, in lines and as one line."""
    write(root / "echo/solution.c", ECHO)
    write(root / "echo/problem.toml", "output_limit = 256\ntime_limit = 10\n")
    for title, separator in [("lines", "\n"), ("one line", " ")]:
        text = f"123456789{separator}" * 20_000_000
        write(root / "echo/tests/1.in", text + "1\n")
        (root / "echo/tests/1.out").unlink(missing_ok=True)
        bless = peak_mib([JUDGE, "bless", "echo"], root)
        right = peak_mib([JUDGE, "run", "echo"], root)
        write(root / "echo/tests/1.out", text + "2\n")
        wrong = peak_mib([JUDGE, "run", "echo"], root, exit_code=1)
        print(f"200 MB in {title}: {right:.0f} MiB, {wrong:.0f} MiB if wrong at the end, {bless:.0f} MiB in bless")


def interactive(root: Path) -> None:
    write(root / "talk/solution.c", ECHO)
    write(root / "talk/interactor.c", INTERACTOR)
    write(root / "talk/tests/1.in", "100000\n")
    write(root / "talk/problem.toml", "time_limit = 10\n")
    judge = [JUDGE, "run", "talk"]
    timed(judge, root)
    os.mkfifo(root / "back")
    solution, interactor = compile_c(ECHO, root / "solution"), compile_c(INTERACTOR, root / "interactor")
    floor = ["sh", "-c", '"$0" <back | "$1" talk/tests/1.in >back', solution, interactor]
    compare_with_floor("100,000 exchanges", floor, judge, root)
    core = str(min(os.sched_getaffinity(0)))
    compare_with_floor("the same, with the floor on one core", ["taskset", "-c", core, *floor], judge, root)


def own(root: Path) -> None:
    """Times one program among 2,000, first with the only case there, then with three for each."""
    for number in range(2000):
        write(root / f"p{number}x.c", ECHO)
    program = compile_c(ECHO, root / "program")
    for title, programs, cases in [("one case", [7], 1), ("three cases each", range(2000), 3)]:
        for name in (f"p{number}x_{case}" for number in programs for case in range(cases)):
            write(root / f"{name}.in", "")
            write(root / f"{name}.out", "")
        os.sync()
        for command in [[JUDGE, "try", "p7x.c"], [JUDGE, "run", "p7x.c"]]:
            timed(command, root)
            added = [timed(command, root).wall - timed([program], root).wall for _ in range(3 * ROUNDS)]
            print(f"2,000 sources, {title}: {command[1]} adds {statistics.median(added) * 1000:.0f} ms")


def shipped(_root: Path) -> None:
    walls = [timed([JUDGE, "run", "-j", "2"], REPOSITORY).wall for _ in range(ROUNDS + 1)]
    print(f"the shipped problems: {walls[0]:.2f} s cold, {statistics.median(walls[1:]):.3f} s warm")
