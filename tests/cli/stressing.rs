//! `judge stress`, which searches generated inputs for one that a solution fails on, and then
//! *shrinks* that input to a smaller one that fails in the same way.

use crate::support::*;

/// C statements that read `count` and then that many `numbers`, and add them up in `sum`.
const READ_NUMBERS: &str = r#"
    int count, numbers[999], sum = 0;
    scanf("%d", &count);
    for (int i = 0; i < count; i++) {
        scanf("%d", numbers + i);
        sum += numbers[i];
    }
"#;

const VALIDATOR: &str = r#"
    int count, number;
    if (scanf("%d", &count) != 1 || count < 1) return 1;
    while (count--) {
        if (scanf("%d", &number) != 1 || number < 1 || number > 1000) return 1;
    }
    return scanf("%d", &number) != EOF;
"#;

/// A problem whose input is a count and then that many numbers from 1 to 1000, with `separator`
/// between them. The answer is their sum.
fn sum_problem(separator: &str) -> Workspace {
    let generator = format!(
        r#"
        srand(atoi(argv[1]));
        int count = 5 + atoi(argv[2]);
        printf("%d\n", count);
        while (count--) printf("%d%s", 1 + rand() % 1000, count ? "{separator}" : "\n");
        "#
    );
    let workspace = Workspace::with_problem(&wrong_when("0"), "1\n5\n", "5");
    workspace
        .write("problems/p/generator.c", c_main(&generator))
        .write("problems/p/validator.c", c_main(VALIDATOR));
    workspace
}

/// A solution that is wrong if the C condition holds for any index `i`.
fn wrong_when(condition: &str) -> String {
    c_main(&format!(
        r#"
        {READ_NUMBERS}
        for (int i = 0; i < count; i++) {{
            if ({condition}) sum++;
        }}
        printf("%d\n", sum);
        "#
    ))
}

/// The input on which `w.c` fails, after shrinking.
fn failing_input(workspace: &Workspace, seed: u32) -> String {
    let report = workspace.report(&format!("stress p --solution w.c --seed {seed}"));
    report["stress"]["input"].as_str().unwrap().to_owned()
}

#[test]
fn a_failure_is_shrunk_with_its_counts_repaired() {
    for (separator, smallest) in [(" ", "2\n1 900\n"), ("\\n", "2\n1\n900\n")] {
        let workspace = sum_problem(separator);
        workspace.write("w.c", wrong_when("i > 0 && numbers[i] >= 900"));
        assert_eq!(failing_input(&workspace, 3), smallest);
    }
}

#[test]
fn a_seed_gives_the_same_failing_input_at_any_number_of_jobs() {
    let workspace = sum_problem(" ");
    workspace
        .write("w.c", wrong_when("numbers[i] % 97 == 50"))
        .remove("problems/p/validator.c");
    let output = workspace
        .judge("stress p --solution w.c --seed 1 -j 1")
        .exits(1)
        .stdout_has("- expected")
        .stdout_has("there is no validator");
    let repeat = output.line_after("repeat  ");
    // The last line counts the inputs, and the repeated search skips those before the failing one.
    let before_last_line = |output: &CommandOutput| {
        output
            .stdout
            .trim_end()
            .rsplit_once('\n')
            .unwrap()
            .0
            .to_owned()
    };
    let with_more_jobs = workspace
        .judge("stress p --solution w.c --seed 1 -j 5")
        .exits(1);
    assert_eq!(before_last_line(&with_more_jobs), before_last_line(&output));
    let repeated = workspace.shell(repeat).exits(1);
    assert_eq!(before_last_line(&repeated), before_last_line(&output));
    // The generator never prints fewer than six numbers.
    assert!(failing_input(&workspace, 1).starts_with("6\n"));
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    let workspace = sum_problem(" ");
    workspace.write(
        "w.c",
        c_main(&format!(
            r#"{READ_NUMBERS} if (count < 3) abort(); puts("0");"#
        )),
    );
    assert_eq!(failing_input(&workspace, 1), "3\n1 1 1\n");
}

