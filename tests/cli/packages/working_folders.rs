//! What a package's programs find in the folder that they run in, and what runs its Python.

use super::fixtures::{MODERN, SHORT_TIME_LIMIT, package};
use crate::support::*;

fn modern_package() -> Workspace {
    package(&[MODERN, SHORT_TIME_LIMIT].concat(), &[("secret/1", "1")])
}

#[test]
fn an_input_validator_runs_among_its_own_files_and_what_it_built() {
    let workspace = modern_package();
    workspace
        .write_script("input_validators/v/build", "cc -o built v.c")
        .write_script("input_validators/v/run", "exec sh start.sh")
        .write("input_validators/v/start.sh", "exec ./built")
        .write(
            "input_validators/v/v.c",
            c_main("return getchar() == '1' ? 42 : 43;"),
        )
        .judge("check")
        .exits(0);
    workspace
        .write("data/secret/1.in", "2\n")
        .write("data/secret/1.ans", "2\n")
        .judge("check")
        .exits(1)
        .stdout_has("not valid");
}

#[test]
fn a_submission_runs_among_its_files_and_those_of_the_case_replace_included_ones() {
    let workspace = modern_package();
    workspace
        .write("include/bash/answer.sh", "echo included")
        .write("include/bash/unchanged.txt", "")
        .write("data/secret/1.files/answer.sh", "echo 1 *")
        .write("data/secret/1.ans", "1 answer.sh mine.sh unchanged.txt")
        .write("mine.sh", r#". "$(dirname "$0")/answer.sh""#)
        .judge("run --solution mine.sh --time-limit 5")
        .exits(0);
}

#[test]
#[ignore = "needs Python and PyPy"]
fn python_runs_with_pypy_unless_the_workspace_says_how_to_run_it() {
    let workspace = modern_package();
    let program = "import sys\nassert sys.implementation.name == 'pypy'\nprint(1)";
    workspace
        .write("mine.py", program)
        .judge("run --solution mine.py --time-limit 5")
        .exits(0)
        .stdout_has("mine.py (pypy)");
    workspace
        .write("judge.toml", "languages.python.run = 'python3 {main}'")
        .judge("run --solution mine.py --time-limit 5")
        .exits(1)
        .stdout_has(r#"File "./mine.py", line 2"#);
    workspace
        .write("crash.py", "#!/usr/bin/env pypy3\nexit(1)")
        .judge("run --solution crash.py --time-limit 5")
        .exits(1)
        .stdout_has("(pypy)")
        .output_lacks("stderr");
}
