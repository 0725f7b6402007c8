//! A fault of the machine or of the cache never becomes a verdict.

use crate::support::*;
use std::fs;

const PRINT_VALUE: &str = r#"printf("%d", VALUE);"#;

/// Makes `tools/bin/compiler` the C compiler. It may read `tools/include` and `tools/lib`, as a
/// compiler in `/usr/local/bin` may read `/usr/local/include`, and no setting names those folders.
fn use_compiler_script(workspace: &Workspace, body: &str) {
    let tools = workspace.path("tools");
    let settings = "languages.c.compile = 'tools/bin/compiler -o {exe} {sources}'";
    workspace
        .write("judge.toml", settings)
        .write("tools/lib/empty", "")
        .write_script("tools/bin/compiler", &format!("tools={tools:?}\n{body}"));
}

#[test]
fn a_compiler_that_breaks_after_an_earlier_compile_error_is_a_judge_error() {
    let workspace = Workspace::with_problem("mistake", "1", "1");
    let body = r#"test -e "$tools/lib/broken" && exit 1; exec cc "$@""#;
    use_compiler_script(&workspace, body);
    workspace.assert_verdict("CE");
    workspace
        .write("tools/lib/broken", "")
        .write("problems/p/solution.c", echo_program())
        .assert_verdict("JE");
}

#[test]
fn a_compiler_that_breaks_during_mutate_is_a_judge_error() {
    let workspace = Workspace::with_problem(&sum_program(), "1 2", "3");
    // Only the reference still builds, as if the disk filled up after it.
    let body = r#"cmp -s solution.c "$tools/lib/reference" && exec cc "$@""#;
    use_compiler_script(&workspace, body);
    workspace
        .write("tools/lib/reference", sum_program())
        .judge("mutate")
        .exits(2)
        .stdout_has("toolchain cannot build");
}

#[test]
fn a_compiler_that_fails_once_without_naming_a_source_is_run_again() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1").with_private_cache();
    let body =
        r#"test -e "$STATE/ran" && exec cc "$@"; : > "$STATE/ran"; echo cannot fork; exit 1"#;
    use_compiler_script(&workspace, body);
    let settings = workspace.read("judge.toml") + "\nlanguages.c.env.STATE = '{cache}'";
    workspace.write("judge.toml", settings).assert_verdict("AC");
}

#[test]
#[ignore = "needs the right to mount a file system"]
fn a_nearly_full_cache_gives_no_compile_error_and_no_unviable_mutant() {
    let workspace = Workspace::with_problem(&sum_program(), "1 2", "3").with_private_cache();
    // The hello program fits into the space that is left, and this one does not.
    let large = format!("char table[1 << 20] = {{1}};\n{}", sum_program());
    workspace.write("large.c", large);
    fs::create_dir(workspace.cache_dir()).unwrap();
    let on_small_disk = |size: &str, command: &str| {
        let mount = format!(r#"mount -t tmpfs -o size={size} none "$JUDGE_CACHE_DIR""#);
        workspace.shell(&format!("unshare -rm sh -c '{mount} && {command}'"))
    };
    on_small_disk("200k", "judge run --solution large.c")
        .exits(2)
        .stdout_has(" JE ");
    for size in ["32k", "48k"] {
        on_small_disk(size, "judge mutate -j 1")
            .exits(2)
            .output_lacks("100%");
    }
}

#[test]
fn a_cached_file_that_is_cut_short_or_overwritten_is_rebuilt() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1").with_private_cache();
    workspace.write("echo.sh", "cat");
    let run = "run --solution problems/p/solution.c --solution echo.sh";
    workspace.judge(run).exits(0);
    for damage in [
        "truncate -s 2 */judge-program */echo.sh",
        "for file in */judge-program */echo.sh; do printf xx 1<> $file; done",
        "truncate -s 40 */judge-manifest */judge-program",
    ] {
        let in_cache = format!("cd \"$JUDGE_CACHE_DIR\" && {damage}");
        workspace.shell(&in_cache).exits(0);
        workspace.judge(run).exits(0);
    }
    let log = workspace.shell(&format!("JUDGE_LOG=debug judge {run}"));
    log.exits(0).output_lacks("cache miss");
}

#[test]
fn a_changed_system_header_rebuilds() {
    let solution = c_program("#include <value.h>", PRINT_VALUE);
    let workspace = Workspace::named("a #b");
    workspace
        .write("problems/p/solution/main.c", solution)
        .write("problems/p/solution/other.c", "#include <math.h>")
        .write_case("1", "", "1");
    for flag in ["", "-MD"] {
        if flag == "-MD" {
            // GCC then keeps only the list of the last source file.
            workspace.remove("problems/p/solution/other.c");
        }
        let body = format!(r#"exec cc {flag} -isystem "$tools/include" "$@""#);
        use_compiler_script(&workspace, &body);
        for (value, verdict) in [(1, "AC"), (2, "WA")] {
            workspace
                .write("tools/include/value.h", format!("#define VALUE {value}"))
                .assert_verdict(verdict);
        }
    }
}

#[test]
fn a_changed_header_within_the_precompiled_one_rebuilds() {
    let workspace = Workspace::new().with_private_cache();
    let solution = "#include <all.h>\nint main() { printf(\"%d\", VALUE); }";
    workspace
        .write("problems/p/solution.c", solution)
        .write(
            "tools/include/all.h",
            "#include <stdio.h>\n#include <value.h>",
        )
        .write("tools/include/value.h", "#define VALUE 1")
        .write_case("1", "", "1");
    let body = r#"
        case "$*" in *all.hpp*) set -- -x c-header "$@";; esac
        exec cc -isystem "$tools/include" "$@"
    "#;
    use_compiler_script(&workspace, body);
    let settings = workspace.read("judge.toml") + "\nlanguages.c.precompile = 'all.h'";
    workspace.write("judge.toml", settings);
    // `mutate` precompiles the header, and the edited solution is then built with it.
    workspace
        .shell("judge mutate; ls \"$JUDGE_CACHE_DIR\"/*/all.h.gch")
        .exits(0);
    workspace
        .write("problems/p/solution.c", format!("{solution} // edited"))
        .assert_verdict("AC");
    workspace
        .write("tools/include/value.h", "#define VALUE 2")
        .assert_verdict("WA");
}

#[test]
fn folders_that_are_only_named_like_the_caches_own_are_kept() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1").with_private_cache();
    let names = ["judge-draft-2", "judge-draft-backup", "judge-entry-1"];
    let essays = names.map(|name| workspace.cache_dir().join(name).join("essay.txt"));
    for essay in &essays {
        workspace.write(essay, "mine");
    }
    workspace.assert_verdict("AC");
    workspace.judge("clean").exits(0);
    for essay in &essays {
        assert_eq!(workspace.read(essay), "mine");
    }
}

#[test]
fn cleaning_a_cache_that_cannot_be_listed_is_an_error() {
    let workspace = Workspace::new().unprivileged();
    workspace.judge("clean").exits(0);
    workspace.chmod(workspace.cache_dir(), 0o300);
    let cleaned = workspace.judge("clean");
    workspace.chmod(workspace.cache_dir(), 0o700);
    cleaned.exits(2).stderr_has("cannot read");
}