#[test]
fn save_adds_the_case_once() {
    let workspace = sum_problem(" ");
    let before = workspace
        .write("w.c", wrong_when("numbers[i] >= 900"))
        .snapshot();
    workspace.judge("stress p --solution w.c --seed 1").exits(1);
    assert_eq!(workspace.snapshot(), before);
    workspace
        .judge("stress p --solution w.c --seed 1 --save")
        .exits(1)
        .stdout_has("tests/stress/1.in")
        .stdout_has("the scoring changed");
    workspace
        .judge("stress p --solution w.c --seed 1 --save")
        .exits(1)
        .stdout_has("there already");
    assert_eq!(
        join_field(
            &workspace.report("run --solution w.c")["results"][0]["cases"],
            "verdict"
        ),
        "AC WA"
    );
    assert_eq!(
        ["in", "out"]
            .map(|extension| workspace.read(format!("problems/p/tests/stress/1.{extension}"))),
        ["1\n900\n", "900\n"]
    );
}

#[test]
fn only_a_solution_that_builds_and_is_accepted_survives_the_search() {
    let workspace = sum_problem(" ");
    workspace
        .write("w.c", wrong_when("0"))
        .judge("stress p --solution w.c --seed 1 --count 25")
        .exits(0)
        .stdout_has("no failure in 25 inputs")
        .output_lacks("but the score is");
    workspace
        .judge("stress p --solution w.c --seed 1 --budget 0.3")
        .exits(0);
    workspace
        .write("w.c", wrong_when("1"))
        .write("problems/p/checker.c", c_main(""))
        .judge("stress p --solution w.c --seed 1 --count 5")
        .exits(0);
    workspace
        .write("w.c", "oops")
        .judge("stress p --solution w.c --seed 1")
        .exits(1)
        .stdout_has(" CE ")
        .output_lacks("but the score is");
}

