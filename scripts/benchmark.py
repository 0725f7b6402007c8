#!/usr/bin/env python3
"""Measures judge against a floor and against its peers, as whole processes in one run.

docs/performance.md describes the method. Needs `cargo build --release` and a C compiler that can
link statically; `oj` and `verifyproblem` are measured too when they are on PATH.
"""

import argparse
import io
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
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

STUDENT = """#include <bits/stdc++.h>
int main() {
    int n;
    std::cin >> n;
    std::vector<long> numbers(n);
    for (long &number : numbers) std::cin >> number;
    std::sort(numbers.begin(), numbers.end());
    std::cout << std::accumulate(numbers.begin(), numbers.end(), STARTL) << std::endl;
}
"""

# By language: the files of a student's project. HELPERS stands for code that makes it 100 lines longer.
PROJECTS = {
    "C++": {
        "src/main.cpp": '#include <cstdio>\n#include "add.h"\n'
        'int main() { long a, b; scanf("%ld %ld", &a, &b); printf("%ld", add(a, b)); }\n',
        "src/add.cpp": '#include "add.h"\nlong add(long a, long b) { return a + b; } // STUDENT\nHELPERS',
        "include/add.h": "long add(long, long);\n",
        "tests/main.cpp": '#include "add.h"\nint main() { return add(1, 1) != 2; }\n',
    },
    "Java": {
        "src/main/java/lab/Main.java": "package lab;\npublic class Main { public static void main(String[] args) {\n"
        "var in = new java.util.Scanner(System.in); System.out.println(Add.add(in.nextLong(), in.nextLong())); } }\n",
        "src/main/java/lab/Add.java": "package lab;\n"
        "class Add { static long add(long a, long b) { return a + b; } // STUDENT\nHELPERS}\n",
        "src/test/java/lab/AddTest.java": "package lab;\nimport org.junit.Test;\nclass AddTest {}\n",
    },
    "Python": {
        "main.py": "from add import add\nprint(add(*map(int, input().split())))\n",
        "add.py": "def add(a, b):\n    return a + b  # STUDENT\nHELPERS",
        "test_add.py": "import unittest\nunittest.main()\n",
        "venv/pyvenv.cfg": "",
        **{f"venv/lib/python3/site-packages/pip/m{number}.py": "print(0)\n" for number in range(500)},
    },
}

# Prints the peak memory of its child. Python's own would be inherited, and hide a smaller one.
PEAK = """#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
int main(int argc, char **argv) {
    char path[64], line[256];
    long peak = 0;
    int child = fork();
    if (!child) return freopen("/dev/null", "w", stdout), execvp(argv[1], argv + 1);
    sprintf(path, "/proc/%d/status", child);
    for (int alive = 1; alive; usleep(5000)) {
        FILE *status = fopen(path, "r");
        for (alive = 0; fgets(line, sizeof line, status);) alive |= sscanf(line, "VmHWM: %ld", &peak);
        fclose(status);
    }
    printf("%ld", peak);
    wait(&child);
    return child != 0;
}
"""


@dataclass
class Timing:
    wall: float
    cpu: float
    stdout: str


def timed(command: list[str], cwd: Path, exit_code: int = 0) -> Timing:
    before, start = os.times(), time.perf_counter()
    done = subprocess.run(command, cwd=cwd, input="", capture_output=True, text=True, check=False)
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


def grade(root: Path) -> None:
    students, sample = 300, 20
    for number in range(50):
        write(root / f"sum/tests/{number}.in", f"3\n{number} 7 1\n")
        write(root / f"sum/tests/{number}.out", f"{number + 8}\n")
    for student in range(students):
        # Every third student fails every case, so that there are diffs to keep.
        write(root / f"class/{student}.cpp", f"// {student}\n" + STUDENT.replace("START", str(int(student % 3 == 0))))
    command = [JUDGE, "grade", "class", "-j", "2", "--feedback", "pages"]
    command += [f"--report=all.{kind}" for kind in ["json", "xml", "html", "csv"]]
    cold = timed([compile_c(PEAK, root / ".peak"), *command], root)
    warm = timed(command, root)
    flags = "-O2 -w -std=gnu++20 -pthread"
    plain = timed(["sh", "-c", f"seq {sample} | xargs -P 2 -I N g++ {flags} -o N.exe class/N.cpp"], root)
    print(f"{students} students in C++ on 50 cases: {cold.wall:.0f} s cold, {warm.wall:.1f} s with builds cached")
    print(f"  {cold.cpu / cold.wall:.2f} cores busy, {int(cold.stdout) / 1024:.0f} MiB")
    print(f"  builds {plain.wall / sample / ((cold.wall - warm.wall) / students):.1f}x as fast as plain g++")


def project_zip(language: str, student: int) -> bytes:
    helper = "def f{}(a): return a * a + 1\n" if language == "Python" else "long f{}(long a) {{ return a * a + 1; }}\n"
    helpers = "".join(helper.format(number) for number in range(100))
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as project:
        for name, text in PROJECTS[language].items():
            project.writestr(f"lab/{name}", text.replace("HELPERS", helpers).replace("STUDENT", str(student)))
    return content.getvalue()


def download(root: Path) -> None:
    """Grades a Canvas download in which each of 300 students has zipped a project."""
    for number in range(20):
        write(root / f"sum/tests/{number}.in", f"{number} 7\n")
        write(root / f"sum/tests/{number}.out", f"{number + 7}\n")
    for language in PROJECTS:
        with zipfile.ZipFile(root / "class.zip", "w") as archive:
            for student in range(300):
                archive.writestr(f"s{student}_{student}_9{student}_lab.zip", project_zip(language, student))
        command = [JUDGE, "grade", "class.zip", "-j", "2"]
        outputs = ["--feedback=pages.zip", "--report=all.json", "--report=all.html"]
        cold = timed([compile_c(PEAK, root / ".peak"), *command, *outputs], root)
        scores = [result["score"] for result in json.loads((root / "all.json").read_text())["results"]]
        if scores != [100] * 300:
            sys.exit(f"not every student in {language} has full marks, so the figures would mean nothing")
        warm = timed([*command, *outputs], root)
        # This shard has no students, but it must unpack and choose for all to know that.
        reading = statistics.median(timed([*command, "--shard=1000/1000"], root).wall for _ in range(3))
        print(f"300 zips in {language}: {cold.wall:.0f} s cold, {warm.wall:.1f} s with builds cached", end="")
        print(f", {int(cold.stdout) / 1024:.0f} MiB")
        print(f"  unpacking and choosing: {reading:.2f} s, {reading / cold.wall:.1%} of the cold run")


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


def main() -> None:
    parts = {part.__name__: part for part in [tiny, large, many, own, shipped, grade, download, stress, mutate]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)} (default: all)")
    for name in parser.parse_args().parts or parts:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["JUDGE_CACHE_DIR"] = f"{scratch}/.cache"
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
