//! Each built-in language, and one that a workspace adds.

use crate::support::*;

/// A solution to the problem whose one case has the input `1 2` and the answer `3`.
struct Solution {
    /// What is passed to `--solution`: a file, or `.` for the whole folder.
    path: &'static str,
    /// The name and text of each file.
    files: Vec<(&'static str, String)>,
}

/// A solution that is named by its main file.
fn file(name: &'static str, text: &str) -> Solution {
    Solution {
        path: name,
        files: vec![(name, text.to_owned())],
    }
}

/// A solution that is named by its folder.
fn folder() -> Solution {
    Solution {
        path: ".",
        files: Vec::new(),
    }
}

impl Solution {
    fn with_file(mut self, name: &'static str, text: &str) -> Self {
        self.files.push((name, text.to_owned()));
        self
    }
}

/// Judges all the solutions in one run, and checks the verdict of each.
#[track_caller]
fn assert_verdicts(solutions: &[(Solution, &str)]) {
    let workspace = Workspace::new().with_env("LC_ALL", "C");
    workspace
        .write_case("1", "1 2", "3")
        .write_settings("time_limit = 20");
    let mut args = String::from("run");
    for (number, (solution, _)) in solutions.iter().enumerate() {
        for (name, text) in &solution.files {
            workspace.write(format!("{number}/{name}"), text);
        }
        args += &format!(" --solution '{number}/{}'", solution.path);
    }
    let report = workspace.report(&args);
    let results = report["results"].as_array().unwrap();
    assert_eq!(results.len(), solutions.len());
    for (result, (_, verdict)) in results.iter().zip(solutions) {
        assert_eq!(result["verdict"], *verdict, "{result:#}");
    }
}

#[test]
fn a_rust_folder_with_nested_modules_is_judged() {
    let package = folder()
        .with_file(
            "src/main.rs",
            "mod a; fn main() { print!(\"{}\", a::b::N) }",
        )
        .with_file("src/a.rs", "pub mod b;")
        .with_file("src/a/b.rs", "pub const N: u8 = 3;");
    assert_verdicts(&[(package, "AC")]);
}

#[test]
fn shell_scripts_are_judged() {
    let windows_line_ends = file("a.sh", "read a b\r\necho $((a + b)) | cat\r\n");
    let two_files = folder()
        .with_file(
            "main.sh",
            r#". "$(dirname "$0")/lib.sh"; cat <<< "$(answer)""#,
        )
        .with_file("lib.sh", "answer() { echo 3; }");
    assert_verdicts(&[
        (windows_line_ends, "AC"),
        (two_files, "AC"),
        (file("a.sh", "if then"), "CE"),
    ]);
}

#[test]
fn a_workspace_can_add_a_language() {
    let workspace = Workspace::new();
    workspace
        .write(
            "judge.toml",
            "[languages.sed]\nextensions = ['.sed']\nrun = 'sed -f {main}'",
        )
        .write("problems/p/solution.sed", "s/a/b/");
    workspace.write_case("1", "a", "b").assert_verdict("AC");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_is_judged() {
    let deep_recursion = r#"
        #include <cstdio>
        int down(int n) {
            volatile int pad[8] = {n};
            return n ? down(n - 1) + (pad[0] == n) : 0;
        }
        int main() { printf("%d", down(1000000) - 999997); }
    "#;
    let start_thread = r#"
        #include <thread>
        #include "b.hpp"
        int main() { std::thread(say).join(); }
    "#;
    let three_files = folder()
        .with_file("a.cc", start_thread)
        .with_file("b.hpp", "void say();")
        .with_file("b.cpp", "#include <cstdio>\nvoid say() { puts(\"3\"); }");
    let endless_growth = "
        #include <vector>
        int main() {
            std::vector<long> all;
            for (;;) all.push_back(1);
        }
    ";
    let refused_allocation = r#"
        #include <cstdio>
        int main() { printf("%p", new char[1L << 46]); }
    "#;
    assert_verdicts(&[
        (file("MAIN.CPP", deep_recursion), "AC"),
        (three_files, "AC"),
        (file("a.cpp", endless_growth), "MLE"),
        (file("a.cpp", refused_allocation), "MLE"),
    ]);
}

#[test]
#[ignore = "needs the address sanitizer"]
fn c_works_with_the_address_sanitizer() {
    let write_at_index = r#"
        int index;
        scanf("%d", &index);
        volatile char *bytes = malloc(4);
        bytes[index] = 1;
        puts("ok");
    "#;
    let workspace = Workspace::with_problem(&c_main(write_at_index), "0", "ok");
    workspace.write_case("2", "4", "ok").write(
        "judge.toml",
        "languages.c.compile = 'cc -g -fsanitize=address -o {exe} {sources}'",
    );
    assert_eq!(
        join_field(&workspace.first_result()["cases"], "verdict"),
        "AC RE"
    );
}

#[test]
#[ignore = "needs Python"]
fn python_is_judged() {
    let saved_on_windows =
        "\u{feff}print(len(input()) + len('é'.encode().decode()) - 1, end='')\r\n";
    let with_imports = file(
        "a.py",
        "import os, helper\nfrom lib.deep import N\nprint(helper.N + N)",
    )
    .with_file("helper.py", "N = 1")
    .with_file("lib/deep.py", "N = 2")
    .with_file("broken.py", "(");
    let with_thread = folder()
        .with_file(
            "__main__.py",
            "import threading, b\nthreading.Thread(target=b.say).start()",
        )
        .with_file("b.py", "def say(): print(3)")
        .with_file("scratch.py", "def (");
    let raise_stack_limit = "import resource as r\n\
        r.setrlimit(r.RLIMIT_STACK, [r.getrlimit(r.RLIMIT_STACK)[1]] * 2)\n\
        print(3)";
    let start_process = "import subprocess; subprocess.run('true'); print(3)";
    assert_verdicts(&[
        (file("José hw 1.py", saved_on_windows), "AC"),
        (with_imports, "AC"),
        (with_thread, "AC"),
        (file("a.py", raise_stack_limit), "AC"),
        (file("a.py", "print("), "CE"),
        (file("a.py", "x = [0] * 10**13"), "MLE"),
        (file("a.py", start_process), "RE"),
    ]);
}

#[test]
#[ignore = "needs Python"]
fn python_reads_utf8_and_its_traceback_names_the_users_file() {
    Workspace::new()
        .with_env("LC_ALL", "C")
        .write(
            "problems/p/solution.py",
            "print(len(input()))\n1 / int(input())",
        )
        .write_case("1", "é\n1", "1")
        .write_case("2", "é\n0", "1")
        .judge("run")
        .exits(1)
        .stdout_has("1/2 cases")
        .stdout_has("File \"solution.py\", line 2");
}

/// A Java class with this statement as its `main`, which can call the recursive `down`.
fn java_class(declaration: &str, statement: &str) -> String {
    format!(
        "{declaration} {{
            static int down(int n) {{ return n == 0 ? 0 : down(n - 1) + 1; }}
            public static void main(String[] args) {{ {statement}; }}
        }}"
    )
}

