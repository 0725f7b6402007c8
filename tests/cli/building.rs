//! Compiling programs, and the cache that keeps the results.

use crate::support::*;
use std::fs;
use std::path::PathBuf;

/// A language in which each build prints a number that no other build does.
const STAMP_LANGUAGE: &str = "
    [languages.stamp]
    extensions = ['stamp']
    compile = '''sh -c 'od -An -N8 -tx8 /dev/urandom > built' '''
    run = 'cat {dir}/built'
";

#[test]
fn a_second_run_compiles_nothing() {
    let workspace = Workspace::new().with_private_cache();
    workspace
        .write("judge.toml", STAMP_LANGUAGE)
        .write("problems/p/solution.stamp", "")
        .write("problems/p/1.in", "");
    workspace.judge("bless").exits(0);
    workspace.assert_verdict("AC");
    workspace.judge("clean").exits(0).stdout_has("removed");
    workspace.assert_verdict("WA");
}

/// Runs `edit`, and then gives the file its old modification time back.
fn keeping_modification_time<T>(path: PathBuf, edit: impl FnOnce() -> T) {
    let modified = fs::metadata(&path).unwrap().modified().unwrap();
    edit();
    let file = fs::File::open(path).unwrap();
    file.set_modified(modified).unwrap();
}

#[test]
fn a_changed_header_flag_or_compiler_rebuilds() {
    let solution = r#"
        #include "../../lib/value.h"
        #include <stdio.h>
        int main() { printf("%d", VALUE + FLAG + TOOL); }
    "#;
    let workspace = Workspace::with_problem(solution, "", "111");
    let settings = |flag| {
        format!("[languages.c]\ncompile = 'tools/compiler -DFLAG={flag} -o {{exe}} {{sources}}'")
    };
    workspace
        .write("lib/value.h", "#include \"inner.h\"")
        .write("lib/inner.h", "#define VALUE 100")
        .write("judge.toml", settings(10))
        .write_script("tools/compiler", "exec cc -DTOOL=1 \"$@\"")
        .assert_verdict("AC");

    // Each edit also keeps the file's size, so only the content shows the change.
    keeping_modification_time(workspace.path("lib/inner.h"), || {
        workspace.write("lib/inner.h", "#define VALUE 200")
    });
    workspace.write_case("1", "", "211").assert_verdict("AC");
    keeping_modification_time(workspace.path("judge.toml"), || {
        workspace.write("judge.toml", settings(20))
    });
    workspace.write_case("1", "", "221").assert_verdict("AC");
    keeping_modification_time(workspace.path("tools/compiler"), || {
        workspace.write_script("tools/compiler", "exec cc -DTOOL=2 \"$@\"")
    });
    workspace.write_case("1", "", "222").assert_verdict("AC");
}

#[test]
fn rust_is_a_module_or_a_program_with_siblings() {
    let workspace = Workspace::new();
    workspace
        .write_case("1", "x", "x 1")
        .write("problems/p/value.rs", "pub const VALUE: u8 = 1;");
    // The `main` in the comment must not make it count as a whole program.
    let module = r#"#![allow(unused)]
/*
fn main() {}
*/
mod value;
pub fn solve(input: &str) -> String {
    format!("{} {}", input.trim(), crate::value::VALUE)
} // end"#;
    workspace
        .write("problems/p/solution.rs", module)
        .assert_verdict("AC");
    workspace
        .write("problems/p/value.rs", "pub const VALUE: u8 = 2;")
        .assert_verdict("WA");
    // `gen` is a keyword only from the 2024 edition on.
    workspace
        .write(
            "problems/p/solution.rs",
            "fn solve() { let gen = 1; println!(\"x {gen}\") }\nfn main() { solve() }",
        )
        .assert_verdict("AC");
}

#[test]
fn a_compile_error_names_the_users_file_and_other_solutions_still_run() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    workspace
        .write("my try.rs", "pub fn solve(_: &str) -> String {\n    7\n}\n")
        .write("bad.c", b"#error caf\xe9 \x1b[2J\n")
        .write("good.c", echo_program());
    let args = "run --solution 'my try.rs' --solution bad.c --solution good.c";
    workspace
        .judge(args)
        .exits(1)
        .stdout_has("--> my try.rs:2:5")
        .stdout_has("bad.c:1:2: error")
        .output_lacks("\x1b")
        .output_lacks("cache");
    assert_eq!(
        join_field(&workspace.report(args)["results"], "verdict"),
        "CE CE AC"
    );
}

#[test]
fn a_missing_or_broken_compiler_is_never_a_compile_error() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    workspace.write(
        "judge.toml",
        "[languages.c]\ncompile = 'no-such-cc -o {exe} {sources}'",
    );
    workspace
        .judge("run")
        .exits(2)
        .stdout_has("`no-such-cc`, which is not installed")
        .stdout_has("judge.toml")
        .output_lacks(" CE ");
    workspace.write(
        "judge.toml",
        "[languages.c]\ncompile = 'cc --no-such-flag -o {exe} {sources}'",
    );
    workspace
        .judge("run")
        .exits(2)
        .stdout_has("toolchain cannot build")
        .stdout_has("--no-such-flag")
        .output_lacks(" CE ");
    workspace.judge("doctor").exits(2).stdout_has("broken");
}

