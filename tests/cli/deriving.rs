//! Searching without a generator, from changes to the cases that a problem has.

use crate::support::*;

const READ_LIST: &str = r#"
    static int numbers[9999];
    int count;
    long long sum = 0;
    scanf("%d", &count);
    for (int i = 0; i < count; i++) {
        scanf("%d", numbers + i);
        sum += numbers[i];
    }
"#;

/// Its bounds are not round, and appear in no other program.
const LIST_VALIDATOR: &str = r#"
    int count;
    long long number;
    if (scanf("%d", &count) != 1 || count < 1 || count > 37 || getchar() != '\n') return 1;
    while (count--) {
        if (scanf("%lld", &number) != 1 || number < -613 || number > 77123) return 1;
        if (getchar() != (count ? ' ' : '\n')) return 1;
    }
    return scanf(" %*c") != EOF;
"#;

/// A solution for the sum of a list, which is wrong if the C condition holds for any index `i`.
fn wrong_when(condition: &str) -> String {
    c_main(&format!(
        r#"{READ_LIST}
        for (int i = 0; i < count; i++) if ({condition}) sum++;
        printf("%lld\n", sum);"#
    ))
}

fn list_problem() -> Workspace {
    let workspace = Workspace::with_problem(&wrong_when("0"), "3\n5 9 2\n", "16");
    workspace.write("problems/p/validator.c", c_main(LIST_VALIDATOR));
    workspace
}

#[track_caller]
fn failing_input(workspace: &Workspace, solution: &str) -> String {
    workspace.write("w.c", solution);
    let report = workspace.report("stress p --solution w.c --seed 1 --count 3000");
    report["stress"]["input"]
        .as_str()
        .expect("a failure")
        .into()
}

#[test]
fn numbers_and_counts_are_pushed_to_the_bounds_of_the_validator() {
    let workspace = list_problem();
    let input_for = |condition| failing_input(&workspace, &wrong_when(condition));
    assert_eq!(input_for("numbers[i] > 77122"), "1\n77123\n");
    assert_eq!(input_for("numbers[i] < -612"), "1\n-613\n");
    assert_eq!(
        input_for("i == 36"),
        format!("37\n{}\n", ["0"; 37].join(" "))
    );
    let with_tie = input_for("i && numbers[i] == numbers[i - 1]");
    assert!(
        with_tie.split_whitespace().eq(["2", "0", "0"]),
        "{with_tie}"
    );
}

