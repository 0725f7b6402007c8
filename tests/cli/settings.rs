//! `judge.toml` and `problem.toml`: their errors, and which setting overrides which.

use crate::support::*;

#[test]
fn a_bad_setting_shows_its_file_and_line() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    let rows = [
        ("float_tolerance = 1e6", "less than 1"),
        ("time_limt = 1", "unknown key `time_limt`"),
        ("time_limit = -1", "positive"),
        ("time_limit = 2000", "500ms"),
        ("time_limit = nan", "positive"),
        ("time_limit = true", "number or a string"),
        ("memory_limit = '12 parsecs'", "not a size"),
        ("memory_limit = 268435456", "bare number means MiB"),
        ("compare = 'fuzzy'", "`lines`"),
        ("time_limit = 500ms", "must be quoted"),
    ];
    for file in ["judge.toml", "problems/p/problem.toml"] {
        for (line, cause) in rows {
            workspace
                .write(file, format!("# first\n{line}\n"))
                .judge("run")
                .exits(2)
                .stderr_has(&format!("{file}:2: "))
                .stderr_has(line)
                .stderr_has(cause);
        }
        workspace.remove(file);
    }
    workspace
        .write("judge.toml", "[languages.c]\ncompile = 'cc {source}'")
        .judge("run")
        .exits(2)
        .stderr_has("judge.toml:2")
        .stderr_has("not a placeholder");
    workspace
        .write("judge.toml", "problems = ['gone']")
        .judge("run")
        .exits(2)
        .stderr_has("judge.toml:1: there is no folder gone");
    workspace
        .write("judge.toml", "#".repeat(2 << 20))
        .judge("run")
        .exits(2)
        .stderr_has("larger than the limit of 1 MiB");
    workspace
        .remove("judge.toml")
        .judge("run --time-limit -1")
        .exits(2)
        .stderr_has("positive");
}

#[test]
fn groups_must_exist_and_not_require_themselves() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    workspace
        .write_case("a/1", "", "")
        .write_case("b/1", "", "");
    workspace
        .write_settings("[groups.big]\npoints = 1")
        .judge("run")
        .exits(2)
        .stderr_has("problem.toml:1: the group \"big\" has no cases");
    workspace
        .write_settings("[groups.a]\nrequires = ['c']")
        .judge("run")
        .exits(2)
        .stderr_has("problem.toml:2: the group \"c\"");
    workspace
        .write_settings("groups.a.requires = ['b']\ngroups.b.requires = ['a']")
        .judge("run")
        .exits(2)
        .stderr_has("requiring itself");
}

#[test]
fn flags_override_the_problem_which_overrides_the_workspace() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    let limits = |args: &str| {
        let result = &workspace.report(args)["results"][0];
        (
            result["time_limit_ms"].as_f64().unwrap(),
            result["memory_limit_kib"].as_u64().unwrap() / 1024,
        )
    };
    assert_eq!(limits("run"), (2000.0, 256));
    workspace.write("judge.toml", "time_limit = 3\nmemory_limit = '1GiB'");
    assert_eq!(limits("run"), (3000.0, 1024));
    workspace.write_settings("\u{feff}time_limit = '500ms'\r\n");
    assert_eq!(limits("run"), (500.0, 1024));
    assert_eq!(
        limits("run --time-limit 1.5s --memory-limit 128MB"),
        (1500.0, 128)
    );
}

#[test]
fn a_stricter_comparison_drops_an_inherited_tolerance() {
    let workspace = Workspace::with_problem(&echo_program(), "1.01", "1.0");
    workspace
        .write("judge.toml", "float_tolerance = 0.1")
        .assert_verdict("AC");
    workspace
        .write_settings("compare = 'lines'")
        .assert_verdict("WA");
}
