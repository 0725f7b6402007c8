//! `--debug`: warnings, and the file and line of a crash.

use crate::support::*;

const C_OVERRUN: &str = "#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int unused, n, *cells = calloc(2, sizeof *cells);
    if (scanf(\"%d\", &n) == 1)
        printf(\"%d\\n\", cells[n]);
}";

#[test]
#[ignore = "needs a C compiler with sanitizers"]
fn a_crash_suggests_debug_which_then_names_the_line_and_shows_warnings() {
    let workspace = Workspace::with_problem(C_OVERRUN, "1000000000", "0");
    workspace
        .judge("run")
        .exits(1)
        .stdout_has("SIGSEGV")
        .stdout_has("--debug can show")
        .output_lacks("unused");
    for _cached_or_not in 0..2 {
        workspace
            .judge("run --debug")
            .exits(1)
            .stdout_has("it crashed at solution.c:6")
            .stdout_has("unused variable")
            .stdout_has("judge run p --debug --case 1")
            .output_lacks("can show");
    }
    workspace
        .judge("try --case 1 --debug")
        .exits(1)
        .stderr_has("unused variable")
        .stderr_has("solution.c:6");

    // Neither a fault that goes unnoticed nor an expected exit code hides it.
    workspace
        .write_case("1", "2", "")
        .write("problems/p/tests/1.toml", "exit_code = 1");
    workspace
        .judge("run --debug")
        .exits(1)
        .stdout_has("solution.c:6");
    workspace
        .remove("problems/p/tests/1.toml")
        .write_case("1", "1", "0");
    workspace
        .judge("run --debug --memory-limit 4")
        .exits(0)
        .stdout_has("unused variable");
}

#[test]
#[ignore = "needs a C++ compiler with sanitizers"]
fn cpp_checks_containers_and_overflow_and_keeps_the_workspaces_own_flags() {
    let workspace = Workspace::new();
    workspace.write("1.in", "").write("1.out", "").write(
        "judge.toml",
        "languages.cpp.compile = 'c++ -O2 -w -DSIZE=2 -o {exe} {sources}'",
    );
    for (fault, report) in [
        (
            "std::vector<int> cells(SIZE); cells[SIZE] = 1;",
            "out-of-bounds",
        ),
        (
            "volatile int most = 2147483647; most = most + 1;",
            "signed integer overflow",
        ),
    ] {
        let program =
            format!("#include <vector>\nint main() {{\n#ifdef LOCAL\n{fault}\n#endif\n}}");
        workspace
            .write("a.cpp", program)
            .judge("run a.cpp")
            .exits(0);
        workspace
            .judge("run a.cpp --debug")
            .exits(1)
            .stdout_has("it crashed at a.cpp:4")
            .stdout_has(report);
    }
}

#[test]
fn rust_checks_overflow_under_run_and_stress() {
    let workspace = problem_with_validator();
    let program = "fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let unused = std::hint::black_box(0_u8) - 1;
        println!(\"{}\", text.split_whitespace().map(|n| n.parse::<i64>().unwrap()).sum::<i64>());
    }";
    workspace
        .remove("problems/p/validator.c")
        .write("a.rs", program);
    workspace.judge("run p a.rs").exits(0);
    workspace
        .judge("run p a.rs --debug")
        .exits(1)
        .stdout_has("it crashed at a.rs:3")
        .stdout_has("unused variable");
    let output = workspace
        .judge("stress p -s a.rs --count 2 --debug")
        .exits(1)
        .stdout_has("a.rs:3");
    assert!(output.line_after("repeat").contains("--debug"));
}

#[test]
fn students_are_not_told_of_options_and_settings() {
    let workspace = course();
    workspace
        .write("class/ann.c", c_main("abort();"))
        .write("class/bo.c", "#include <atcoder/all>");
    workspace
        .judge("grade class --feedback pages -v")
        .exits(0)
        .stdout_has("--debug")
        .stdout_has("include_paths");
    assert!(!workspace.read("pages/ann.html").contains("--debug"));
    assert!(!workspace.read("pages/bo.html").contains("include_paths"));
}
