//! Packages from Polygon. The programs here speak testlib's protocol without its header.

use crate::support::*;
use std::path::Path;

/// It accepts the expected number, and gives N points for a printed -N.
const CHECKER: &str = r#"
    long printed, answer;
    if (fscanf(fopen(argv[2], "r"), "%ld", &printed) != 1) return 2;
    if (fscanf(fopen(argv[3], "r"), "%ld", &answer) != 1) return 3;
    if (printed < 0) return fprintf(stderr, "points %ld\n", -printed), 7;
    return printed != answer;
"#;

const TWO_TESTS: &str = r#"<test method="manual" sample="true"/> <test method="manual"/>"#;

/// The parts of a `problem.xml` that differ between tests.
#[derive(Clone, Copy, Default)]
struct Xml<'a> {
    judging_attributes: &'a str,
    tests: &'a str,
    groups: &'a str,
    files: &'a str,
    assets: &'a str,
    solutions: &'a str,
}

impl Xml<'_> {
    fn text(self) -> String {
        let Self {
            judging_attributes,
            tests,
            groups,
            files,
            assets,
            solutions,
        } = self;
        format!(
            r#"<?xml version="1.0" encoding="utf-8" standalone="no"?>
            <problem revision="3" short-name="double">
              <names><name language="english" value="Double"/></names>
              <judging {judging_attributes}><testset name="tests">
                <time-limit>1500</time-limit>
                <memory-limit>67108864</memory-limit>
                <input-path-pattern>tests/%02d</input-path-pattern>
                <answer-path-pattern>tests/%02d.a</answer-path-pattern>
                <tests>{tests}</tests>
                <groups>{groups}</groups>
              </testset></judging>
              <files>{files}</files>
              <assets>
                <checker type="testlib"><source path="files/check.c" type="c.gcc"/></checker>
                {assets}
                <solutions>{}{solutions}</solutions>
              </assets>
            </problem>"#,
            tagged("main", "main")
        )
    }
}

fn tagged(tag: &str, stem: &str) -> String {
    format!(r#"<solution tag="{tag}"><source path="solutions/{stem}.c" type="c.gcc"/></solution>"#)
}

/// A solution that doubles `n`, after this C statement.
fn solution_with(statement: &str) -> String {
    c_main(&format!(
        r#"long n = 0; scanf("%ld", &n); {statement}; printf("%ld\n", 2 * n);"#
    ))
}

/// A full package, in which the input of each test is its number.
fn package(xml: Xml<'_>) -> Workspace {
    let workspace = Workspace::named("double").with_private_cache();
    workspace
        .write("problem.xml", xml.text())
        .write("files/check.c", c_main(CHECKER))
        .write("solutions/main.c", solution_with(""));
    for number in 1..=xml.tests.matches("<test ").count() {
        workspace
            .write(format!("tests/{number:02}"), format!("{number}\r\n"))
            .write(
                format!("tests/{number:02}.a"),
                format!("{}\r\n", 2 * number),
            );
    }
    workspace
}

/// Two tests, with no groups and no points.
fn plain() -> Xml<'static> {
    Xml {
        tests: TWO_TESTS,
        ..Xml::default()
    }
}

/// The score and the verdicts of [`solution_with`] this statement, such as `50.0 of 100.0: AC WA`.
#[track_caller]
fn result_with(workspace: &Workspace, statement: &str) -> String {
    workspace.write("w.c", solution_with(statement));
    let result = &workspace.report("run --solution w.c")["results"][0];
    format!(
        "{} of {}: {}",
        result["score"],
        result["max_score"],
        join_field(&result["cases"], "verdict")
    )
}

#[test]
fn a_package_is_judged_with_its_own_limits_and_left_untouched() {
    let workspace = package(plain());
    let before = workspace.snapshot();
    workspace
        .judge("list")
        .exits(0)
        .stdout_has("2 cases  1.5 s  64 MiB  Polygon");
    workspace.judge("check").exits(0);
    workspace.judge_with_input("add . x", "1").exits(2);
    assert_eq!(workspace.snapshot(), before);
    assert_eq!(result_with(&workspace, ""), "100.0 of 100.0: AC AC");
    assert_eq!(
        result_with(&workspace, "n += n == 2"),
        "0.0 of 100.0: AC WA"
    );
}

