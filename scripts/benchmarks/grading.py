"""Grading a class of 300."""

import io
import json
import statistics
import sys
import zipfile
from pathlib import Path

from .measure import JUDGE, PEAK, compile_c, timed, write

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
