//! What the user's own program may import, and the packages that a single file brings.

use crate::support::*;

#[test]
fn own_code_includes_headers_from_anywhere_and_a_students_does_not() {
    let workspace = course();
    let absolute = workspace.outside_path("lib/debug.h");
    workspace.write("../lib/debug.h", "#include \"inner/all\"");
    for header in ["../../lib/debug.h", absolute.to_str().unwrap()] {
        let program = c_program(
            &format!("#include \"{header}\""),
            r#"long a, b; scanf("%ld %ld", &a, &b); printf("%ld", a OP b);"#,
        );
        workspace.write("class/ann.c", program);
        for (operator, code) in [("+", 0), ("-", 1)] {
            workspace.write("../lib/inner/all", format!("#define OP {operator}"));
            workspace
                .judge("run p class/ann.c")
                .exits(code)
                .output_lacks(" CE ");
        }
        assert_eq!(
            workspace.report("grade class")["results"][0]["verdict"],
            "CE"
        );
    }
}

#[test]
fn a_missing_header_names_the_setting() {
    let workspace = course();
    workspace.write("a.c", "#include <atcoder/all>");
    workspace
        .judge("run p a.c")
        .exits(1)
        .stdout_has("if atcoder/all belongs to a library")
        .stdout_has("include_paths");
}

#[track_caller]
fn assert_accepted(main: &str, files: &[(&str, &str)]) {
    let workspace = Workspace::with_problem("", "", "3");
    for (name, text) in files {
        workspace.write(format!("mine/{name}"), text);
    }
    workspace
        .judge(&format!("run p mine/{main} --time-limit 20"))
        .exits(0);
}

#[test]
#[ignore = "needs Java"]
fn a_java_file_brings_its_packages() {
    let main = |head: &str, value: &str| {
        format!(
            "{head} public class Main {{ public static void main(String[] a) {{ int A = 0; System.out.println({value}); }} }}"
        )
    };
    let adder = "package util; import math.*; public class Adder { public static int sum() { return One.N + Two.N; } }";
    let library = [
        ("util/Adder.java", adder),
        (
            "util/Two.java",
            "package util; class Two { static int N = 2; }",
        ),
        (
            "math/One.java",
            "package math; public class One { public static int N = 1; }",
        ),
        (
            "app/Helper.java",
            "package app; class Helper { static int sum() { return util.Adder.sum(); } }",
        ),
        ("app/A.java", "package app; this does not compile"),
    ];
    for (name, text) in [
        ("Main.java", main("import util.Adder;", "Adder.sum()")),
        ("app/Main.java", main("package app;", "Helper.sum()")),
    ] {
        assert_accepted(name, &[&library[..], &[(name, &text)]].concat());
    }
}

#[test]
#[ignore = "needs Python, Node and Go"]
fn a_file_in_any_other_language_brings_its_packages() {
    assert_accepted(
        "a.py",
        &[
            ("a.py", "from util.adding import n\nprint(n)"),
            ("util/adding.py", "from base import n"),
            ("base.py", "n = 3"),
        ],
    );
    assert_accepted(
        "a.js",
        &[
            ("a.js", "console.log(require('./util').n)"),
            ("util/index.js", "exports.n = '3'"),
        ],
    );
    assert_accepted(
        "a.sh",
        &[
            ("a.sh", r#". "$(dirname "$0")/lib/three.sh""#),
            ("lib/three.sh", "echo 3"),
        ],
    );
    assert_accepted(
        "a.go",
        &[
            (
                "a.go",
                "package main\nimport (\"fmt\"; \"example.com/mine/lib/util\")\nfunc main() { fmt.Println(util.N) }",
            ),
            ("b.go", "package main\nfunc main() {}"),
            ("go.mod", "module example.com/mine"),
            ("lib/util/n.go", "package util\nconst N = 3"),
        ],
    );
}