#[test]
fn a_contest_is_a_folder_of_packages() {
    let contest = Workspace::new();
    let package = package(plain());
    for (path, content) in package.snapshot() {
        let path = path.strip_prefix(package.path("")).unwrap();
        if let Some(bytes) = content {
            contest.write(Path::new("problems/a").join(path), &bytes);
            contest.write(Path::new("problems/b").join(path), &bytes);
        }
    }
    assert_eq!(
        join_field(&contest.report("run")["results"], "problem"),
        "a b"
    );
}

#[test]
fn groups_follow_their_policies_and_dependencies() {
    let workspace = package(Xml {
        tests: r#"
            <test group="1" points="10"/> <test group="1" points="10"/>
            <test group="2" points="5"/> <test group="2" points="25"/>
            <test group="3" points="50"/>"#,
        groups: r#"
            <group name="1" points-policy="complete-group"/>
            <group name="2" points-policy="each-test"><dependencies><dependency group="1"/></dependencies></group>
            <group name="3" points-policy="complete-group"><dependencies><dependency group="2"/></dependencies></group>"#,
        ..Xml::default()
    });
    assert_eq!(
        result_with(&workspace, ""),
        "100.0 of 100.0: AC AC AC AC AC"
    );
    assert_eq!(
        result_with(&workspace, "n += n == 5"),
        "50.0 of 100.0: AC AC AC AC WA"
    );
    assert_eq!(
        result_with(&workspace, "n += n == 3"),
        "45.0 of 100.0: AC AC WA AC AC"
    );
    assert_eq!(
        result_with(&workspace, "n += n == 2"),
        "0.0 of 100.0: AC WA AC AC AC"
    );
}

#[test]
fn the_checker_gives_points_on_the_scale_that_the_package_states() {
    let xml = Xml {
        tests: r#"<test points="40"/>"#,
        ..Xml::default()
    };
    assert_eq!(result_with(&package(xml), "n = -5"), "10.0 of 40.0: PC");
    assert_eq!(result_with(&package(xml), "n = -25"), "0.0 of 40.0: JE");
    let judging_attributes = r#"treat-points-from-checker-as-percent="true""#;
    let in_percent = package(Xml {
        judging_attributes,
        ..xml
    });
    assert_eq!(result_with(&in_percent, "n = -25"), "20.0 of 40.0: PC");
    assert_eq!(result_with(&in_percent, "n = -51"), "0.0 of 40.0: JE");
}

#[test]
fn a_complete_group_earns_the_share_of_its_worst_test() {
    let workspace = package(Xml {
        tests: r#"<test group="1" points="10"/> <test group="1" points="20"/>"#,
        groups: r#"<group name="1" points="30" points-policy="complete-group"/>"#,
        ..Xml::default()
    });
    assert_eq!(result_with(&workspace, "n *= -5"), "30.0 of 30.0: AC AC");
    assert_eq!(result_with(&workspace, "n = -5"), "15.0 of 30.0: AC PC");
    let stated_by_group = package(Xml {
        tests: r#"<test group="1"/> <test group="2"/>"#,
        groups: r#"
            <group name="1" points="30" points-policy="complete-group"/>
            <group name="2" points="70" points-policy="complete-group"/>"#,
        ..Xml::default()
    });
    assert_eq!(
        result_with(&stated_by_group, "n += n == 1"),
        "70.0 of 100.0: WA AC"
    );
}

#[test]
fn without_points_on_tests_a_partial_answer_never_earns_full_marks() {
    let judging_attributes = r#"treat-points-from-checker-as-percent="true""#;
    let in_percent = package(Xml {
        judging_attributes,
        ..plain()
    });
    assert_eq!(result_with(&in_percent, "n = -n"), "2.0 of 100.0: PC PC");

    let calling_quitp = |xml| {
        let workspace = package(xml);
        workspace.write("files/check.c", c_main(&format!("/* quitp */ {CHECKER}")));
        workspace
    };
    assert_eq!(
        result_with(&calling_quitp(plain()), ""),
        "100.0 of 100.0: AC AC"
    );
    let tests = r#"<test points="0.0"/> <test points="0.0"/>"#;
    assert_eq!(
        result_with(&calling_quitp(Xml { tests, ..plain() }), "n = -n"),
        "6.0 of null: AC AC"
    );
}