#[test]
#[ignore = "needs Java"]
fn java_is_judged() {
    let deep_recursion = java_class(
        "\u{feff}public class Main",
        "System.out.println(down(1000000) - 999997)",
    );
    let large_array = java_class(
        "package a.b; class Work",
        "byte[] b = new byte[200 << 20]; System.out.println(3 + b[9])",
    );
    let with_package = folder()
        .with_file(
            "App.java",
            &java_class("public class App", "System.out.println(util.N.N)"),
        )
        .with_file(
            "util/N.java",
            "package util; public class N { public static int N = 3; }",
        );
    let with_sibling = file("A.java", &java_class("class A", "System.out.println(B.N)"))
        .with_file("B.java", "class B { static int N = 3; }");
    let endless_growth = java_class(
        "class A",
        "var all = new java.util.ArrayList<long[]>(); for (;;) all.add(new long[99999])",
    );
    assert_verdicts(&[
        (file("Solution.java", &deep_recursion), "AC"),
        (file("hw 1.java", &large_array), "AC"),
        (with_package, "AC"),
        (with_sibling, "AC"),
        (file("A.java", &endless_growth), "MLE"),
        (file("A.java", "class A {}"), "CE"),
    ]);
}

#[test]
#[ignore = "needs Java"]
fn java_source_may_have_a_comment_that_is_not_utf8() {
    let source = [b"// Jos\xe9\n", java_class("public class A", "").as_bytes()].concat();
    Workspace::new()
        .write("problems/p/solution.java", source)
        .write_case("1", "", "")
        .assert_verdict("AC");
}

#[test]
#[ignore = "needs Node"]
fn javascript_is_judged() {
    let require_sibling = "
        const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ');
        console.log(require('./add')(+a, +b));
    ";
    let with_sibling =
        file("a.js", require_sibling).with_file("add.js", "module.exports = (a, b) => a + b");
    let deep_recursion = "
        const down = n => n && down(n - 1) + 1;
        require('readline')
            .createInterface({input: process.stdin})
            .on('line', () => console.log(down(500000) - 499997));
    ";
    let modules = folder()
        .with_file("main.mjs", "import {n} from './n.mjs'; console.log(n)")
        .with_file("n.mjs", "export const n = 3");
    let endless_growth = "const all = []; for (;;) all.push(new Array(1e5).fill(1.5))";
    assert_verdicts(&[
        (with_sibling, "AC"),
        (file("a.js", deep_recursion), "AC"),
        (modules, "AC"),
        (file("a.js", endless_growth), "MLE"),
        (file("a.js", "("), "CE"),
    ]);
}

#[test]
#[ignore = "needs Go"]
fn go_is_judged() {
    let add = r#"package main
        import "fmt"
        func main() {
            var a, b int
            fmt.Scan(&a, &b)
            fmt.Println(a + b)
        }
    "#;
    let use_package = r#"package main
        import ("fmt"; "m/lib")
        func main() { fmt.Println(one + lib.Two) }
    "#;
    let module = folder()
        .with_file("go.mod", "module m\ngo 1.19")
        .with_file("main.go", use_package)
        .with_file("one.go", "package main\nconst one = 1")
        .with_file("lib/lib.go", "package lib\nconst Two = 2");
    assert_verdicts(&[
        (file("a.go", add), "AC"),
        (module, "AC"),
        (file("a.go", "package main\nfunc main() { x }"), "CE"),
    ]);
}

#[test]
#[ignore = "needs a C++ compiler, Python, PyPy, Java, Kotlin, Node and Go"]
fn doctor_finds_all_languages_working() {
    let output = Workspace::new()
        .judge("doctor")
        .exits(0)
        .stdout_has("Landlock");
    assert_eq!(output.stdout.matches(" works ").count(), 11, "{output}");
}
