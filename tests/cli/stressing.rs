use crate::support::*;
use serde_json::Value;

const READ: &str = r#"int n, a[999], sum = 0; scanf("%d", &n); for (int i = 0; i < n; i++) scanf("%d", a + i), sum += a[i];"#;

/// N, then N numbers up to 1000 with this between them; the answer is their sum.
pub fn summing(separator: &str) -> Space {
    let space = Space::with(&wrong_when("0"), "1\n5\n", "5");
    let generator = format!(
        r#"int n = 5 + atoi(argv[2]); srand(atoi(argv[1])); printf("%d\n", n); while (n--) printf("%d%s", 1 + rand() % 1000, n ? "{separator}" : "\n");"#
    );
    let validator = r#"int n, a; if (scanf("%d", &n) != 1 || n < 1) return 1; while (n--) if (scanf("%d", &a) != 1 || a < 1 || a > 1000) return 1; return scanf("%d", &a) != EOF;"#;
    space
        .write("problems/p/generator.c", c(&generator))
        .write("problems/p/validator.c", c(validator));
    space
}

fn wrong_when(condition: &str) -> String {
    c(&format!(
        r#"{READ} for (int i = 0; i < n; i++) if ({condition}) sum++; printf("%d\n", sum);"#
    ))
}

fn found(space: &Space, args: &str) -> Value {
    space.report(&format!("stress p --solution w.c {args}"))["stress"].clone()
}

#[test]
fn a_failure_is_shrunk_with_its_counts_repaired() {
    for (separator, smallest) in [(" ", "2\n1 900\n"), ("\\n", "2\n1\n900\n")] {
        let space = summing(separator);
        assert_eq!(
            found(
                space.write("w.c", wrong_when("i > 0 && a[i] >= 900")),
                "--seed 3"
            )["input"],
            smallest
        );
    }
}

#[test]
fn a_seed_gives_the_same_find_at_any_number_of_jobs() {
    let space = summing(" ");
    space
        .write("w.c", wrong_when("a[i] % 97 == 50"))
        .remove("problems/p/validator.c");
    let ran = space
        .judge("stress p --solution w.c --seed 1 -j 1")
        .exits(1)
        .stdout_has("- expected")
        .stdout_has("there is no validator");
    let repeat = ran.line_after("repeat  ");
    let before_times = |ran: &CommandOutput| ran.stdout.rsplit_once(" (").unwrap().0.to_owned();
    assert_eq!(
        before_times(&space.shell(&format!("{repeat} -j 5")).exits(1)),
        before_times(&ran)
    );
    // The generator never prints fewer than six numbers.
    assert!(
        found(&space, "--seed 1")["input"]
            .as_str()
            .unwrap()
            .starts_with("6\n")
    );
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    let space = summing(" ");
    space.write(
        "w.c",
        c(&format!(r#"{READ} if (n < 3) abort(); puts("0");"#)),
    );
    assert_eq!(found(&space, "--seed 1")["input"], "3\n1 1 1\n");
}

#[test]
fn save_adds_the_case_once() {
    let space = summing(" ");
    let before = space.write("w.c", wrong_when("a[i] >= 900")).snapshot();
    space.judge("stress p --solution w.c --seed 1").exits(1);
    assert_eq!(space.snapshot(), before);
    space
        .judge("stress p --solution w.c --seed 1 --save")
        .exits(1)
        .stdout_has("tests/stress/1.in")
        .stdout_has("the scoring changed");
    space
        .judge("stress p --solution w.c --seed 1 --save")
        .exits(1)
        .stdout_has("there already");
    assert_eq!(
        each(
            &space.report("run --solution w.c")["results"][0]["cases"],
            "verdict"
        ),
        "AC WA"
    );
    assert_eq!(
        ["in", "out"].map(|extension| space.read(format!("problems/p/tests/stress/1.{extension}"))),
        ["1\n900\n", "900\n"]
    );
}

#[test]
fn a_right_solution_lasts_the_budget_and_a_checker_decides() {
    let space = summing(" ");
    space
        .write("w.c", wrong_when("0"))
        .judge("stress p --solution w.c --seed 1 --count 25")
        .exits(0)
        .stdout_has("no failure in 25 inputs")
        .output_lacks("but the score is");
    space
        .judge("stress p --solution w.c --seed 1 --budget 0.3")
        .exits(0);
    space
        .write("w.c", wrong_when("1"))
        .write("problems/p/checker.c", c(""))
        .judge("stress p --solution w.c --seed 1 --count 5")
        .exits(0);
    space
        .write("w.c", "oops")
        .judge("stress p --solution w.c --seed 1")
        .exits(1)
        .stdout_has(" CE ")
        .output_lacks("but the score is");
}

#[test]
fn a_failing_generator_or_reference_is_no_find() {
    let space = summing(" ");
    space
        .write("w.c", wrong_when("1"))
        .write("crash.c", c("abort();"))
        .write("junk.c", c(r#"puts("junk");"#));
    space
        .judge("stress p --solution w.c --seed 1 --generator crash.c")
        .exits(2)
        .stderr_has("crash.c")
        .stderr_has("SIGABRT");
    space
        .judge("stress p --solution w.c --seed 1 --generator junk.c")
        .exits(2)
        .stderr_has("not valid");
    space
        .judge("stress p --solution w.c --seed 1 --reference crash.c")
        .exits(2)
        .stderr_has("the reference crash.c");
    space
        .remove("problems/p/generator.c")
        .judge("stress p --solution w.c --seed 1")
        .exits(2)
        .stderr_has("has no generator");
}

#[test]
fn a_competitor_needs_only_three_files() {
    let space = Space::new();
    space
        .write("fast.c", wrong_when("a[i] == 7"))
        .write("brute.c", wrong_when("0"))
        .write("gen.c", c(r#"printf("1\n%s\n", argv[2]);"#));
    let args =
        "stress --solution fast.c --reference brute.c --generator gen.c --count 200 --seed 1";
    assert_eq!(space.report(args)["stress"]["input"], "1\n7\n");
    space.judge(&format!("{args} --max-size 6")).exits(0);
}

#[test]
fn shipped_mistakes_shrink_to_their_minimum() {
    let space = Space::new();
    space.copy("problems", "problems");
    for (problem, mistake, lines, bytes) in [
        ("office-hours", "swaps-twice", 4, 22),
        ("score-management", "dense-ranks", 4, 114),
        ("grade-sort", "stops-at-shorter-name", 7, 27),
        ("frequency-sort", "misses-last-character", 7, 20),
    ] {
        let report = space.report(&format!(
            "stress {problem} --solution problems/{problem}/submissions/wrong_answer/{mistake}.c --seed 1 --count 200"
        ));
        let input = report["stress"]["input"].as_str().unwrap();
        assert_eq!(
            (input.lines().count(), input.len()),
            (lines, bytes),
            "{input}"
        );
    }
}

/// The only search without `--seed`. Every input fails, so no seed can change the outcome.
#[test]
fn a_search_without_a_seed_prints_the_one_it_chose() {
    let space = summing(" ");
    space.write("w.c", wrong_when("1"));
    space
        .judge("stress p --solution w.c")
        .exits(1)
        .stdout_has("repeat  judge stress p")
        .stdout_has(" --seed ");
}