#[test]
fn a_solution_uses_the_files_that_the_package_names() {
    let judging_attributes = r#"input-file="double.in" output-file="double.out""#;
    let workspace = package(Xml {
        judging_attributes,
        ..plain()
    });
    let with_files = r#"
        freopen("double.in", "r", stdin), freopen("double.out", "w", stdout), scanf("%ld", &n)"#;
    assert_eq!(result_with(&workspace, with_files), "100.0 of 100.0: AC AC");
    let ignoring_input_file = r#"freopen("double.out", "w", stdout)"#;
    assert_eq!(
        result_with(&workspace, ignoring_input_file),
        "0.0 of 100.0: WA WA"
    );
}

#[test]
fn each_tag_is_an_expectation() {
    let (right, wrong, crash) = ("", "n += n == 2", "if (n == 2) abort()");
    for (tag, statement, exit_code) in [
        ("accepted", right, 0),
        ("accepted", wrong, 1),
        ("wrong-answer", wrong, 0),
        ("wrong-answer", right, 1),
        ("wrong-answer", crash, 1),
        ("presentation-error", "if (n == 2) return 0", 0),
        ("rejected", crash, 0),
        ("rejected", right, 1),
        ("time-limit-exceeded", wrong, 1),
        ("time-limit-exceeded-or-accepted", right, 0),
        (
            "memory-limit-exceeded",
            "for (char *volatile p; n == 2;) memset(p = malloc(1 << 20), 1, 1 << 20)",
            0,
        ),
    ] {
        package(Xml {
            solutions: &tagged(tag, "s"),
            ..plain()
        })
        .write("solutions/s.c", solution_with(statement))
        .judge("check")
        .exits(exit_code)
        .stdout_has(&format!("solutions/s.c ({tag})"));
    }
}

#[test]
fn a_validator_hears_of_each_group_and_serves_the_search() {
    let workspace = package(Xml {
        tests: r#"<test group="small"/> <test group="large"/>"#,
        assets: r#"<validators><validator><source path="files/v.c" type="c.gcc"/></validator></validators>"#,
        ..Xml::default()
    });
    let validator = r#"
        long n, limit = strcmp(argv[4], "small") ? 4567 : 9;
        return scanf("%ld", &n) != 1 || n < 1 || n > limit || getchar() != '\n' || getchar() != EOF;
    "#;
    workspace
        .write("files/v.c", c_main(validator))
        .judge("check")
        .exits(0);
    workspace.write("w.c", solution_with("n += n == 4567"));
    let search = "stress --solution w.c --seed 1 --count 2000";
    assert_eq!(workspace.report(search)["stress"]["input"], "4567\n");
    workspace.judge(&format!("{search} --group small")).exits(0);
    workspace
        .write("tests/01", "10\n")
        .write("tests/01.a", "20\n")
        .judge("check")
        .exits(1);
}

#[test]
fn omitted_inputs_and_answers_are_made_in_the_cache_and_follow_their_sources() {
    let workspace = package(Xml {
        tests: r#"
            <test method="manual"/>
            <test method="generated" cmd="gen 20"/>
            <test method="generated" cmd="gen 30 files" from-file="3"/>"#,
        files: r#"
            <executables><executable><source path="files/gen.c" type="c.gcc"/></executable></executables>"#,
        ..Xml::default()
    });
    let generator =
        r#"fprintf(argc > 2 ? fopen("3", "w") : stdout, "%d\n", atoi(argv[1]) + STEP);"#;
    workspace
        .remove("tests")
        .write("tests/01", "1\n")
        .write("files/step.h", "#define STEP 1")
        .write("files/gen.c", c_program("#include \"step.h\"", generator));
    let before = workspace.snapshot();
    workspace.judge("list").exits(0).stdout_has("3 cases");
    workspace.judge("check").exits(0);
    assert_eq!(workspace.snapshot(), before);

    let wrong = "n += n == 21 || n == 32";
    assert_eq!(result_with(&workspace, wrong), "0.0 of 100.0: AC WA AC");
    workspace.write("files/step.h", "#define STEP 2");
    assert_eq!(result_with(&workspace, wrong), "0.0 of 100.0: AC AC WA");
    workspace.write("class/ann.c", solution_with(""));
    assert_eq!(
        grade_rows(&workspace.report("grade class")),
        ["ann double AC 100.0"]
    );

    workspace
        .write("solutions/main.c", solution_with("if (n > 30) abort()"))
        .judge("run")
        .exits(2)
        .stdout_has("solutions/main.c fails on 03");
    workspace
        .remove("tests/01")
        .judge("run")
        .exits(2)
        .stderr_has("no generator makes it");
}

