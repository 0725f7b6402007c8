use crate::support::*;
use std::fs;
use std::path::PathBuf;

/// Each build of this prints a number that no other build does.
const STAMPED: &str = "[languages.stamp]\nextensions = ['stamp']\ncompile = '''sh -c 'od -An -N8 -tx8 /dev/urandom > built' '''\nrun = 'cat {dir}/built'";

#[test]
fn a_second_run_compiles_nothing() {
    let space = Space::new().own_cache();
    space
        .write("judge.toml", STAMPED)
        .write("problems/p/solution.stamp", "")
        .write("problems/p/1.in", "");
    space.judge("bless").exits(0);
    space.assert_verdict("AC");
    space.judge("clean").exits(0).stdout_has("removed");
    space.assert_verdict("WA");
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
    let space = Space::with(solution, "", "111");
    let settings = |flag| {
        format!("[languages.c]\ncompile = 'tools/compiler -DFLAG={flag} -o {{exe}} {{sources}}'")
    };
    space
        .write("lib/value.h", "#include \"inner.h\"")
        .write("lib/inner.h", "#define VALUE 100")
        .write("judge.toml", settings(10))
        .script("tools/compiler", "exec cc -DTOOL=1 \"$@\"")
        .assert_verdict("AC");

    // Each edit also keeps the file's size, so only the content shows the change.
    keeping_modification_time(space.path("lib/inner.h"), || {
        space.write("lib/inner.h", "#define VALUE 200")
    });
    space.case("1", "", "211").assert_verdict("AC");
    keeping_modification_time(space.path("judge.toml"), || {
        space.write("judge.toml", settings(20))
    });
    space.case("1", "", "221").assert_verdict("AC");
    keeping_modification_time(space.path("tools/compiler"), || {
        space.script("tools/compiler", "exec cc -DTOOL=2 \"$@\"")
    });
    space.case("1", "", "222").assert_verdict("AC");
}

#[test]
fn rust_is_a_module_or_a_program_with_siblings() {
    let space = Space::new();
    space
        .case("1", "x", "x 1")
        .write("problems/p/value.rs", "pub const VALUE: u8 = 1;");
    let module = "#![allow(unused)]\n/*\nfn main() {}\n*/\nmod value;\npub fn solve(input: &str) -> String { format!(\"{} {}\", input.trim(), crate::value::VALUE) } // end";
    space
        .write("problems/p/solution.rs", module)
        .assert_verdict("AC");
    space
        .write("problems/p/value.rs", "pub const VALUE: u8 = 2;")
        .assert_verdict("WA");
    // `gen` is a keyword only from the 2024 edition on.
    space
        .write(
            "problems/p/solution.rs",
            "fn solve() { let gen = 1; println!(\"x {gen}\") }\nfn main() { solve() }",
        )
        .assert_verdict("AC");
}

#[test]
fn a_compile_error_names_the_users_file_and_spares_the_rest() {
    let space = Space::with(&echo(), "1", "1");
    space
        .write("my try.rs", "pub fn solve(_: &str) -> String {\n    7\n}\n")
        .write("bad.c", b"#error caf\xe9 \x1b[2J\n")
        .write("good.c", echo());
    let args = "run --solution 'my try.rs' --solution bad.c --solution good.c";
    space
        .judge(args)
        .exits(1)
        .stdout_has("--> my try.rs:2:5")
        .stdout_has("bad.c:1:2: error")
        .output_lacks("\x1b")
        .output_lacks("cache");
    assert_eq!(each(&space.report(args)["results"], "verdict"), "CE CE AC");
}

#[test]
fn a_missing_or_broken_compiler_is_never_a_compile_error() {
    let space = Space::with(&echo(), "1", "1");
    space.write(
        "judge.toml",
        "[languages.c]\ncompile = 'no-such-cc -o {exe} {sources}'",
    );
    space
        .judge("run")
        .exits(2)
        .stdout_has("`no-such-cc`, which is not installed")
        .stdout_has("judge.toml")
        .output_lacks(" CE ");
    space.write(
        "judge.toml",
        "[languages.c]\ncompile = 'cc --no-such-flag -o {exe} {sources}'",
    );
    space
        .judge("run")
        .exits(2)
        .stdout_has("toolchain cannot build")
        .stdout_has("--no-such-flag")
        .output_lacks(" CE ");
    space.judge("doctor").exits(2).stdout_has("broken");
}