#[test]
fn words_reach_their_longest_and_come_from_the_reference() {
    let solution = |body: &str| c_main(&format!(r#"char word[999]; scanf("%s", word); {body}"#));
    let right = r#"printf("%d\n", strcmp(word, "zebra") ? (int)strlen(word) : 0);"#;
    let validator =
        r#"return strlen(word) > 83 || strspn(word, "abcdefghijklmnopqrstuvwxyz") < strlen(word);"#;
    let workspace = Workspace::with_problem(&solution(right), "cat\n", "3");
    workspace.write("problems/p/validator.c", solution(validator));

    let cut_short = solution(&format!("word[82] = 0; {right}"));
    assert_eq!(failing_input(&workspace, &cut_short).len(), 83 + 1);
    let no_special_word = solution(r#"printf("%d\n", (int)strlen(word));"#);
    assert_eq!(failing_input(&workspace, &no_special_word), "zebra\n");
}

#[test]
fn a_number_with_decimals_keeps_them_and_reaches_its_bound() {
    let program = |body: &str| {
        c_main(&format!(
            r#"char text[99]; scanf("%98s", text); double x = atof(text); {body}"#
        ))
    };
    let validator = r#"char again[999]; sprintf(again, "%.2f", x); return strcmp(text, again) || x < -7.25 || x > 60 || scanf(" %*c") != EOF;"#;
    let workspace = Workspace::with_problem(&program(r#"puts("1");"#), "0.50\n", "1");
    workspace.write("problems/p/validator.c", program(validator));
    let solution = program(r#"printf("%d\n", x > -7.245);"#);
    assert_eq!(failing_input(&workspace, &solution), "-7.25\n");
}

#[test]
fn a_slow_validator_leaves_no_input_unjudged() {
    let workspace = list_problem();
    workspace
        .write(
            "problems/p/validator.c",
            c_main(&format!("usleep(50000); {LIST_VALIDATOR}")),
        )
        .write("w.c", wrong_when("1"));
    let report = workspace.report("stress p --solution w.c --seed 1 --budget 0.01");
    assert_eq!(report["stress"]["inputs"], 1);
    assert_eq!(report["results"][0]["verdict"], "WA");
}

#[test]
fn a_reference_that_fails_on_a_valid_input_is_reported_with_that_input() {
    let workspace = list_problem();
    let search = |solution| format!("stress p --solution {solution} --seed 1 --count 100");
    workspace
        .write(
            "problems/p/solution.c",
            wrong_when("numbers[i] > 77122 && (abort(), 1)"),
        )
        .write("w.c", wrong_when("0"))
        .judge(&search("w.c"))
        .exits(0)
        .stdout_has("could not be judged")
        .stdout_has("77123");
    workspace
        .judge(&search("problems/p/solution.c"))
        .exits(2)
        .stderr_has("77123");
}

#[test]
fn a_grid_with_one_start_and_one_goal_grows_both_ways() {
    let program = |body: &str| {
        c_main(&format!(
            r#"int rows, columns; scanf("%d %d", &rows, &columns); {body}"#
        ))
    };
    let validator = r#"
        static char row[1 << 23];
        int starts = 0, goals = 0;
        if (rows < 1 || rows > 23 || columns < 1 || columns > 31) return 1;
        while (rows--) {
            if (scanf("%s", row) != 1 || strlen(row) != columns || strspn(row, "ST.#") != columns) return 1;
            for (char *cell = row; *cell; cell++) starts += *cell == 'S', goals += *cell == 'T';
        }
        return starts != 1 || goals != 1 || scanf(" %*c") != EOF;
    "#;
    let workspace = Workspace::with_problem(&program(r#"puts("0");"#), "2 3\nS.#\n..T\n", "0");
    workspace.write("problems/p/validator.c", program(validator));
    let solution = program(r#"printf("%d\n", rows * columns == 23 * 31);"#);
    assert!(failing_input(&workspace, &solution).starts_with("23 31\n"));
}

#[test]
fn no_invalid_input_is_ever_judged() {
    let workspace = list_problem();
    let is_invalid = "count > 37 || numbers[i] > 77123 || numbers[i] < -613";
    workspace
        .write("w.c", wrong_when(is_invalid))
        .judge("stress p --solution w.c --seed 1 --count 300")
        .exits(0)
        .stdout_has("no failure in 300 inputs");
}

#[test]
fn a_derived_input_is_the_same_at_any_number_of_jobs_and_can_be_repeated() {
    let workspace = list_problem();
    workspace.write("w.c", wrong_when("count == 6 && numbers[i] == 3"));
    let search = |jobs: u8| {
        let args = format!("stress p --solution w.c --seed 4 --count 3000 -j {jobs}");
        workspace.report(&args)["stress"].clone()
    };
    let (one, many) = (search(1), search(5));
    for field in ["inputs", "found_bytes", "input", "repeat"] {
        assert_eq!(one[field], many[field], "{field}");
    }
    let repeat = format!("{} --format json", one["repeat"].as_str().unwrap());
    let repeated = workspace.shell(&repeat).exits(1).json()["stress"].clone();
    assert_eq!(repeated["inputs"], 1);
    assert_eq!(repeated["found_bytes"], one["found_bytes"]);
}

#[test]
fn with_a_generator_the_cases_are_changed_too() {
    let workspace = list_problem();
    workspace.write(
        "problems/p/generator.c",
        c_main(r#"printf("1\n%s\n", argv[2]);"#),
    );
    assert_eq!(
        failing_input(&workspace, &wrong_when("numbers[i] > 77122")),
        "1\n77123\n"
    );
}

#[test]
fn fix_needs_no_generator() {
    let reference = r#"int n; scanf("%d", &n); puts(n < 4321 ? "low" : "high");"#;
    let validator =
        r#"int n; return scanf("%d", &n) != 1 || n < 0 || n > 9999 || scanf(" %*c") != EOF;"#;
    let workspace = Workspace::with_problem(&c_main(reference), "2", "low");
    workspace
        .write_case("main/1", "5000", "high")
        .write("problems/p/validator.c", c_main(validator))
        .judge("mutate --min-caught 100")
        .exits(1);
    workspace.judge("mutate --fix --group main").exits(0);
    assert_eq!(workspace.read("problems/p/tests/main/2.in"), "4321\n");
    workspace.judge("mutate --min-caught 100").exits(0);
}

#[test]
fn a_search_that_cannot_vary_its_input_does_not_pass() {
    let workspace = list_problem();
    let only_the_case =
        r#"char text[99] = ""; fread(text, 1, 98, stdin); return !!strcmp(text, "3\n5 9 2\n");"#;
    workspace
        .write("w.c", wrong_when("0"))
        .write("problems/p/validator.c", c_main(only_the_case))
        .judge("stress p --solution w.c --seed 1 --count 10")
        .exits(2)
        .stderr_has("cannot vary")
        .stderr_has("no valid change");
    workspace
        .remove("problems/p/validator.c")
        .write("problems/p/generator.c", c_main(r#"puts("1\n7");"#))
        .judge("stress p --solution w.c --seed 1 --count 10")
        .exits(2)
        .stderr_has("cannot vary")
        .stderr_has("must use its arguments");
    workspace
        .judge("stress p --solution w.c --seed 1 --skip 3")
        .exits(2);
    workspace
        .write(
            "problems/p/generator.c",
            c_main(r#"printf("1\n%d\n", atoi(argv[1]) % 3);"#),
        )
        .judge("stress p --solution w.c --seed 1 --count 10")
        .exits(0)
        .stdout_has("no failure in 3 inputs")
        .stdout_has("could make only 3 different inputs");
}

#[test]
fn an_icpc_package_is_searched_and_left_untouched() {
    let workspace = Workspace::named("pkg");
    let validator = format!("int check(void) {{ {LIST_VALIDATOR} }}");
    workspace
        .write("problem.yaml", "name: Sum\n")
        .write("data/secret/1.in", "3\n5 9 2\n")
        .write("data/secret/1.ans", "16\n")
        .write(
            "input_validators/v.c",
            c_program(&validator, "return check() ? 43 : 42;"),
        )
        .write(
            "submissions/accepted/a.c",
            wrong_when("numbers[i] == 4000 && count < 1"),
        )
        .write("w.c", wrong_when("numbers[i] > 77122"));
    let before = workspace.snapshot();
    let report = workspace.report("stress --solution w.c --seed 1 --count 3000 --save");
    let saved = report["results"][0]["cases"][0]["path"].as_str().unwrap();
    assert_eq!(workspace.read(saved), "1\n77123\n");
    assert_eq!(workspace.read(saved.replace(".in", ".ans")), "77123\n");

    workspace
        .write(
            "submissions/accepted/a.c",
            wrong_when("0").replace(
                "sum += numbers[i]",
                "sum += numbers[i] > 77123 ? 0 : numbers[i]",
            ),
        )
        .judge("mutate --fix --count 40")
        .exits(0)
        .stdout_has("writes nothing into a package")
        .stdout_has("survived")
        .output_lacks("problem.toml");
    assert!(workspace.snapshot().keys().eq(before.keys()));
}
