"""Times whole processes, and measures their memory."""

import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent.parent
JUDGE = str(REPOSITORY / "target/release/judge")
ROUNDS = 7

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


def peak_mib(command: list[str], cwd: Path, exit_code: int = 0) -> float:
    return int(timed([compile_c(PEAK, cwd / ".peak"), *command], cwd, exit_code).stdout) / 1024


def compare_with_floor(title: str, floor: list[str], judge: list[str], cwd: Path) -> float:
    """Prints how many times as long judge takes, and returns the floor's time."""
    # Taking turns spreads the machine's changes of speed over both.
    pairs = [(timed(floor, cwd), timed(judge, cwd)) for _ in range(ROUNDS)]
    floor_wall = statistics.median(base.wall for base, _ in pairs)
    ratios = [ours.wall / base.wall for base, ours in pairs]
    print(f"{title}: floor {floor_wall:.3f} s")
    print(f"  judge {statistics.median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})", end="")
    print(f", {peak_mib(judge, cwd):.0f} MiB")
    return floor_wall
