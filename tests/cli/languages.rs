use crate::support::*;

/// A solution of `1 2` → `3`: its path, its files, and its verdict.
type Row<'a> = (&'a str, &'a [(&'a str, &'a str)], &'a str);

#[track_caller]
fn verdicts(rows: &[Row<'_>]) {
    let space = Space::new().env("LC_ALL", "C");
    space.case("1", "1 2", "3").settings("time_limit = 20");
    let mut args = String::from("run");
    for (number, (solution, files, _)) in rows.iter().enumerate() {
        for (name, text) in *files {
            space.write(format!("{number}/{name}"), text);
        }
        args += &format!(" --solution '{number}/{solution}'");
    }
    let report = space.report(&args);
    for (result, row) in report["results"].as_array().unwrap().iter().zip(rows) {
        assert_eq!(result["verdict"], row.2, "{result:#}");
    }
    assert_eq!(report["results"].as_array().unwrap().len(), rows.len());
}

#[test]
fn rust_folders() {
    verdicts(&[(
        ".",
        &[
            (
                "src/main.rs",
                "mod a; fn main() { print!(\"{}\", a::b::N) }",
            ),
            ("src/a.rs", "pub mod b;"),
            ("src/a/b.rs", "pub const N: u8 = 3;"),
            ("Cargo.toml", ""),
        ],
        "AC",
    )]);
}

#[test]
fn shell() {
    verdicts(&[
        (
            "a.sh",
            &[("a.sh", "read a b\r\necho $((a + b)) | cat\r\n")],
            "AC",
        ),
        (
            ".",
            &[
                (
                    "main.sh",
                    ". \"$(dirname \"$0\")/lib.sh\"; cat <<< \"$(answer)\"",
                ),
                ("lib.sh", "answer() { echo 3; }"),
            ],
            "AC",
        ),
        ("a.sh", &[("a.sh", "if then")], "CE"),
    ]);
}

#[test]
fn a_workspace_can_add_a_language() {
    let space = Space::new();
    space
        .write(
            "judge.toml",
            "[languages.sed]\nextensions = ['.sed']\nrun = 'sed -f {main}'",
        )
        .write("problems/p/solution.sed", "s/a/b/");
    space.case("1", "a", "b").assert_verdict("AC");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp() {
    let deep = "#include <cstdio>\nint down(int n) { volatile int pad[8] = {n}; return n ? down(n - 1) + (pad[0] == n) : 0; }\nint main() { printf(\"%d\", down(1000000) - 999997); }";
    verdicts(&[
        ("MAIN.CPP", &[("MAIN.CPP", deep)], "AC"),
        (
            ".",
            &[
                (
                    "a.cc",
                    "#include <thread>\n#include \"b.hpp\"\nint main() { std::thread(say).join(); }",
                ),
                ("b.hpp", "void say();"),
                ("b.cpp", "#include <cstdio>\nvoid say() { puts(\"3\"); }"),
            ],
            "AC",
        ),
        (
            "a.cpp",
            &[(
                "a.cpp",
                "#include <vector>\nint main() { std::vector<long> v; for (;;) v.push_back(1); }",
            )],
            "MLE",
        ),
        (
            "a.cpp",
            &[(
                "a.cpp",
                "#include <cstdio>\nint main() { printf(\"%p\", new char[1L << 46]); }",
            )],
            "MLE",
        ),
    ]);
}

#[test]
#[ignore = "needs the address sanitizer"]
fn c_with_the_address_sanitizer() {
    let space = Space::with(
        &c(r#"int n; scanf("%d", &n); volatile char *p = malloc(4); p[n] = 1; puts("ok");"#),
        "0",
        "ok",
    );
    space.case("2", "4", "ok").write(
        "judge.toml",
        "languages.c.compile = 'cc -g -fsanitize=address -o {exe} {sources}'",
    );
    assert_eq!(each(&space.result()["cases"], "verdict"), "AC RE");
}

#[test]
#[ignore = "needs Python"]
fn python() {
    verdicts(&[
        (
            "José hw 1.py",
            &[(
                "José hw 1.py",
                "\u{feff}print(len(input()) + len('é'.encode().decode()) - 1, end='')\r\n",
            )],
            "AC",
        ),
        (
            "a.py",
            &[
                (
                    "a.py",
                    "import os, helper\nfrom lib.deep import N\nprint(helper.N + N)",
                ),
                ("helper.py", "N = 1"),
                ("lib/deep.py", "N = 2"),
                ("broken.py", "("),
            ],
            "AC",
        ),
        (
            ".",
            &[
                (
                    "__main__.py",
                    "import threading, b\nthreading.Thread(target=b.say).start()",
                ),
                ("b.py", "def say(): print(3)"),
                ("scratch.py", "def ("),
            ],
            "AC",
        ),
        (
            "a.py",
            &[(
                "a.py",
                "import resource as r; r.setrlimit(r.RLIMIT_STACK, [r.getrlimit(r.RLIMIT_STACK)[1]] * 2); print(3)",
            )],
            "AC",
        ),
        ("a.py", &[("a.py", "print(")], "CE"),
        ("a.py", &[("a.py", "x = [0] * 10**13")], "MLE"),
        (
            "a.py",
            &[(
                "a.py",
                "import subprocess; subprocess.run('true'); print(3)",
            )],
            "RE",
        ),
    ]);
    let space = Space::new().env("LC_ALL", "C");
    space
        .write(
            "problems/p/solution.py",
            "print(len(input()))\n1 / int(input())",
        )
        .case("1", "é\n1", "1")
        .case("2", "é\n0", "1");
    space
        .judge("run")
        .exits(1)
        .stdout_has("1/2 cases")
        .stdout_has("File \"solution.py\", line 2");
}

#[test]
#[ignore = "needs Java"]
fn java() {
    let main = |class: &str, body: &str| {
        format!(
            "{class} {{ static int down(int n) {{ return n == 0 ? 0 : down(n - 1) + 1; }} public static void main(String[] a) {{ {body}; }} }}"
        )
    };
    verdicts(&[
        (
            "Solution.java",
            &[(
                "Solution.java",
                &main(
                    "\u{feff}public class Main",
                    "System.out.println(down(1000000) - 999997)",
                ),
            )],
            "AC",
        ),
        (
            "hw 1.java",
            &[(
                "hw 1.java",
                &main(
                    "package a.b; class Work",
                    "byte[] b = new byte[200 << 20]; System.out.println(3 + b[9])",
                ),
            )],
            "AC",
        ),
        (
            ".",
            &[
                (
                    "App.java",
                    &main("public class App", "System.out.println(util.N.N)"),
                ),
                (
                    "util/N.java",
                    "package util; public class N { public static int N = 3; }",
                ),
            ],
            "AC",
        ),
        (
            "A.java",
            &[
                ("A.java", &main("class A", "System.out.println(B.N)")),
                ("B.java", "class B { static int N = 3; }"),
            ],
            "AC",
        ),
        (
            "A.java",
            &[(
                "A.java",
                &main(
                    "class A",
                    "var all = new java.util.ArrayList<long[]>(); for (;;) all.add(new long[99999])",
                ),
            )],
            "MLE",
        ),
        ("A.java", &[("A.java", "class A {}")], "CE"),
    ]);
    let space = Space::new();
    space
        .write(
            "problems/p/solution.java",
            [b"// Jos\xe9\n", main("public class A", "").as_bytes()].concat(),
        )
        .case("1", "", "")
        .assert_verdict("AC");
}

#[test]
#[ignore = "needs Node"]
fn javascript() {
    verdicts(&[
        (
            "a.js",
            &[
                (
                    "a.js",
                    "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' '); console.log(require('./add')(+a, +b))",
                ),
                ("add.js", "module.exports = (a, b) => a + b"),
            ],
            "AC",
        ),
        (
            "a.js",
            &[(
                "a.js",
                "const down = n => n && down(n - 1) + 1; require('readline').createInterface({input: process.stdin}).on('line', () => console.log(down(500000) - 499997))",
            )],
            "AC",
        ),
        (
            ".",
            &[
                ("main.mjs", "import {n} from './n.mjs'; console.log(n)"),
                ("n.mjs", "export const n = 3"),
            ],
            "AC",
        ),
        (
            "a.js",
            &[(
                "a.js",
                "const all = []; for (;;) all.push(new Array(1e5).fill(1.5))",
            )],
            "MLE",
        ),
        ("a.js", &[("a.js", "(")], "CE"),
    ]);
}

#[test]
#[ignore = "needs Go"]
fn go() {
    verdicts(&[
        (
            "a.go",
            &[(
                "a.go",
                "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }",
            )],
            "AC",
        ),
        (
            ".",
            &[
                ("go.mod", "module m\ngo 1.19"),
                (
                    "main.go",
                    "package main\nimport (\"fmt\"; \"m/lib\")\nfunc main() { fmt.Println(one + lib.Two) }",
                ),
                ("one.go", "package main\nconst one = 1"),
                ("lib/lib.go", "package lib\nconst Two = 2"),
            ],
            "AC",
        ),
        ("a.go", &[("a.go", "package main\nfunc main() { x }")], "CE"),
    ]);
}

#[test]
#[ignore = "needs a C++ compiler, Python, Java, Node and Go"]
fn doctor_finds_all_eight_working() {
    let ran = Space::new().judge("doctor").exits(0).stdout_has("Landlock");
    assert_eq!(ran.stdout.matches(" works ").count(), 8, "{}", ran.stdout);
}