#[test]
fn a_solution_cannot_read_the_answers_in_the_cache() {
    let workspace = package(plain());
    workspace.remove("tests/02.a").judge("run").exits(0);
    let entries = std::fs::read_dir(workspace.cache_dir()).unwrap();
    let mut answers = entries.map(|entry| entry.unwrap().path().join("2.ans"));
    let answer = answers.find(|path| path.exists()).unwrap();
    let wrong_if_denied = format!("n += n == 2 && !fopen({answer:?}, \"r\")");
    assert_eq!(
        result_with(&workspace, &wrong_if_denied),
        "0.0 of 100.0: AC WA"
    );
}

#[test]
fn a_package_whose_tests_cannot_be_made_does_not_stop_the_others() {
    let workspace = package(plain());
    workspace
        .remove("tests/02.a")
        .write("solutions/main.c", "oops")
        .write("../sum/solution.c", sum_program())
        .write("../sum/1.in", "1 2")
        .write("../sum/1.out", "3");
    let report = workspace
        .shell("cd .. && judge run --format json")
        .into_report();
    assert_eq!(join_field(&report["results"], "problem"), "sum double");
    assert_eq!(join_field(&report["results"], "verdict"), "AC JE");
}

#[test]
fn the_checker_reads_what_the_interactor_wrote() {
    let workspace = package(Xml {
        assets: r#"<interactor><source path="files/interactor.c" type="c.gcc"/></interactor>"#,
        ..plain()
    });
    let interactor = r#"
        long n;
        fscanf(fopen(argv[1], "r"), "%ld", &n);
        printf("%ld\n", n), fflush(stdout);
        if (scanf("%ld", &n) != 1) return 2;
        fprintf(fopen(argv[2], "w"), "%ld\n", n);
    "#;
    workspace
        .write("files/interactor.c", c_main(interactor))
        .remove("tests/02.a");
    assert_eq!(result_with(&workspace, ""), "100.0 of 100.0: AC AC");
    assert_eq!(
        result_with(&workspace, "n += n == 2"),
        "0.0 of 100.0: AC WA"
    );
}

#[test]
fn what_would_change_a_result_stops_the_problem_by_name() {
    let grader = r#"<resources><file path="files/grader.c"><assets><asset name="solution"/></assets></file></resources>"#;
    let needs_other =
        r#"<group name="1"><dependencies><dependency group="9"/></dependencies></group>"#;
    let tagged_for_other = r#"
        <solution tag="accepted">
          <source path="solutions/main.c"/>
          <extra-tags><extra-tag group="9" tag="wrong-answer"/></extra-tags>
        </solution>"#;
    for (xml, cause) in [
        (
            Xml {
                judging_attributes: r#"run-count="2""#,
                ..plain()
            },
            "several times",
        ),
        (
            Xml {
                files: grader,
                ..plain()
            },
            "files/grader.c",
        ),
        (
            Xml {
                tests: r#"<test group="1"/>"#,
                groups: r#"<group name="1" points-policy="best"/>"#,
                ..plain()
            },
            "points policy best",
        ),
        (
            Xml {
                solutions: &tagged("accepted", "../../outside"),
                ..plain()
            },
            "outside the package",
        ),
        (
            Xml {
                tests: r#"<test points="many"/>"#,
                ..plain()
            },
            "problem.xml:9: <test>",
        ),
        (
            Xml {
                tests: r#"<test group="1"/>"#,
                groups: needs_other,
                ..plain()
            },
            "names 9, which is not a group",
        ),
        (
            Xml {
                solutions: tagged_for_other,
                ..plain()
            },
            "a group that has no tests",
        ),
        (
            Xml {
                tests: "<test >",
                ..plain()
            },
            "not valid XML",
        ),
    ] {
        let output = package(xml).judge("run").exits(2);
        let both = output.stdout + &output.stderr;
        assert!(both.contains(cause), "{cause}: {both}");
    }
}

#[test]
fn an_empty_problem_xml_is_named_as_the_cause() {
    let workspace = package(plain());
    let output = workspace.write("problem.xml", "").judge("run").exits(2);
    let both = output.stdout + &output.stderr;
    assert!(both.contains("problem.xml is not valid XML"), "{both}");
}
