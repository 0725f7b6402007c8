//! `judge grade`: matching a class's files to problems, feedback for students, and `--resume`.

use crate::support::*;
use serde_json::Value;
use std::process::Stdio;

#[test]
fn with_one_problem_every_entry_is_a_student() {
    let workspace = course();
    // The short limit is for the student whose program never ends.
    workspace.write("judge.toml", "time_limit = 0.3");
    workspace
        .write("class/José hw 1.c", format!("\u{feff}{}", sum_program()))
        .write("class/UPPER.C", sum_program())
        .write("class/__MACOSX/._a.c", "");
    workspace
        .write("class/broken.c", "int main( {")
        .write("class/essay.txt", "")
        .write("class/empty/.keep", "")
        .write("class/three.c", c_main(r#"puts("3");"#));
    workspace
        .write("class/folder/any name.c", sum_program())
        .write("class/named/p.c", sum_program())
        .write("class/named/p", "\x7fELF")
        .write("class/named/other.c", "");
    workspace
        .write("class/two/p.c", sum_program())
        .write("class/two/p.rs", "")
        .write("class/loop.c", c_main("for (;;);"))
        .write("class/twin.c", sum_program())
        .write("class/twin.txt", "");
    let report = workspace.report("grade class");
    let expected = [
        "José hw 1 p AC 100.0",
        "UPPER p AC 100.0",
        "broken p CE 0.0",
        "empty p SKIP 0.0",
        "essay p SKIP 0.0",
        "folder p AC 100.0",
        "loop p TLE 0.0",
        "named p AC 100.0",
        "three p WA 40.0",
        "twin p AC 100.0",
        "two p AC 100.0",
    ];
    assert_eq!(grade_rows(&report), expected);
    workspace
        .judge("grade class")
        .exits(0)
        .stdout_has("WA 40")
        .stdout_has("broken.c:1:")
        .stdout_has("no source file in a known language")
        .stdout_has("holds no files")
        .stdout_has("2 of 8 students  p › secret/1");
}

#[test]
fn with_several_problems_files_are_matched_by_name() {
    let workspace = course();
    workspace.link("problems/week1/two-sum", "problems/p");
    workspace
        .write("class/a/p.c", sum_program())
        .write("class/a/week1/two-sum/main.c", sum_program());
    workspace
        .write("class/b/hw/P.C", sum_program())
        .write("class/b/hw/TwoSum.c", sum_program());
    workspace
        .write("class/c/two-sum.c", sum_program())
        .write("class/loose.c", sum_program());
    let verdicts = |args: &str| join_field(&workspace.report(args)["results"], "verdict");
    assert_eq!(verdicts("grade class"), "AC AC AC AC SKIP AC AC AC");
    assert_eq!(verdicts("grade class --problem p"), "AC AC AC AC");
    workspace
        .judge("grade class")
        .exits(0)
        .stdout_has("200/200")
        .stdout_has("nothing is named p.EXT")
        .stdout_has("loose.c may be meant for another problem");
    workspace
        .judge("grade class --problem p")
        .exits(0)
        .stdout_has("two-sum.c may be meant for another problem");
    workspace.judge("grade nowhere").exits(2);
}

#[test]
#[ignore = "needs a C++ compiler, Python and Java"]
fn submissions_in_cpp_python_and_java_are_graded() {
    let python = "\u{feff}print(sum(map(int, input().split())))\r\n";
    // The header is there twice because only a first inclusion can use a precompiled header.
    let cpp = "
        #include <bits/stdc++.h>
        #include <bits/stdc++.h>
        int main() {
            long a, b;
            std::cin >> a >> b;
            std::cout << a + b;
        }
    ";
    let java = "\u{feff}public class Main {
        public static void main(String[] args) {
            var in = new java.util.Scanner(System.in);
            System.out.println(in.nextInt() + in.nextInt());
        }
    }";
    let workspace = course().with_private_cache();
    workspace
        .write_settings("")
        .write("class/José hw 1.py", python)
        .write("class/j/Solution.java", java);
    for student in 0..5 {
        workspace.write(
            format!("class/{student}/MAIN.CPP"),
            format!("// {student}\n{cpp}"),
        );
    }
    assert_eq!(
        join_field(&workspace.report("grade class -j 1")["results"], "verdict"),
        ["AC"; 7].join(" ")
    );
    workspace
        .shell("ls \"$JUDGE_CACHE_DIR\"/*/bits")
        .exits(0)
        .stdout_has("stdc++.h.gch");
}

#[test]
fn a_submission_cannot_link_to_or_include_other_peoples_code() {
    let workspace = course();
    workspace
        .write("class/good.c", sum_program())
        .write("class/honest/p.c", sum_program())
        .link("class/link.c", "problems/p/solution.c")
        .link("class/linked-folder", "class/honest");
    workspace
        .link("class/inner/p.c", "problems/p/solution.c")
        .link("class/within/p/main.c", "problems/p/solution.c");
    workspace
        .write("class/header/p.c", "#include \"x.h\"")
        .link("class/header/x.h", "problems/p/solution.c");
    workspace
        .write("class/copier.c", "#include \"good.c\"")
        .write("class/climber/p.c", "#include \"../honest/p.c\"");
    let report = workspace.report("grade class");
    let passed: Vec<_> = grade_rows(&report)
        .into_iter()
        .filter(|row| row.contains(" AC "))
        .collect();
    assert_eq!(passed, ["good p AC 100.0", "honest p AC 100.0"]);
    assert_eq!(grade_rows(&report).len(), 9);
}

#[test]
fn a_missing_toolchain_leaves_a_student_ungraded_instead_of_at_zero() {
    let workspace = course();
    workspace.write("class/a.kt", "").write(
        "judge.toml",
        "languages.kotlin = { extensions = ['kt'], run = 'no-such-kotlin {main}' }",
    );
    workspace
        .judge("grade class --report m.csv --gradescope g.json --feedback f")
        .exits(2)
        .stdout_has("JE ?");
    assert!(workspace.read("m.csv").contains("\r\na,,,"));
    assert!(!workspace.read("g.json").contains("\"score\""));
    assert!(
        workspace
            .read("f/a.html")
            .contains("no fault of the submission")
    );
}

#[test]
fn feedback_shows_the_data_of_public_groups_only() {
    // It tries to reveal the secret input through stdout, stderr and its exit code.
    let leak_input = r#"
        char line[99];
        fgets(line, 99, stdin);
        printf("out:%s", line);
        fprintf(stderr, "err:%s", line);
        return *line == '4' ? 77 : 0;
    "#;
    let workspace = course();
    workspace
        .write("class/leaky.c", c_main(leak_input))
        .judge("grade class --feedback pages --gradescope results.json")
        .exits(0);
    for text in [
        workspace.read("pages/leaky.html"),
        workspace.read("results.json"),
    ] {
        for public in ["out:1", "err:1 2", "secret", "RE", "1 hidden case"] {
            assert!(text.contains(public), "{public} is not in {text}");
        }
        for secret in ["4040", "9191", "13231", "code 77"] {
            assert!(!text.contains(secret), "{secret} is in {text}");
        }
    }
    let results: Value = serde_json::from_str(&workspace.read("results.json")).unwrap();
    assert_eq!(results["score"], 0.0);
    // Gradescope hides the total if any test is hidden.
    assert_eq!(join_field(&results["tests"], "name"), "p p › sample/1");
    assert_eq!(
        join_field(&results["tests"], "visibility"),
        "visible visible"
    );

    workspace
        .write_settings("public = ['secret']")
        .write("class/other.c", sum_program())
        .judge("grade class --feedback pages")
        .exits(0);
    assert!(workspace.read("pages/leaky.html").contains("4040"));
    assert!(!workspace.read("pages/other.html").contains("leaky"));
    workspace
        .judge("grade class --gradescope results.json")
        .exits(2)
        .stderr_has("one student");
}

fn count_saved_results(workspace: &Workspace) -> usize {
    let Ok(entries) = std::fs::read_dir(workspace.cache_dir()) else {
        // `judge` has not made the cache yet.
        return 0;
    };
    entries
        .map(|entry| entry.unwrap())
        .filter(|entry| {
            entry
                .file_name()
                .to_string_lossy()
                .starts_with("judge-entry-")
        })
        .filter(|entry| entry.path().join("runs").exists())
        .count()
}

#[test]
fn resume_judges_only_what_is_unfinished_or_changed() {
    // Each run prints something new, so an unchanged diff is a kept result.
    let noisy = c_main(r#"printf("%d\n", getpid());"#);
    let workspace = course().with_private_cache();
    workspace
        .write_settings("time_limit = 100")
        .write("class/a.c", &noisy)
        .write("class/b.c", &noisy)
        .write("class/c.c", c_main("pause();"));
    let diffs = |report: &Value| {
        [0, 1].map(|student| report["results"][student]["cases"][0]["failure"]["diff"].to_string())
    };
    let judge = workspace
        .judge_command("grade class --format json -j 1")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until("the reference's and two more results are saved", || {
        count_saved_results(&workspace) == 3
    });
    send_signal(&judge, rustix::process::Signal::INT);
    let first = FinishedCommand::new("grade class", judge.wait_with_output().unwrap())
        .exits(130)
        .json();

    workspace
        .write("class/c.c", sum_program())
        .write("class/b.c", format!("// changed\n{noisy}"));
    let second = workspace.report("grade class --resume");
    assert_eq!(join_field(&second["results"], "verdict"), "WA WA AC");
    assert_eq!(diffs(&first)[0], diffs(&second)[0]);
    assert_ne!(diffs(&first)[1], diffs(&second)[1]);
    let afresh = workspace.report("grade class");
    assert_ne!(diffs(&afresh)[0], diffs(&second)[0]);
    assert_eq!(
        diffs(&workspace.report("grade class --resume")),
        diffs(&afresh)
    );
    assert_eq!(
        join_field(
            &workspace
                .remove("problems/p/solution.c")
                .write_case("secret/1", "1 1", "3")
                .report("grade class --resume")["results"],
            "verdict"
        ),
        "WA WA WA"
    );
}

#[test]
fn an_odd_submission_does_not_affect_other_students() {
    let call_add = r#"
        long a, b;
        scanf("%ld %ld", &a, &b);
        printf("%ld", add(a, b));
    "#;
    let workspace = course();
    workspace.write(
        "class/jan.bak/main.c",
        c_program("long add(long, long);", call_add),
    );
    workspace
        .write(
            "class/jan.bak/p.c",
            "long add(long a, long b) { return a + b; }",
        )
        .write("class/library.rs", "#![crate_type = \"lib\"]");
    workspace.write(
        "class/table.rs",
        format!(
            "pub fn solve(_: &str) -> String {{ \"3\".into() }}\n{}",
            "// padding\n".repeat(20_000)
        ),
    );
    assert_eq!(
        grade_rows(&workspace.report("grade class")),
        ["jan.bak p AC 100.0", "library p CE 0.0", "table p WA 40.0"]
    );
    workspace
        .write(format!("class/{}.c", "a".repeat(252)), sum_program())
        .judge("grade class --feedback f")
        .exits(2)
        .stderr_has("cannot write");
    assert!(workspace.path("f/table.html").exists());
}

#[test]
#[ignore = "needs Python and Java"]
fn a_driver_finds_the_function_whatever_its_file_is_called() {
    let python_driver = "from solution import add\nprint(add(*map(int, input().split())))";
    let java_driver = "class Grader {
        public static void main(String[] args) {
            var in = new java.util.Scanner(System.in);
            System.out.println(Sum.add(in.nextInt(), in.nextInt()));
        }
    }";
    let java_with_its_own_main = "class Sum {
        static int add(int a, int b) { return a + b; }
        public static void main(String[] args) {}
    }";
    let workspace = course();
    workspace
        .write_settings("")
        .write("problems/p/include/python/main.py", python_driver)
        .write("problems/p/include/java/Grader.java", java_driver)
        .write("class/e/Sum.java", java_with_its_own_main);
    for name in ["a.py", "b/hw1.py", "c/p/p.py", "d/main.py"] {
        workspace.write(format!("class/{name}"), "def add(a, b): return a + b");
    }
    assert_eq!(
        join_field(&workspace.report("grade class")["results"], "verdict"),
        "AC AC AC AC AC"
    );
}

