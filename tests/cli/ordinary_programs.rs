//! Correct programs, written and installed in the ways that people really do, are accepted.

use crate::support::*;

/// A workspace whose one case has the input `1 2` and the answer `3`.
fn sum_problem() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write_case("1", "1 2", "3")
        .write_settings("time_limit = 20");
    workspace
}

#[test]
fn c_is_the_same_with_a_compiler_whose_defaults_are_stricter() {
    let old_style = r#"
        #include <stdio.h>
        #include <stdlib.h>
        typedef enum { false, true } bool;
        int add();
        int compare(const int *left, const int *right) { return *left - *right; }
        main() {
            int pair[2];
            scanf("%d %d", pair, pair + 1);
            qsort(pair, 2, sizeof(int), compare);
            printf("%d\n", add(pair[0], pair[1]) + zero());
        }
        int add(int a, int b) { return a + b; }
        int zero() { return 0; }
    "#;
    let workspace = sum_problem();
    // This stands for a new compiler, which accepts the program only if it is told the standard.
    let strict = r#"
        case "$*" in *-std=gnu17*-fpermissive*|--version|*hello.c*) ;; *) exit 1;; esac
        PATH=${PATH#*:} exec cc "$@"
    "#;
    workspace
        .write("problems/p/solution.c", old_style)
        .write_script("../strict/cc", strict)
        .assert_verdict("AC");
    workspace
        .shell("PATH=$PWD/../strict:$PATH judge run")
        .exits(0);
}

#[test]
#[ignore = "needs Python"]
fn python_imports_what_pip_installed_for_the_user_and_reads_nothing_beside_it() {
    let workspace = sum_problem();
    let base = workspace.outside_path("user base");
    let workspace = workspace.with_env("PYTHONUSERBASE", &base);
    let site = workspace.shell("python3 -m site --user-site").exits(0);
    let private = base.join("private.txt");
    workspace
        .write(format!("{}/three.py", site.stdout.trim()), "N = 3")
        .write(&private, "3")
        .write("problems/p/solution.py", "import three; print(three.N)")
        .assert_verdict("AC");
    workspace
        .write(
            "problems/p/solution.py",
            format!("print(open({private:?}).read())"),
        )
        .assert_verdict("RE");
}

#[test]
#[ignore = "needs Python"]
fn python_that_is_not_utf8_needs_to_declare_its_encoding() {
    let workspace = sum_problem();
    workspace
        .write("problems/p/solution.py", b"print(3)\n\n# Jos\xe9\n")
        .judge("run")
        .exits(1)
        .stdout_has(" CE ")
        .stdout_has("line 3");
    let declared = b"#!/usr/bin/python3\n# -*- coding: latin-1 -*-\nprint(3) # Jos\xe9\n";
    workspace
        .write("problems/p/solution.py", declared)
        .assert_verdict("AC");
}

#[test]
#[ignore = "needs Java"]
fn java_knows_that_it_runs_in_a_judge() {
    let source = r#"class Main {
        public static void main(String[] args) throws Exception {
            if (System.getProperty("ONLINE_JUDGE") == null) new java.io.FileReader("input.txt");
            System.out.println(3);
        }
    }"#;
    sum_problem()
        .write("problems/p/solution.java", source)
        .assert_verdict("AC");
}

#[test]
fn a_java_file_whose_name_cannot_name_its_implicit_class_is_renamed() {
    // Only Java 25 has implicit classes, so this stands for its compiler, with the same message.
    let compiler = r#"
        case $1 in *-*) echo "$1:1: error: bad file name: ${1%.java}"; exit 1;; esac
        cp "$1" built
    "#;
    let settings = "languages.java = { compile = './compiler {sources}', run = 'sh {dir}/built' }";
    sum_problem()
        .write("judge.toml", settings)
        .write_script("compiler", compiler)
        .write("pair-sum.java", "echo 3")
        .judge("run --solution pair-sum.java")
        .exits(0);
}

#[test]
#[ignore = "needs Node"]
fn javascript_ignores_a_package_file_above_the_cache() {
    let workspace = sum_problem().with_private_cache();
    let as_module = r#"{"type": "module"}"#;
    workspace
        .write("../package.json", as_module)
        .write("plain.js", "require('fs'); console.log(3)")
        .write("module/package.json", as_module)
        .write("module/main.js", "import 'fs'; console.log(3)");
    for sandbox in ["", "--no-sandbox"] {
        let run = format!("run --solution plain.js --solution module {sandbox}");
        workspace.judge(&run).exits(0);
    }
}

#[test]
#[ignore = "needs Go"]
fn a_go_file_may_have_a_name_that_go_leaves_out() {
    let source = "package main\nimport \"fmt\"\nfunc main() { fmt.Println(3) }";
    sum_problem()
        .write("sum_test.go", source)
        .write("_sum.go", source)
        .write("tested/main.go", source)
        .write("tested/main_test.go", "package main\nimport \"absent\"")
        .judge("run --solution sum_test.go --solution _sum.go --solution tested")
        .exits(0);
}