#[test]
fn awkward_paths_work() {
    let space = Space::named("my (dir) é").own_cache();
    space
        .write(
            "problems/p/solution.rs",
            "pub fn solve(input: &str) -> String { input.into() }",
        )
        .case("1", "1", "1");
    space
        .write("-x.c", echo())
        .write("@y {exe}.C", format!("\u{feff}{}", echo()))
        .assert_verdict("AC");
    space
        .judge("run --solution=-x.c --solution '@y {exe}.C'")
        .exits(0)
        .stdout_has("2 of 2");
}

#[test]
fn a_folder_is_one_solution() {
    let space = Space::new();
    space.case("1", "", "7").write(
        "problems/p/solution/main.c",
        c_with("#include \"lib/seven.h\"", r#"printf("%d", seven());"#),
    );
    space
        .write("problems/p/solution/lib/seven.h", "int seven(void);")
        .write(
            "problems/p/solution/lib/seven.c",
            "int seven(void) { return 7; }",
        );
    space
        .write("problems/p/solution/README.md", "")
        .write("problems/p/solution/build.sh", "")
        .assert_verdict("AC");
}

#[test]
fn include_paths_serve_any_program() {
    let space = Space::with(
        &c_with("#include <lib/seven>", r#"printf("%d", SEVEN);"#),
        "",
        "7",
    );
    space
        .write("../vendor/lib/seven", "#include \"value.h\"")
        .write("../vendor/lib/value.h", "#define SEVEN 7");
    space
        .write("judge.toml", "include_paths = ['../vendor']")
        .assert_verdict("AC");
    space
        .write("../vendor/lib/value.h", "#define SEVEN 8")
        .assert_verdict("WA");
}

#[test]
fn the_cache_is_bounded_and_only_its_own_entries_are_removed() {
    let space = Space::with(&echo(), "1", "1").own_cache();
    let cache = space.beside("cache (é)");
    space
        .write(cache.join("0123456789abcdef0123456789abcdef/keep.txt"), "")
        .write("judge.toml", "cache_limit = '100KiB'");
    let entries = || fs::read_dir(&cache).unwrap().count() - 2;
    for number in 0..8 {
        space
            .write("problems/p/solution.c", format!("// {number}\n{}", echo()))
            .assert_verdict("AC");
    }
    assert!((1..8).contains(&entries()), "{} entries", entries());
    space.judge("clean").exits(0);
    assert_eq!(
        (
            entries(),
            cache
                .join("0123456789abcdef0123456789abcdef/keep.txt")
                .exists()
        ),
        (0, true)
    );
}

#[test]
fn a_damaged_cache_entry_is_rebuilt() {
    let space = Space::with(&echo(), "1", "1").own_cache();
    space.assert_verdict("AC");
    space
        .shell("rm \"$JUDGE_CACHE_DIR\"/*/judge-program")
        .exits(0);
    space.assert_verdict("AC");
}

#[test]
fn two_judges_share_a_cold_cache_over_thousands_of_cases() {
    let space = Space::with(&sum(), "0 0", "0").own_cache();
    for number in 2..=2000 {
        space.case(
            &number.to_string(),
            format!("{number} 1"),
            (number + 1).to_string(),
        );
    }
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| space.judge("run -j 16").exits(0).stdout_has("2000/2000"));
        }
    });
}

#[test]
fn a_compiler_that_never_ends_or_eats_memory_is_stopped() {
    let doubling: String = (1..=40)
        .map(|level| format!("#define A{level} A{0} A{0}\n", level - 1))
        .collect();
    let space = Space::with(&format!("#define A0\n{doubling}A40\n"), "", "");
    space
        .settings("compile_time_limit = 0.5")
        .judge("run")
        .exits(1)
        .stdout_has(" CE ")
        .stdout_has("time limit of 500 ms");
    space
        .write("problems/p/solution.c", "#include \"/dev/zero\"\n")
        .settings("compile_memory_limit = 100");
    space
        .judge("run")
        .exits(1)
        .stdout_has(" CE ")
        .stdout_has("memory limit of 100 MiB");
}

#[test]
fn a_changed_file_that_the_toolchain_reads_rebuilds() {
    let space = Space::with(
        &c_with("#include <value.h>", r#"printf("%d", VALUE);"#),
        "",
        "1",
    );
    space.write(
        "judge.toml",
        format!(
            "languages.c = {{ read = ['lib'], env = {{ CPATH = {:?} }} }}",
            space.path("lib")
        ),
    );
    space
        .write("lib/value.h", "#define VALUE 1")
        .assert_verdict("AC");
    space
        .write("lib/value.h", "#define VALUE 2")
        .assert_verdict("WA");
}