#[test]
fn the_reference_is_judged_before_anyone_gets_a_mark() {
    let workspace = course();
    workspace
        .write("class/right.c", sum_program())
        .write("class/wrong.c", c_main(r#"puts("3");"#))
        .write_case("secret/1", "2 2", "3")
        .judge("grade class --report marks.csv --feedback pages")
        .exits(2)
        .stderr_has("the reference of p fails the case secret/1")
        .stderr_has("`judge run p`");
    assert!(!workspace.read("marks.csv").contains("wrong,"));
    assert!(!workspace.path("pages").exists());

    workspace
        .write_case("secret/1", "2 2", "4")
        .remove("problems/p/solution.c")
        .write("problems/p/solution.kt", "")
        .write(
            "judge.toml",
            "languages.kotlin.compile = 'no-such-kotlin .'",
        )
        .judge("grade class")
        .exits(0)
        .stdout_has("the reference cannot be built here")
        .stdout_has("WA 40");
}

#[test]
fn the_terminal_lists_students_by_name_and_the_csv_says_why_points_were_lost() {
    let workspace = course();
    workspace
        .write("class/Zed.c", sum_program())
        .write("class/Émile.c", c_main(r#"puts("3");"#))
        .write("class/ann/a.c", sum_program())
        .write("class/ann/b.c", c_main("abort();"));
    let output = workspace.judge("grade class --report m.csv").exits(0);
    let review = "ann  the best of 2 programs counts: a.c 100, b.c 0";
    assert_in_order(
        &output.stdout,
        &["ann", "Émile", "Zed", "To review", review],
    );
    let csv = workspace.read("m.csv");
    assert!(csv.contains("student,p,total,notes,review\r\n"), "{csv}");
    assert!(
        csv.contains("Émile,40,40,p: wrong answer on secret/1,"),
        "{csv}"
    );
}

#[test]
fn against_lists_the_marks_that_a_regrade_changed() {
    let workspace = course();
    workspace
        .write("class/ann.c", c_main(r#"puts("3");"#))
        .write("class/bo.c", sum_program())
        .write("class/cy.c", sum_program())
        .judge("grade class --report r.json")
        .exits(0);
    let regrade = "grade class --against r.json --report r.json";
    let output = workspace
        .write("class/ann.c", sum_program())
        .remove("class/cy.c")
        .write("class/di.c", sum_program())
        .judge(regrade)
        .exits(0);
    let (_, changes) = output.stdout.split_once("Changed since r.json").unwrap();
    assert_in_order(
        changes,
        &["ann  40 → 100", "di   none → 100", "cy   100 → none"],
    );
    assert!(!changes.contains("bo "), "{changes}");
    workspace
        .judge(regrade)
        .exits(0)
        .stdout_has("no mark changed");

    workspace.judge("run --report run.json").exits(0);
    workspace
        .judge("grade class --against run.json")
        .exits(2)
        .stderr_has("needs a report of `judge grade`");
}

#[test]
fn the_page_of_a_renamed_student_is_removed_and_no_page_becomes_a_student() {
    let workspace = course();
    workspace
        .write("class/ann.c", sum_program())
        .judge("grade class --feedback class/pages --report class/all.html")
        .exits(0);
    assert_eq!(
        grade_rows(&workspace.report("grade class")),
        ["ann p AC 100.0"]
    );

    workspace
        .write("pages/index.html", "<p>Mine")
        .judge("grade class --feedback pages")
        .exits(0);
    workspace
        .remove("class/ann.c")
        .write("class/anne.c", sum_program())
        .judge("grade class --feedback pages")
        .exits(0);
    let exists =
        ["ann", "anne", "index"].map(|name| workspace.path(format!("pages/{name}.html")).exists());
    assert_eq!(exists, [false, true, true]);
}

#[test]
fn shards_agree_with_a_whole_run_when_a_student_has_several_programs() {
    let workspace = course();
    workspace
        .write("class/ann/a.c", c_main(r#"puts("3");"#))
        .write("class/ann/b.c", sum_program())
        .write("class/bo.c", c_main(r#"puts("3");"#))
        .write("class/cy.c", sum_program());
    for shard in 1..=2 {
        let command = format!("grade class --shard {shard}/2 --report {shard}.json");
        workspace.judge(&command).exits(0);
    }
    assert_eq!(
        without_measurements(workspace.report("merge 1.json 2.json")),
        without_measurements(workspace.report("grade class"))
    );
}

#[test]
#[ignore = "needs Java"]
fn a_large_class_in_java_is_compiled_with_a_class_archive() {
    let workspace = course().with_private_cache().with_env("JUDGE_LOG", "debug");
    for student in 1..=4 {
        let main =
            format!("public static void main(String[] a) {{ System.out.println({student}); }}");
        workspace.write(
            format!("class/s{student}.java"),
            format!("class A {{ {main} }}"),
        );
    }
    let output = workspace.judge("grade class -j1 --format json").exits(0);
    assert_eq!(output.stderr.matches("-J-XX:SharedArchiveFile=").count(), 4);
    assert_eq!(
        join_field(&output.json()["results"], "score"),
        "0.0 0.0 40.0 0.0"
    );
}
