//! An executable as the solution, and toolchains that the sandbox starves.

use crate::support::*;

#[test]
fn an_executable_runs_as_it_is_in_the_sandbox() {
    let workspace = course();
    workspace
        .compile_tool("sum", &sum_program())
        .judge("run --solution ../sum")
        .exits(0);
    let answer = workspace.path("problems/p/tests/sample/1.out");
    let peek = format!(
        r#"FILE *file = fopen("{}", "r"); if (file) putchar(getc(file));"#,
        answer.display()
    );
    workspace
        .compile_tool("sum", &c_main(&peek))
        .judge("run --solution ../sum --case sample")
        .exits(1);
    workspace
        .judge("run --solution ../sum --case sample --no-sandbox")
        .exits(0);

    workspace
        .shell("mkdir class && cp ../sum class/ann")
        .exits(0);
    assert_eq!(
        workspace.report("grade class")["results"][0]["verdict"],
        "SKIP"
    );
    workspace
        .write_settings("languages = ['c']")
        .judge("run --solution ../sum")
        .exits(1)
        .stdout_has(" CE ");
}

#[test]
fn an_executable_takes_the_cases_that_are_named_after_it() {
    let workspace = Workspace::new();
    workspace
        .write("a.c", sum_program())
        .write("a1.in", "1 2")
        .write("a1.out", "3")
        .write("b.c", "")
        .write("b1.in", "")
        .write("b1.out", "b");
    workspace
        .shell("cc -w -o a a.c && judge run ./a && judge run --solution a && judge try ./a -c a1")
        .exits(0);
}

#[test]
fn a_tool_from_conda_is_told_its_environment() {
    let workspace = Workspace::new();
    let path = format!(
        "{}:/usr/bin:/bin",
        workspace.outside_path("env/bin").display()
    );
    let workspace = workspace.with_env("PATH", path);
    workspace
        .write("../env/conda-meta/history", "")
        .write_script(
            "../env/bin/tool",
            r#"exec "$CONDA_PREFIX/libexec/tool" "$@""#,
        )
        .write_script("../env/libexec/tool", r#"exec cat "$1""#)
        .write(
            "judge.toml",
            "[languages.own]\nextensions = ['own']\nrun = 'tool {main}'\nallow_processes = true",
        )
        .write("problems/p/solution.own", "1")
        .write_case("1", "", "1")
        .assert_verdict("AC");
}

#[test]
fn a_toolchain_that_cannot_read_its_own_files_is_a_judge_error_that_names_read() {
    for command in [
        "compile = 'tool {main}'\nrun = 'cat {main}'",
        "run = 'tool {main}'",
    ] {
        let workspace = Workspace::new();
        let data = workspace.outside_path("share/data");
        let path = format!(
            "{}:{}",
            workspace.outside_path("tools").display(),
            std::env::var("PATH").unwrap()
        );
        let workspace = workspace.with_env("PATH", path);
        let settings =
            format!("[languages.own]\nextensions = ['own']\nallow_processes = true\n{command}\n");
        workspace
            .write(&data, "")
            .write_script("../tools/tool", &format!("cat '{}' \"$1\"", data.display()))
            .write("problems/p/solution.own", "1")
            .write_case("1", "", "1")
            .write("judge.toml", &settings);
        workspace
            .judge("run")
            .exits(2)
            .stdout_has(" JE ")
            .stdout_has("under `read`");
        workspace
            .write(
                "judge.toml",
                format!("{settings}read = ['{}']", data.display()),
            )
            .judge("run")
            .exits(0);
    }
}

#[test]
#[ignore = "needs Kotlin and PyPy"]
fn kotlin_and_pypy_are_built_in() {
    let workspace = course();
    let kotlin = "import util.add\nfun main() { val (a, b) = readLine()!!.split(' ').map { it.toLong() }; println(add(a, b)) }";
    workspace
        .write_settings("compile_time_limit = 120\ntime_limit = 10")
        .write("mine/a-1.kt", kotlin)
        .write("mine/other.kt", "this does not compile")
        .write(
            "mine/util/Adding.kt",
            "package util\nfun add(a: Long, b: Long) = a + b",
        )
        .write(
            "mine/b.py",
            "import __pypy__\nprint(sum(map(int, input().split())))",
        )
        .write("judge.toml", "languages.pypy.extensions = ['py']");
    let report = workspace.report("run p mine/a-1.kt mine/b.py mine/other.kt");
    assert_eq!(
        join_field(&report["results"], "verdict"),
        "AC AC CE",
        "{report:#}"
    );
}
