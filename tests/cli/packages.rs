//! ICPC problem packages.

use crate::support::*;
use serde_json::Value;

const MODERN: &str = "problem_format_version: 2025-09\n";
const QUICK: &str = "limits: {time_limit: 0.3, time_resolution: 0.1}\n";

/// Echoes its input's first word, unless its own letter follows: then it does the `wrong` thing.
fn solver(letter: char, wrong: &str) -> String {
    c(&format!(
        r#"char word[99], flaws[99] = ""; scanf("%s %s", word, flaws); if (strchr(flaws, '{letter}')) {{ {wrong}; }} puts(word);"#
    ))
}

/// Each case is a name and its input, whose first word is the answer.
fn package(metadata: &str, cases: &[(&str, &str)]) -> Space {
    let space = Space::named("pkg");
    space
        .write("problem.yaml", metadata)
        .write("submissions/accepted/a.c", solver('?', ""));
    for (name, input) in cases {
        space
            .write(format!("data/{name}.in"), format!("{input}\n"))
            .write(
                format!("data/{name}.ans"),
                format!("{}\n", input.split(' ').next().unwrap()),
            );
    }
    space.write("w.c", solver('w', r#"puts("no")"#));
    space
}

fn wrong(space: &Space) -> Value {
    let [one, many] = [1, 6]
        .map(|jobs| untimed(space.report(&format!("run --solution w.c --time-limit 1 -j {jobs}"))));
    assert_eq!(one, many);
    one["results"][0].clone()
}

fn outcome(result: &Value) -> String {
    format!(
        "{} {}/{}: {}",
        result["verdict"].as_str().unwrap(),
        result["score"],
        result["max_score"],
        each(&result["cases"], "verdict")
    )
}

/// Accepts the right word, and writes it to this feedback file.
fn scorer(file: &str) -> String {
    c(&format!(
        r#"char said[99], path[999]; scanf("%s", said); if (!strcmp(said, "no")) return 43; sprintf(path, "%s{file}", argv[3]); fputs(said, fopen(path, "w")); return 42;"#
    ))
}

#[test]
fn the_default_validator_follows_its_flags() {
    let rows = [
        ("", "Yes  1\n", "\x0byES\r\n1\x0c", "AC"),
        ("", "é", "É", "WA"),
        ("", "1.0", "1", "WA"),
        ("", "1", "1 2", "WA"),
        ("", "", " ", "AC"),
        ("case_sensitive", "Yes", "yes", "WA"),
        ("space_change_sensitive", "a b\n", "A b\n", "AC"),
        ("space_change_sensitive", "a b\n", "a\tb\n", "WA"),
        ("space_change_sensitive", "a\n", "a", "WA"),
        ("float_tolerance, 1e-3", "1000", "1001", "AC"),
        ("float_tolerance, 1e-3", "+.5 5.", "5E-1 5", "AC"),
        ("float_tolerance, 1e-3", "16", "0x10", "WA"),
        ("float_tolerance, 1e-3", "inf", "INF", "AC"),
        ("float_tolerance, 1e-3", "inf", "infinity", "WA"),
        ("float_tolerance, 1e-3", "1", "nan", "WA"),
        ("float_absolute_tolerance, 0.5", "100", "100.5", "AC"),
        ("float_absolute_tolerance, 0.5", "100", "101", "WA"),
        ("float_relative_tolerance, 0.5", "100", "150", "AC"),
        ("float_relative_tolerance, 0.5", "0", "0.1", "WA"),
        (
            "float_relative_tolerance, 0.5, float_absolute_tolerance, 0.2",
            "0 100",
            "0.1 120",
            "AC",
        ),
    ];
    let space = package(&format!("{MODERN}{QUICK}"), &[]);
    for (number, (flags, answer, output, _)) in rows.iter().enumerate() {
        let file = |extension| format!("data/secret/{number:02}.{extension}");
        space
            .write(file("in"), hex(output))
            .write(file("ans"), answer)
            .write(file("yaml"), format!("output_validator_args: [{flags}]"));
    }
    space.write("submissions/accepted/a.c", unhex());
    assert_eq!(
        each(&space.result()["cases"], "verdict"),
        rows.map(|row| row.3).join(" ")
    );
    for flags in [
        "float_tolerance",
        "float_tolerance, 1, float_absolute_tolerance, 1",
        "fuzzy",
    ] {
        space
            .write(
                "data/secret/00.yaml",
                format!("output_validator_args: [{flags}]"),
            )
            .judge("run")
            .exits(2)
            .stderr_has("data/secret/00.in");
    }
}

#[test]
fn packages_mix_with_native_problems_and_are_left_untouched() {
    let space = Space::with(&echo(), "1", "1");
    for (name, text) in [
        (
            "problem.yaml",
            "flavour: unknown\nvalidator_flags: float_tolerance 0.1",
        ),
        ("submissions/accepted/a.c", &echo()),
    ] {
        space.write(format!("problems/pkg/{name}"), text);
    }
    for name in ["secret/10", "secret/9", "secret/9-b", "sample/z"] {
        for (extension, text) in [("in", "1.05"), ("ans", "1"), ("out", "no answer file")] {
            space.write(format!("problems/pkg/data/{name}.{extension}"), text);
        }
    }
    let before = space.snapshot();
    assert_eq!(
        each(&space.report("run")["results"][1]["cases"], "name"),
        "sample/z secret/10 secret/9 secret/9-b"
    );
    space
        .judge("check")
        .exits(0)
        .stdout_has("time limit 1 s, derived");
    space.judge("list").exits(0).stdout_has("ICPC legacy");
    space.judge("bless --overwrite").exits(0);
    space
        .judge_with_input("add pkg x", "1")
        .exits(2)
        .stderr_has("ICPC package");
    assert_eq!(space.snapshot(), before);
}

#[test]
fn legacy_groups_are_graded_by_inherited_settings() {
    let cases = [
        ("sample/1", "1 w"),
        ("secret/a/1", "1"),
        ("secret/a/2", "1"),
        ("secret/b/1", "1"),
        ("secret/b/2", "1 w"),
        ("secret/b/3", "1"),
        ("secret/c/1", "1"),
    ];
    let space = package("type: scoring", &cases);
    assert_eq!(outcome(&space.result()), "AC 7.0/7.0: AC AC AC AC AC AC AC");
    assert_eq!(
        outcome(&wrong(&space)),
        "WA 0.0/7.0: WA SKIP SKIP SKIP SKIP SKIP SKIP"
    );

    space.write(
        "data/testdata.yaml",
        "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100\naccept_score: 30",
    );
    space.write(
        "data/secret/testdata.yaml",
        "grader_flags: first_error accept_if_any_accepted",
    );
    space
        .write("data/secret/a/testdata.yaml", "grader_flags: avg")
        .write(
            "data/secret/b/testdata.yaml",
            "on_reject: break\ngrader_flags: min",
        );
    space.write(
        "data/secret/c/testdata.yaml",
        "grader_flags: max\naccept_score: 40",
    );
    assert_eq!(
        outcome(&wrong(&space)),
        "AC 70.0/100.0: WA AC AC AC WA SKIP AC"
    );
    space.judge("run --solution w.c").exits(1);
    space
        .write("submissions/partially_accepted/w.c", space.read("w.c"))
        .judge("check")
        .exits(0);
    space
        .write("submissions/partially_accepted/w.c", solver('?', ""))
        .judge("check")
        .exits(1)
        .stdout_has("scores 100");

    space.write(
        "data/secret/b/testdata.yaml",
        "grader_flags: always_accept\naccept_score: 10\nreject_score: 1",
    );
    assert_eq!(
        outcome(&wrong(&space)),
        "AC 91.0/100.0: WA AC AC AC WA AC AC"
    );
    space
        .write("data/secret/b/testdata.yaml", "")
        .judge("run")
        .exits(2)
        .stdout_has("outside its range");
}

#[test]
fn legacy_verdicts_are_the_worst_or_the_first() {
    let space = package("", &[("secret/1", "1 w"), ("secret/2", "1 r")]);
    space.write(
        "w.c",
        solver('w', r#"puts("no")"#).replace("puts(word);", "return *flaws == 'r';"),
    );
    for (settings, verdict) in [
        ("", "WA"),
        ("on_reject: continue", "RE"),
        ("on_reject: continue\ngrader_flags: first_error", "WA"),
    ] {
        assert_eq!(
            outcome(&wrong(space.write("data/testdata.yaml", settings))),
            format!("{verdict} 0.0/100.0: WA RE")
        );
    }
}

#[test]
fn legacy_validators_give_scores_and_all_must_accept() {
    let space = package(
        "type: scoring\nvalidation: custom score\nvalidator_flags: one",
        &[("secret/1", "2.5"), ("secret/2", "4")],
    );
    space
        .write("data/testdata.yaml", "output_validator_flags: two")
        .write("output_validators/score/main.c", scorer("score.txt"));
    space.write(
        "output_validators/flags.c",
        c(r#"return argc == 6 && !strcmp(argv[4], "one") && !strcmp(argv[5], "two") ? 42 : 43;"#),
    );
    assert_eq!(outcome(&space.result()), "AC 6.5/null: AC AC");
    assert_eq!(
        outcome(&space.write("data/testdata.yaml", "").result()),
        "WA 0.0/null: WA SKIP"
    );
}

#[test]
fn modern_groups_aggregate_and_depend() {
    let cases = [
        ("sample/1", "1"),
        ("secret/a/1", "1 w"),
        ("secret/a/2", "1"),
        ("secret/b/1", "1 w"),
        ("secret/b/more/2", "1"),
        ("secret/c/1", "1"),
        ("secret/d/1", "1"),
    ];
    let space = package(&format!("{MODERN}type: scoring"), &cases);
    assert_eq!(
        outcome(&wrong(&space)),
        "WA 66.66666666666667/100.0: AC WA AC WA AC AC AC"
    );
    let groups = [
        ("a", "max_score: 10"),
        ("b", "max_score: 20\nscore_aggregation: sum"),
        ("c", "max_score: 30\nrequire_pass: secret/a"),
        (
            "d",
            "max_score: 40\nscore_aggregation: min\nrequire_pass: [sample]",
        ),
    ];
    for (name, settings) in groups {
        space.write(format!("data/secret/{name}/test_group.yaml"), settings);
    }
    assert_eq!(
        outcome(&wrong(&space)),
        "WA 50.0/100.0: AC WA AC WA AC SKIP AC"
    );
    assert_eq!(space.assert_verdict("AC")["score"], 100.0);
    space
        .write("data/secret/test_group.yaml", "max_score: 90")
        .judge("run")
        .exits(2)
        .stdout_has("outside its range");
    space
        .remove("data/secret/test_group.yaml")
        .write("data/secret/a/test_group.yaml", "")
        .judge("run")
        .exits(2)
        .stderr_has("needs a max_score");
    // As drafts and the format's own example write it.
    space.remove("data/secret/a/test_group.yaml").write(
        "data/secret/a/testdata.yaml",
        "scoring: {score: 10, aggregation: min}",
    );
    assert_eq!(space.assert_verdict("AC")["score"], 100.0);
}

#[test]
fn modern_validator_scores_obey_the_groups_bounds() {
    let rows = [
        ("score_multiplier.txt", "", "PC 37.5/100.0: AC PC PC"),
        ("score.txt", "", "PC 0.75/100.0: AC PC PC"),
        (
            "score_multiplier.txt",
            "score_aggregation: min",
            "PC 25.0/100.0: AC PC PC",
        ),
        (
            "score.txt",
            "max_score: unbounded",
            "AC 0.75/null: AC AC AC",
        ),
        (
            "score_multiplier.txt",
            "max_score: unbounded",
            "JE 0.0/null: AC JE JE",
        ),
        (
            "judgemessage.txt",
            "max_score: unbounded",
            "JE 0.0/null: AC JE JE",
        ),
        (
            "score.txt",
            "score_aggregation: pass-fail",
            "JE 0.0/100.0: AC JE JE",
        ),
        ("score.txt", "max_score: 0.5", "JE 0.25/0.5: AC JE AC"),
    ];
    let space = package(
        &format!("{MODERN}{QUICK}type: [scoring]"),
        &[
            ("sample/1", "junk"),
            ("secret/1", "0.5"),
            ("secret/2", "0.25"),
        ],
    );
    for (file, settings, wanted) in rows {
        space
            .write("output_validator/v.c", scorer(file))
            .write("data/secret/test_group.yaml", settings);
        assert_eq!(outcome(&space.result()), wanted, "{file} with {settings}");
    }
}

#[test]
fn a_case_linked_into_several_groups_runs_once() {
    let space = package(&format!("{MODERN}type: scoring"), &[("secret/a/1", "1")]);
    for extension in ["in", "ans"] {
        space.link(
            &format!("data/secret/b/1.{extension}"),
            format!("data/secret/a/1.{extension}"),
        );
    }
    space
        .write("data/secret/a/test_group.yaml", "max_score: 30")
        .write("data/secret/b/test_group.yaml", "max_score: 70");
    space.write("w.c", c(r#"printf("%d", getpid());"#));
    let printed = || {
        let cases = &space.report("run -s w.c")["results"][0]["cases"];
        [0, 1].map(|case| cases[case]["failure"]["diff"].to_string())
    };
    assert!(matches!(printed(), [a, b] if a == b && a.contains("lines")));
    space.write("data/secret/b/1.yaml", "args: [differs]");
    assert!(matches!(printed(), [a, b] if a != b));
    assert_eq!(space.result()["score"], 100.0);
}

#[test]
fn each_version_has_its_own_expectations() {
    let cases = [("secret/1", "1 w"), ("secret/2", "1 t")];
    let wrong_then = |second: &str| {
        solver('w', r#"puts("no")"#).replace(
            "puts(word);",
            &format!("if (*flaws == 't') {second}; puts(word);"),
        )
    };
    for (metadata, passed) in [
        (QUICK.to_owned(), "true false true true"),
        (
            format!("{MODERN}{QUICK}"),
            "true false false false true true",
        ),
    ] {
        let space = package(&metadata, &cases);
        for (folder, second) in [
            ("wrong_answer", "abort()"),
            ("time_limit_exceeded", "for (;;)"),
            ("run_time_error", "abort()"),
            ("rejected", ""),
        ] {
            space.write(format!("submissions/{folder}/a.c"), wrong_then(second));
        }
        space.write("submissions/brute_force/a.c", solver('t', "abort()"));
        assert_eq!(each(&space.report("check")["results"], "passed"), passed);
    }
}

#[test]
fn submissions_yaml_adds_and_changes_expectations() {
    let space = package(
        &format!("{MODERN}{QUICK}type: scoring"),
        &[("secret/easy/1", "1"), ("secret/hard/1", "2 w")],
    );
    space
        .write("data/secret/easy/test_group.yaml", "max_score: 40")
        .write("data/secret/hard/test_group.yaml", "max_score: 60");
    space
        .write("output_validator/v.c", scorer("judgemessage.txt"))
        .write("submissions/partial/w.c", space.read("w.c"));
    let rows = [
        ("partial: {score: 40, authors: {name: A}}", 0),
        ("partial/*: {score: [50, 60]}", 1),
        ("'*/{v,w}.c': {permitted: [AC]}", 1),
        (
            "partial: {secret/easy: {permitted: [AC], score: 40}, 'secret/h*/1': {required: [WA]}}",
            0,
        ),
        ("partial: {secret/easy: {required: [WA]}}", 1),
        ("partial: {message: '1'}", 0),
        ("partial: {message: '2'}", 1),
        ("partial: {secret/typo: {permitted: [AC]}}", 2),
        ("accepted: {permitted: [WA]}", 1),
        ("partial/w.c: {language: cobol, permitted: [AC]}", 0),
    ];
    for (expectations, code) in rows {
        println!("submissions.yaml: {expectations}");
        space
            .write("submissions/submissions.yaml", expectations)
            .judge("check")
            .exits(code);
    }
}

#[test]
fn a_missing_time_limit_is_derived_as_the_version_says() {
    let burn = |seconds| {
        solver(
            'b',
            &format!("while (clock() < {seconds} * CLOCKS_PER_SEC)"),
        )
    };
    let rows = [
        // The slowest submission takes 0.61 s. Each limit below holds up to 0.7 s, which leaves
        // room for the time that a busy machine adds.
        ("", 4000.0),
        ("limits: {time_multiplier: 10}", 7000.0),
        (MODERN, 2000.0),
        (
            &format!("{MODERN}limits: {{time_resolution: 0.75}}"),
            1500.0,
        ),
    ];
    for (metadata, limit) in rows {
        let space = package(metadata, &[("secret/1", "1"), ("secret/2", "1 b")]);
        space.write("submissions/accepted/slow.c", burn("0.61"));
        assert_eq!(
            space.report("run --case secret/1")["results"][0]["time_limit_ms"],
            limit,
            "{metadata}"
        );
    }
    // Too slow, but by less than the margin that 2025-09 requires.
    let space = package(
        &format!("{MODERN}limits: {{time_limit: 0.6, time_resolution: 0.1}}"),
        &[("secret/1", "1 b")],
    );
    space
        .write("submissions/time_limit_exceeded/near.c", burn("0.8"))
        .judge("check")
        .exits(1)
        .stdout_has("at least 1.5 times the limit");
}

#[test]
fn unknown_languages_are_listed_and_the_rest_judged() {
    let space = package("", &[("secret/1", "1")]);
    space
        .write("submissions/accepted/0.hs", "")
        .write("submissions/accepted/1.py", "#!/usr/bin/python2\n")
        .write("submissions/accepted/2.kt", "");
    space.write(
        "judge.toml",
        "languages.kotlin = { extensions = ['kt'], run = 'no-such-kotlin {main}' }",
    );
    assert_eq!(
        space.assert_verdict("AC")["solution"],
        "submissions/accepted/a.c"
    );
    assert_eq!(
        each(&space.report("check")["results"], "verdict"),
        "SKIP SKIP SKIP AC"
    );
    space
        .write("data/extra/1.in", "")
        .write("data/secret/2.IN", "")
        .judge("run")
        .exits(0)
        .stdout_has("0.hs cannot be built here")
        .stdout_has("data/extra is not judged")
        .stdout_has("2.IN is not judged");
    space
        .judge("check")
        .exits(0)
        .stdout_has("not judged: kotlin needs `no-such-kotlin`");
    space
        .remove("submissions/accepted/a.c")
        .judge("check --time-limit 1")
        .exits(2);
    space.judge("run").exits(2).stdout_has("pass --time-limit");
}

#[test]
fn a_missing_feature_stops_its_problem_by_name() {
    let rows = [
        ("problem.yaml", "type: submit-answer", "submit-answer"),
        ("problem.yaml", "problem_format_version: 2031-01", "2031-01"),
        ("data/testdata.yaml", "grading: custom", "custom graders"),
        ("static_validator/v.py", "", "static validators"),
    ];
    for (file, text, named) in rows {
        let space = package("type: scoring", &[("secret/1", "1")]);
        space
            .write(file, text)
            .write("../native/solution.c", echo())
            .write("../native/1.in", "")
            .write("../native/1.out", "");
        space
            .shell("cd .. && judge run")
            .exits(2)
            .stdout_has(named)
            .stdout_has("1 of 1 solution passed");
    }
}

#[test]
fn includes_constants_arguments_and_files_reach_the_programs() {
    let space = package(
        &format!("{MODERN}{QUICK}constants: {{n: 7, m: {{value: 1, big: 8}}, flag: x}}"),
        &[("secret/1", "7-8-x-d-f-ro")],
    );
    let body = r#"printf("%d-%d-%s-%c-%c-%s", {{n}}, M, argv[1], fgetc(fopen("data.txt", "r")), fgetc(fopen("in/f.txt", "r")), creat("x", 0600) < 0 ? "ro" : "rw");"#;
    space
        .remove("submissions/accepted/a.c")
        .write(
            "submissions/accepted/two/main.c",
            c_with("#include \"m.h\"", body),
        )
        .write("submissions/accepted/two/m.h", "#error replaced");
    space
        .write("include/c/m.h", "#define M {{m.big}}")
        .write("include/c/data.txt", "d")
        .write("include/default/data.txt", "replaced by include/c");
    space
        .write("data/secret/test_group.yaml", "args: ['{{flag}}']")
        .write("data/secret/1.files/in/f.txt", "f")
        .assert_verdict("AC");
}

#[test]
fn validators_may_be_scripts_and_take_arguments() {
    let space = package(
        &format!("{MODERN}{QUICK}"),
        &[
            ("secret/1", "5"),
            ("invalid_input/big", "7"),
            ("invalid_output/no", "5"),
        ],
    );
    space
        .write(
            "output_validator/build",
            "set -e\ncc -w -o run v.c\nchmod +x run",
        )
        .write("output_validator/v.c", scorer("x"));
    space
        .script(
            "input_validators/small/run",
            "read n; test \"$n\" -le \"$1\" && exit 42; exit 43",
        )
        .write("data/invalid_output/no.out", "no");
    space
        .write(
            "data/test_group.yaml",
            "input_validator_args: {small: ['6']}",
        )
        .judge("check")
        .exits(0);
    space
        .write("data/invalid_output/no.out", "yes")
        .write("data/invalid_input/big.in", "6\n")
        .judge("check")
        .exits(1)
        .stdout_has("should be WA")
        .stdout_has("no validator rejects");
    space
        .write("input_validators/zero.c", c(""))
        .write("input_validators/grammar.ctd", "")
        .judge("check")
        .exits(1)
        .stdout_has("zero.c exited with code 0")
        .stdout_has("grammar.ctd was not run");
}

#[test]
fn multi_pass_runs_again_on_the_validators_input() {
    // Asks for another pass, on one less, until the solution prints 0.
    let countdown = c(
        r#"int n; char path[999]; if (argc > 4) { fscanf(fopen(argv[1], "r"), "%d", &n); printf("%d -\n", n); fflush(stdout); }
        if (scanf("%d", &n) != 1) return 43; sprintf(path, "%sjudgemessage.txt", argv[3]); fprintf(fopen(path, "a"), "%d;", n);
        sprintf(path, "%snextpass.in", argv[3]); if (n) fprintf(fopen(path, "w"), "%d\n", n - 1); return 42;"#,
    );
    for (kind, args) in [("multi-pass", ""), ("[multi-pass, interactive]", "talk")] {
        let space = package(
            &format!("{MODERN}type: {kind}\nlimits: {{time_limit: 1, validation_passes: 3}}"),
            &[("secret/1", "2"), ("secret/2", "3")],
        );
        space.write("output_validator/v.c", &countdown).write(
            "data/secret/test_group.yaml",
            format!("output_validator_args: [{args}]"),
        );
        assert_eq!(outcome(&space.result()), "JE 0.0/100.0: AC JE");
        space
            .judge("run")
            .exits(2)
            .stdout_has("more than 3 passes")
            .stdout_has("3;2;1;");
    }
}

#[test]
fn a_packages_own_files_and_constants_are_not_held_against_a_solution() {
    let space = package(
        &format!("{MODERN}constants: {{n: 9}}\nlimits: {{output: 1}}"),
        &[("secret/1", "{{n}}")],
    );
    space
        .write("data/secret/1.files/big", vec![0; 2 << 20])
        .write("mine.c", c(r#"usleep(30000); puts("{{n}}");"#));
    space.judge("run --solution mine.c").exits(0);
}