#[test]
fn a_failing_generator_or_reference_is_an_error() {
    let workspace = sum_problem(" ");
    workspace
        .write("w.c", wrong_when("1"))
        .write("crash.c", c_main("abort();"))
        .write("junk.c", c_main(r#"puts("junk");"#));
    workspace
        .judge("stress p --solution w.c --seed 1 --generator crash.c")
        .exits(2)
        .stderr_has("crash.c")
        .stderr_has("SIGABRT");
    workspace
        .judge("stress p --solution w.c --seed 1 --generator junk.c")
        .exits(2)
        .stderr_has("not valid");
    workspace
        .judge("stress p --solution w.c --seed 1 --reference crash.c")
        .exits(2)
        .stderr_has("the reference crash.c");
    workspace
        .remove("problems/p/generator.c")
        .remove("problems/p/validator.c")
        .judge("stress p --solution w.c --seed 1")
        .exits(2)
        .stderr_has("has no generator and no validator");
}

#[test]
fn a_solution_a_reference_and_a_generator_need_no_problem_folder() {
    let workspace = Workspace::new();
    workspace
        .write("fast.c", wrong_when("numbers[i] == 7"))
        .write("brute.c", wrong_when("0"))
        .write("gen.c", c_main(r#"printf("1\n%s\n", argv[2]);"#));
    let args =
        "stress --solution fast.c --reference brute.c --generator gen.c --count 200 --seed 1";
    assert_eq!(workspace.report(args)["stress"]["input"], "1\n7\n");
    workspace.judge(&format!("{args} --max-size 6")).exits(0);
}

#[test]
fn shipped_mistakes_shrink_to_their_minimum() {
    let workspace = Workspace::new();
    workspace.copy_from_repository("problems");
    let assert_shrinks_to = |problem: &str, mistake: &str, (lines, bytes): (usize, usize)| {
        let solution = format!("problems/{problem}/submissions/wrong_answer/{mistake}.c");
        let args = format!("stress {problem} --solution {solution} --seed 1 --count 200");
        let report = workspace.report(&args);
        let input = report["stress"]["input"].as_str().unwrap();
        assert_eq!(input.lines().count(), lines, "{problem}: {input}");
        assert_eq!(input.len(), bytes, "{problem}: {input}");
    };
    assert_shrinks_to("office-hours", "swaps-twice", (4, 22));
    assert_shrinks_to("score-management", "dense-ranks", (4, 114));
    assert_shrinks_to("grade-sort", "stops-at-shorter-name", (7, 27));
    assert_shrinks_to("frequency-sort", "misses-last-character", (7, 20));
}

/// The only search without `--seed`. Every input fails, so no seed can change the outcome.
#[test]
fn a_search_without_a_seed_prints_the_one_it_chose() {
    let workspace = sum_problem(" ");
    workspace.write("w.c", wrong_when("1"));
    workspace
        .judge("stress p --solution w.c")
        .exits(1)
        .stdout_has("repeat  judge stress p")
        .stdout_has(" --seed ");
}

#[test]
fn the_repeat_command_goes_straight_to_the_failing_input() {
    // Only a large size makes this many numbers, and the search gets to those late.
    let workspace = sum_problem(" ");
    workspace.write("w.c", wrong_when("count > 12"));
    let search =
        workspace.report("stress p --solution w.c --seed 1 --budget 600")["stress"].clone();
    assert!(search["inputs"].as_u64().unwrap() > 50, "{search}");

    let repeat = format!("{} --format json", search["repeat"].as_str().unwrap());
    let repeated = workspace.shell(&repeat).exits(1).json()["stress"].clone();
    assert_eq!(repeated["inputs"], 1);
    assert_eq!(repeated["input"], search["input"]);
    assert_eq!(repeated["repeat"], search["repeat"]);
}

#[test]
fn the_repeat_command_of_a_search_with_no_failure_has_its_budget() {
    sum_problem(" ")
        .write("w.c", wrong_when("0"))
        .judge("stress p --solution w.c --seed 1 --budget 0.01")
        .exits(0)
        .stdout_has("--budget 0.01 --seed 1\n");
}

#[test]
fn gen_and_brute_are_found_by_name_and_the_arguments_can_be_chosen() {
    let workspace = Workspace::new();
    let generator = r#"int n = 1; sscanf(argv[1], "n=%d", &n); printf("1\n%d\n", n);"#;
    workspace
        .write("a.c", wrong_when("numbers[i] == 7"))
        .write("brute.c", wrong_when("0"))
        .write("gen.c", c_main(generator));
    let command = "judge stress --solution a.c --seed 1 --count 200";
    workspace
        .shell(command)
        .exits(2)
        .stderr_has("--generator-args");
    let with_args = format!("{command} --generator-args 'n={{size}} {{seed}}'");
    let output = workspace.shell(&with_args).exits(1).stdout_has("│ 7\n");
    workspace.shell(output.line_after("repeat  ")).exits(1);
}

#[test]
fn a_solution_that_beats_the_reference_is_a_find_against_the_reference() {
    // A larger answer is better, and the checker fails if the expected one is beaten.
    let checker = r#"
        int printed, answer;
        fscanf(fopen(argv[2], "r"), "%d", &printed), fscanf(fopen(argv[3], "r"), "%d", &answer);
        return printed > answer ? 3 : printed < answer;
    "#;
    let workspace = sum_problem(" ");
    workspace
        .write("problems/p/checker.c", c_main(checker))
        .write("w.c", wrong_when("numbers[i] >= 900"))
        .judge("stress p --solution w.c --seed 1 --save")
        .exits(1)
        .stdout_has("p › solution.c")
        .stdout_has("it is the reference that fails");
    let saved = ["in", "out"].map(|end| workspace.read(format!("problems/p/tests/stress/1.{end}")));
    assert_eq!(saved, ["1\n900\n", "901\n"]);
    workspace.assert_verdict("WA");
}
