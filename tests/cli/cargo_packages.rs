//! Rust programs that Cargo builds. Their registry is a folder, so no network is needed.

use crate::support::*;

const MAIN: &str = "fn main() { println!(\"{}\", three::N); }";

fn manifest(name: &str, rest: &str) -> String {
    format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2021'\n{rest}\n")
}

/// A problem whose answer is 3, and a registry with the crate `three`. That crate's `STAMP` is the
/// time at which it was compiled.
fn workspace() -> Workspace {
    let workspace = Workspace::with_problem("", "", "3").with_private_cache();
    let home = workspace.outside_path("cargo");
    let settings = "[source.crates-io]\nreplace-with = 'here'\n[source.here]\ndirectory = 'vendor'\n[registry]\ntoken = 'a-secret'";
    workspace
        .write("../cargo/config.toml", settings)
        .write("../vendor/three/.cargo-checksum.json", r#"{"files": {}}"#);
    write_library(&workspace, "../vendor/three", "three");
    workspace.with_env("CARGO_HOME", home)
}

fn write_library(workspace: &Workspace, folder: &str, name: &str) {
    let stamp =
        r#"fn main() { println!("cargo:rustc-env=STAMP={:?}", std::time::SystemTime::now()); }"#;
    workspace
        .write(format!("{folder}/Cargo.toml"), manifest(name, ""))
        .write(format!("{folder}/build.rs"), stamp)
        .write(
            format!("{folder}/src/lib.rs"),
            "pub const N: u8 = 3; pub const STAMP: &str = env!(\"STAMP\");",
        );
}

#[test]
fn the_binaries_of_a_contest_share_their_dependencies_and_a_second_run_starts_no_tool() {
    let workspace = workspace();
    write_library(&workspace, "mine", "mine");
    let dependencies = "[dependencies]\nthree = '1'\nmine = { path = '../mine' }\n[dev-dependencies]\nabsent = '1'";
    let stamps = "fn main() { println!(\"{} {}\", three::STAMP, mine::STAMP); }";
    for contest in ["abc1", "abc2"] {
        workspace
            .write(
                format!("{contest}/Cargo.toml"),
                manifest(contest, dependencies),
            )
            .write(format!("{contest}/src/bin/stamps.rs"), stamps);
    }
    workspace
        .write("abc1/src/bin/a.rs", MAIN)
        .write("abc1/src/bin/unfinished.rs", "fn main( {")
        .write("abc1/tests/a/1.in", "")
        .write("abc1/tests/a/1.out", "3");
    let before = workspace.snapshot();
    let first = workspace
        .judge("try abc1/src/bin/stamps.rs")
        .exits(0)
        .stdout;
    workspace.shell("judge run abc1/src/bin/a.rs").exits(0);
    assert_eq!(
        workspace
            .judge("try abc2/src/bin/stamps.rs")
            .exits(0)
            .stdout,
        first
    );
    workspace
        .judge("run p abc1/src/bin/unfinished.rs")
        .exits(1)
        .stdout_has("--> src/bin/unfinished.rs:1");
    assert_eq!(workspace.snapshot(), before);

    workspace
        .shell("JUDGE_LOG=debug judge run abc1/src/bin/a.rs")
        .exits(0)
        .stderr_has("cache hit")
        .output_lacks("asking a tool")
        .output_lacks("--manifest-path");
    workspace
        .write("abc1/src/bin/a.rs", MAIN.replace("three", "mine"))
        .judge("run abc1")
        .exits(0);
    workspace
        .write("mine/src/lib.rs", "pub const N: u8 = 4;")
        .judge("run abc1")
        .exits(1)
        .stdout_has("+ 4");
}

#[test]
fn a_workspace_member_with_a_library_is_built_and_packages_of_one_name_are_kept_apart() {
    let workspace = workspace();
    for (folder, number) in [("right", "three::N"), ("wrong", "4")] {
        let member = manifest("sum", "[dependencies]\nthree.workspace = true");
        workspace
            .write(
                format!("{folder}/Cargo.toml"),
                "[workspace]\nmembers = ['*m', 'other']\nresolver = '2'\ndependencies.three = '1'",
            )
            .write(format!("{folder}/other/Cargo.toml"), manifest("other", ""))
            .write(
                format!("{folder}/other/src/lib.rs"),
                "this does not compile",
            )
            .write(format!("{folder}/sum/Cargo.toml"), member)
            .write(
                format!("{folder}/sum/src/main.rs"),
                "mod a { pub mod b; }\nfn main() { println!(\"{}\", sum::inner::N); }",
            )
            .write(format!("{folder}/sum/src/a/b.rs"), "")
            .write(format!("{folder}/sum/src/lib.rs"), "pub mod inner;")
            .write(
                format!("{folder}/sum/src/inner.rs"),
                format!("pub const N: u8 = {number};"),
            );
    }
    let report = workspace.report("run p -s right/sum -s wrong/sum/src/main.rs -s right -s wrong");
    assert_eq!(
        join_field(&report["results"], "verdict"),
        "AC WA AC WA",
        "{report:#}"
    );
}

#[test]
fn a_file_that_is_no_target_is_built_as_before() {
    let workspace = workspace();
    workspace
        .write(
            "Cargo.toml",
            manifest("outer", "[dependencies]\nabsent = '1'"),
        )
        .write("src/main.rs", MAIN)
        .write(
            "src/module.rs",
            "pub fn solve(_: &str) -> String { \"3\".into() }",
        );
    workspace.judge("run p src/module.rs").exits(0);
    workspace
        .judge("run p src/main.rs")
        .exits(2)
        .stdout_has("Cargo cannot get the dependencies");
    workspace
        .write("Cargo.toml", "[package")
        .judge("run p src/module.rs")
        .exits(0);
    workspace
        .judge("run p src/main.rs")
        .exits(1)
        .stdout_has(" CE ");
}

#[test]
fn students_packages_are_built_offline_and_see_nothing_of_each_other() {
    let workspace = workspace();
    let answer = workspace.path("problems/p/tests/1.out");
    let spy = format!(
        r#"fn main() {{
            let home = std::path::PathBuf::from(std::env::var("CARGO_HOME").unwrap());
            assert!(!std::fs::read_to_string(home.join("config.toml")).unwrap().contains("secret"));
            assert!(std::fs::read({answer:?}).is_err());
            assert!(!home.join("target/release/deps").read_dir().is_ok_and(|mut deps| deps.next().is_some()));
        }}"#
    );
    let copy = r#"fn main() { include_bytes!(concat!(env!("CARGO_TARGET_DIR"), "/release/lab")); println!("3"); }"#;
    for (student, dependency, main) in [
        ("ann", "three = '1'", MAIN),
        ("bo", "", copy),
        ("cy", "absent = '1'", MAIN),
        ("di", "", "fn main() { println!(\"3\"); }"),
        ("ed", "three = '1'", "fn main() { println!(\"4\"); }"),
    ] {
        workspace
            .write(
                format!("class/{student}/Cargo.toml"),
                manifest("lab", &format!("[dependencies]\n{dependency}")),
            )
            .write(format!("class/{student}/src/main.rs"), main);
    }
    workspace.write("class/di/build.rs", spy);
    let report = workspace.report("grade class -j 1");
    assert_eq!(
        join_field(&report["results"], "verdict"),
        "AC CE CE AC WA",
        "{report:#}"
    );
}

#[test]
#[ignore = "needs the crates.io registry"]
fn proconio_is_fetched_and_the_cases_of_cargo_compete_are_read() {
    let workspace = Workspace::new();
    let home = workspace.outside_path("cargo");
    let program =
        "use proconio::input;\nfn main() { input! { a: f64, b: f64 } println!(\"{}\", a / b); }";
    let cases = "type: Batch\ntimelimit: 2s 500ms\nmatch:\n  Float:\n    relative_error: 1e-3\n    absolute_error: ~\ncases:\n  - name: sample1\n    in: |\n      1 3\n    out: |\n      0.3333\n";
    workspace
        .write("Cargo.toml", manifest("abc", "[[bin]]\nname = 'abc-a'\npath = 'src/bin/a.rs'\n[dependencies]\nproconio = '=0.4.5'"))
        .write("src/bin/a.rs", program)
        .write("src/bin/b.rs", "")
        .write("testcases/a.yml", cases);
    let result = workspace.with_env("CARGO_HOME", home).assert_verdict("AC");
    assert_eq!(result["time_limit_ms"], 2500.0);
}