#[test]
fn awkward_paths_work() {
    let workspace = Workspace::named("my (dir) é").with_private_cache();
    workspace
        .write(
            "problems/p/solution.rs",
            "pub fn solve(input: &str) -> String { input.into() }",
        )
        .write_case("1", "1", "1");
    workspace
        .write("-x.c", echo_program())
        .write("@y {exe}.C", format!("\u{feff}{}", echo_program()))
        .assert_verdict("AC");
    workspace
        .judge("run --solution=-x.c --solution '@y {exe}.C'")
        .exits(0)
        .stdout_has("2 of 2");
}

#[test]
fn a_folder_is_one_solution() {
    let workspace = Workspace::new();
    workspace.write_case("1", "", "7").write(
        "problems/p/solution/main.c",
        c_program("#include \"lib/seven.h\"", r#"printf("%d", seven());"#),
    );
    workspace
        .write("problems/p/solution/lib/seven.h", "int seven(void);")
        .write(
            "problems/p/solution/lib/seven.c",
            "int seven(void) { return 7; }",
        );
    workspace
        .write("problems/p/solution/README.md", "")
        .write("problems/p/solution/build.sh", "")
        .assert_verdict("AC");
}

#[test]
fn headers_on_the_include_paths_are_found_and_tracked() {
    let workspace = Workspace::with_problem(
        &c_program("#include <lib/seven>", r#"printf("%d", SEVEN);"#),
        "",
        "7",
    );
    workspace
        .write("../vendor/lib/seven", "#include \"value.h\"")
        .write("../vendor/lib/value.h", "#define SEVEN 7");
    workspace
        .write("judge.toml", "include_paths = ['../vendor']")
        .assert_verdict("AC");
    workspace
        .write("../vendor/lib/value.h", "#define SEVEN 8")
        .assert_verdict("WA");
}

#[test]
fn the_cache_is_bounded_and_only_its_own_entries_are_removed() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1").with_private_cache();
    let cache = workspace.cache_dir();
    let foreign_file = cache.join("0123456789abcdef0123456789abcdef/keep.txt");
    workspace
        .write(&foreign_file, "")
        .write("judge.toml", "cache_limit = '100KiB'");
    // The foreign folder and the cache's lock file are not entries.
    let entries = || fs::read_dir(cache).unwrap().count() - 2;
    for number in 0..8 {
        workspace
            .write(
                "problems/p/solution.c",
                format!("// {number}\n{}", echo_program()),
            )
            .assert_verdict("AC");
    }
    assert!((1..8).contains(&entries()), "{} entries", entries());
    workspace.judge("clean").exits(0);
    assert_eq!(entries(), 0);
    assert!(foreign_file.exists());
}

#[test]
fn a_damaged_cache_entry_is_rebuilt() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1").with_private_cache();
    workspace.assert_verdict("AC");
    workspace
        .shell("rm \"$JUDGE_CACHE_DIR\"/*/judge-program")
        .exits(0);
    workspace.assert_verdict("AC");
}

#[test]
fn two_judges_share_a_cold_cache_over_thousands_of_cases() {
    let workspace = Workspace::with_problem(&sum_program(), "0 0", "0").with_private_cache();
    for number in 2..=2000 {
        workspace.write_case(
            &number.to_string(),
            format!("{number} 1"),
            (number + 1).to_string(),
        );
    }
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                workspace
                    .judge("run -j 16")
                    .exits(0)
                    .stdout_has("2000/2000")
            });
        }
    });
}

#[test]
fn a_compiler_that_takes_too_much_time_or_memory_is_stopped() {
    // Each macro expands to two of the one before, so `A40` takes 2^40 steps.
    let doubling: String = (1..=40)
        .map(|level| format!("#define A{level} A{0} A{0}\n", level - 1))
        .collect();
    let workspace = Workspace::with_problem(&format!("#define A0\n{doubling}A40\n"), "", "");
    workspace
        .write_settings("compile_time_limit = 0.5")
        .judge("run")
        .exits(1)
        .stdout_has(" CE ")
        .stdout_has("time limit of 500 ms");
    workspace
        .write("problems/p/solution.c", "#include \"/dev/zero\"\n")
        .write_settings("compile_memory_limit = 100");
    workspace
        .judge("run")
        .exits(1)
        .stdout_has(" CE ")
        .stdout_has("memory limit of 100 MiB");
}

#[test]
fn a_changed_file_that_the_toolchain_reads_rebuilds() {
    let workspace = Workspace::with_problem(
        &c_program("#include <value.h>", r#"printf("%d", VALUE);"#),
        "",
        "1",
    );
    workspace.write(
        "judge.toml",
        format!(
            "languages.c = {{ read = ['lib'], env = {{ CPATH = {:?} }} }}",
            workspace.path("lib")
        ),
    );
    workspace
        .write("lib/value.h", "#define VALUE 1")
        .assert_verdict("AC");
    workspace
        .write("lib/value.h", "#define VALUE 2")
        .assert_verdict("WA");
}

#[test]
fn a_library_can_be_named_through_a_link_in_the_workspace() {
    let solution = c_program("#include <greeting.h>", "puts(GREETING);");
    let workspace = Workspace::with_problem(&solution, "", "hello");
    let library = workspace.outside_path("library");
    workspace
        .write(library.join("greeting.h"), "#define GREETING \"hello\"\n")
        .link("lib", &library);
    let link = workspace.path("lib");
    let compile = format!("cc -I{} -o {{exe}} {{sources}}", link.display());
    workspace.write(
        "judge.toml",
        format!("[languages.c]\ncompile = '{compile}'"),
    );
    workspace.assert_verdict("AC");
}
