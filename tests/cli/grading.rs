use crate::support::*;
use serde_json::Value;
use std::process::Stdio;

pub fn course() -> Space {
    let space = Space::new();
    space
        .write("problems/p/solution.c", sum())
        .case("sample/1", "1 2", "3")
        .case("secret/1", "4040 9191", "13231");
    space.settings("groups.sample.points = 40\ngroups.secret.points = 60");
    space
}

fn rows(report: &Value) -> Vec<String> {
    let row = |result: &Value| {
        ["student", "problem", "verdict"]
            .map(|field| result[field].as_str().unwrap())
            .join(" ")
            + &format!(" {}", result["score"])
    };
    report["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(row)
        .collect()
}

#[test]
fn with_one_problem_every_entry_is_a_student() {
    let space = course();
    // The short limit is for the student whose program never ends.
    space.write("judge.toml", "time_limit = 0.3");
    space
        .write("class/José hw 1.c", format!("\u{feff}{}", sum()))
        .write("class/UPPER.C", sum())
        .write("class/__MACOSX/._a.c", "");
    space
        .write("class/broken.c", "int main( {")
        .write("class/essay.txt", "")
        .write("class/empty/.keep", "")
        .write("class/three.c", c(r#"puts("3");"#));
    space
        .write("class/folder/any name.c", sum())
        .write("class/named/p.c", sum())
        .write("class/named/p", "\x7fELF")
        .write("class/named/other.c", "");
    space
        .write("class/two/p.c", sum())
        .write("class/two/p.rs", "")
        .write("class/loop.c", c("for (;;);"))
        .write("class/twin.c", sum())
        .write("class/twin.txt", "");
    let report = space.report("grade class");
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
        "twin.c p AC 100.0",
        "twin.txt p SKIP 0.0",
        "two p SKIP 0.0",
    ];
    assert_eq!(rows(&report), expected);
    space
        .judge("grade class")
        .exits(0)
        .stdout_has("WA 40")
        .stdout_has("broken.c:1:")
        .stdout_has("no known language")
        .stdout_has("holds no files")
        .stdout_has("p.c and p.rs could each be")
        .stdout_has("2 of 7 students  p › secret/1");
}

#[test]
fn with_several_problems_files_are_matched_by_name() {
    let space = course();
    space.link("problems/week1/two-sum", "problems/p");
    space
        .write("class/a/p.c", sum())
        .write("class/a/week1/two-sum/main.c", sum());
    space
        .write("class/b/hw/P.C", sum())
        .write("class/b/hw/TwoSum.c", sum());
    space
        .write("class/c/two-sum.c", sum())
        .write("class/loose.c", sum());
    let scores = |args: &str| each(&space.report(args)["results"], "verdict");
    assert_eq!(scores("grade class"), "AC AC AC AC SKIP AC SKIP SKIP");
    assert_eq!(scores("grade class --problem p"), "AC AC SKIP AC");
    space
        .judge("grade class")
        .exits(0)
        .stdout_has("200/200")
        .stdout_has("nothing is named p.EXT");
    space.judge("grade nowhere").exits(2);
}

#[test]
#[ignore = "needs a C++ compiler, Python and Java"]
fn real_hand_ins_are_graded() {
    let space = course();
    space.settings("").write(
        "class/José hw 1.py",
        "\u{feff}print(sum(map(int, input().split())))\r\n",
    );
    // Only a first inclusion can use a precompiled header.
    let cpp = "#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() { long a, b; std::cin >> a >> b; std::cout << a + b; }";
    for student in 0..5 {
        space.write(
            format!("class/{student}/MAIN.CPP"),
            format!("// {student}\n{cpp}"),
        );
    }
    let java = "\u{feff}public class Main { public static void main(String[] x) { var in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }";
    let space = space.own_cache();
    space.write("class/j/Solution.java", java);
    assert_eq!(
        each(&space.report("grade class -j 1")["results"], "verdict"),
        ["AC"; 7].join(" ")
    );
    space
        .shell("ls \"$JUDGE_CACHE_DIR\"/*/bits")
        .exits(0)
        .stdout_has("stdc++.h.gch");
}

#[test]
fn links_and_classmates_are_out_of_reach() {
    let space = course();
    space
        .write("class/good.c", sum())
        .write("class/honest/p.c", sum())
        .link("class/link.c", "problems/p/solution.c")
        .link("class/linked-folder", "class/honest");
    space
        .link("class/inner/p.c", "problems/p/solution.c")
        .link("class/within/p/main.c", "problems/p/solution.c");
    space
        .write("class/header/p.c", "#include \"x.h\"")
        .link("class/header/x.h", "problems/p/solution.c");
    space
        .write("class/copier.c", "#include \"good.c\"")
        .write("class/climber/p.c", "#include \"../honest/p.c\"");
    let report = space.report("grade class");
    let passed: Vec<_> = rows(&report)
        .into_iter()
        .filter(|row| row.contains(" AC "))
        .collect();
    assert_eq!(
        (passed, rows(&report).len()),
        (
            vec!["good p AC 100.0".into(), "honest p AC 100.0".into()],
            9
        )
    );
}

#[test]
fn our_fault_is_never_a_students_zero() {
    let space = course();
    space.write("class/a.kt", "").write(
        "judge.toml",
        "languages.kotlin = { extensions = ['kt'], run = 'no-such-kotlin {main}' }",
    );
    space
        .judge("grade class --report m.csv --gradescope g.json --feedback f")
        .exits(2)
        .stdout_has("JE ?");
    assert!(space.read("m.csv").contains("\r\na,,,"));
    assert!(!space.read("g.json").contains("\"score\""));
    assert!(
        space
            .read("f/a.html")
            .contains("no fault of the submission")
    );
}

#[test]
fn feedback_shows_the_data_of_public_groups_only() {
    let space = course();
    let leak = c(
        r#"char line[99]; fgets(line, 99, stdin); printf("out:%s", line); fprintf(stderr, "err:%s", line); return *line == '4' ? 77 : 0;"#,
    );
    space
        .write("class/leaky.c", leak)
        .judge("grade class --feedback pages --gradescope results.json")
        .exits(0);
    for text in [space.read("pages/leaky.html"), space.read("results.json")] {
        assert!(
            ["out:1", "err:1 2", "secret/1", "RE"]
                .iter()
                .all(|shown| text.contains(shown)),
            "{text}"
        );
        assert!(
            !["4040", "9191", "13231", "code 77"]
                .iter()
                .any(|hidden| text.contains(hidden)),
            "{text}"
        );
    }
    let results: Value = serde_json::from_str(&space.read("results.json")).unwrap();
    assert_eq!(
        (
            results["score"].as_f64(),
            each(&results["tests"], "visibility").as_str()
        ),
        (Some(0.0), "visible visible hidden")
    );
    space
        .settings("public = ['secret']")
        .write("class/other.c", sum())
        .judge("grade class --feedback pages")
        .exits(0);
    assert!(
        space.read("pages/leaky.html").contains("4040")
            && !space.read("pages/other.html").contains("leaky")
    );
    space
        .judge("grade class --gradescope results.json")
        .exits(2)
        .stderr_has("one student");
}

fn count_saved_results(space: &Space) -> usize {
    let Ok(entries) = std::fs::read_dir(space.beside("cache (é)")) else {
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
        .filter(|entry| entry.path().join("result.json").exists())
        .count()
}

#[test]
fn resume_judges_only_what_is_unfinished_or_changed() {
    // Each run prints something new, so an unchanged diff is a kept result.
    let noisy = c(r#"printf("%d\n", getpid());"#);
    let space = course().own_cache();
    space
        .settings("time_limit = 100")
        .write("class/a.c", &noisy)
        .write("class/b.c", &noisy)
        .write("class/c.c", c("pause();"));
    let diffs = |report: &Value| {
        [0, 1].map(|student| report["results"][student]["cases"][0]["failure"]["diff"].to_string())
    };
    let judge = space
        .command("grade class --format json -j 1")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until("two results are saved", || count_saved_results(&space) == 2);
    signal(&judge, rustix::process::Signal::INT);
    let first = FinishedCommand::new("grade class", judge.wait_with_output().unwrap())
        .exits(130)
        .json();

    space
        .write("class/c.c", sum())
        .write("class/b.c", format!("// changed\n{noisy}"));
    let second = space.report("grade class --resume");
    assert_eq!(each(&second["results"], "verdict"), "WA WA AC");
    assert!(diffs(&first)[0] == diffs(&second)[0] && diffs(&first)[1] != diffs(&second)[1]);
    let afresh = space.report("grade class");
    assert_ne!(diffs(&afresh)[0], diffs(&second)[0]);
    assert_eq!(diffs(&space.report("grade class --resume")), diffs(&afresh));
    assert_eq!(
        each(
            &space
                .case("secret/1", "1 1", "3")
                .report("grade class --resume")["results"],
            "verdict"
        ),
        "WA WA WA"
    );
}

#[test]
fn an_odd_hand_in_is_only_its_own_students_trouble() {
    let space = course();
    space.write(
        "class/jan.bak/main.c",
        c_with(
            "long add(long, long);",
            r#"long a, b; scanf("%ld %ld", &a, &b); printf("%ld", add(a, b));"#,
        ),
    );
    space
        .write(
            "class/jan.bak/p.c",
            "long add(long a, long b) { return a + b; }",
        )
        .write("class/library.rs", "#![crate_type = \"lib\"]");
    space.write(
        "class/table.rs",
        format!(
            "pub fn solve(_: &str) -> String {{ \"3\".into() }}\n{}",
            "// padding\n".repeat(20_000)
        ),
    );
    assert_eq!(
        rows(&space.report("grade class")),
        ["jan.bak p AC 100.0", "library p CE 0.0", "table p WA 40.0"]
    );
    space
        .write(format!("class/{}.c", "a".repeat(252)), sum())
        .judge("grade class --feedback f")
        .exits(2)
        .stderr_has("cannot write");
    assert!(space.path("f/table.html").exists());
}

#[test]
#[ignore = "needs Python and Java"]
fn a_driver_finds_the_function_whatever_its_file_is_called() {
    let space = course();
    space.settings("").write(
        "problems/p/include/python/main.py",
        "from solution import add\nprint(add(*map(int, input().split())))",
    );
    for name in ["a.py", "b/hw1.py", "c/p/p.py", "d/main.py"] {
        space.write(format!("class/{name}"), "def add(a, b): return a + b");
    }
    let main = |body: &str| format!("public static void main(String[] x) {{ {body} }}");
    let driver = main(
        "var in = new java.util.Scanner(System.in); System.out.println(Sum.add(in.nextInt(), in.nextInt()));",
    );
    space.write(
        "problems/p/include/java/Grader.java",
        format!("class Grader {{ {driver} }}"),
    );
    space.write(
        "class/e/Sum.java",
        format!(
            "class Sum {{ static int add(int a, int b) {{ return a + b; }} {} }}",
            main("")
        ),
    );
    assert_eq!(
        each(&space.report("grade class")["results"], "verdict"),
        "AC AC AC AC AC"
    );
}

#[test]
fn a_second_download_is_a_second_candidate_and_no_other_problem() {
    let space = Space::new();
    space
        .case("1", "1 2", "3")
        .link("problems/p1", "problems/p")
        .link("problems/p11", "problems/p");
    space
        .write("class/a/p (1).c", sum())
        .write("class/a/p1-1.c", sum());
    space
        .write("class/b/p1.c", sum())
        .write("class/b/p1 (1).c", sum())
        .write("class/b/p11.c", c(""))
        .write("class/b/p11 (1).c", sum());
    assert_eq!(
        each(&space.report("grade class")["results"], "verdict"),
        "AC SKIP SKIP SKIP AC SKIP"
    );
    space
        .judge("grade class")
        .exits(0)
        .stdout_has("could each be the submission");
}
