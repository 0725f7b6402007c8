//! Interactive problems, in which the solution talks with a program called the *interactor*.

use crate::support::*;

/// An interactor that answers each number with its double. It accepts when it reads 0, and
/// rejects a negative number or the end of its input.
const DOUBLER: &str = r#"
    int number;
    while (scanf("%d", &number) == 1) {
        if (number <= 0) return number == 0 ? ACCEPT : REJECT;
        printf("%d\n", 2 * number);
        fflush(stdout);
    }
    return REJECT;
"#;
/// For solutions: `ask` sends a number and returns the reply. It expects no reply to 0.
const ASK: &str = r#"
    static int ask(int number) {
        printf("%d\n", number);
        fflush(stdout);
        if (number != 0 && scanf("%d", &number) != 1) abort();
        return number;
    }
"#;

/// An interactive problem, from the bodies of two `main` functions. The interactor exits with
/// `ACCEPT` or `REJECT`, and the solution can call `ask`.
fn interactive_problem(protocol: &str, interactor: &str, solution: &str) -> Workspace {
    let codes = if protocol == "icpc" {
        "enum { ACCEPT = 42, REJECT = 43 };"
    } else {
        "enum { ACCEPT, REJECT };"
    };
    let workspace = Workspace::new();
    workspace
        .write("problems/p/solution.c", c_program(ASK, solution))
        .write("problems/p/interactor.c", c_program(codes, interactor));
    workspace
        .write("problems/p/tests/1.in", "7")
        .write_settings(&format!(
            "protocol = '{protocol}'\ntime_limit = 0.3\nhelper_time_limit = 1"
        ));
    workspace
}

#[test]
fn verdicts_follow_who_failed_first() {
    let rows = [
        ("ask(ask(1)); ask(0);", "AC"),
        ("ask(1);", "WA"),
        ("ask(1); return 3;", "RE"),
        ("ask(0); return 3;", "RE"),
        (r#"puts("-1"); fflush(stdout); for (;;);"#, "WA"),
        ("ask(0); for (;;);", "TLE"),
        ("for (;;);", "TLE"),
        ("sleep(100);", "TLE"),
        (
            r#"ask(0); for (int i = 0; i < 99999; i++) puts("unheard");"#,
            "AC",
        ),
    ];
    for (protocol, platform) in [("testlib", "linux"), ("icpc", "linux"), ("icpc", "unix")] {
        for (solution, verdict) in rows {
            let result = interactive_problem(protocol, DOUBLER, solution)
                .with_env("JUDGE_PLATFORM", platform)
                .first_result();
            assert_eq!(
                result["verdict"], verdict,
                "{solution} under {protocol} on {platform}: {result:#}"
            );
        }
    }
}

#[test]
fn a_rejection_before_a_crash_is_wrong_every_time() {
    let slow = format!("usleep(30000); {DOUBLER}");
    // The first solution crashes at the end of its input. The second crashes before the
    // interactor has read anything.
    for (interactor, solution) in [
        (DOUBLER, "ask(-1);"),
        (&slow, r#"puts("-1"); fflush(stdout); abort();"#),
    ] {
        let workspace = interactive_problem("icpc", interactor, solution);
        for number in 2..=100 {
            workspace.write(format!("problems/p/tests/{number}.in"), "");
        }
        assert_eq!(
            join_field(
                &workspace.report("run -j 4")["results"][0]["cases"],
                "verdict"
            ),
            ["WA"; 100].join(" ")
        );
    }
}

#[test]
fn a_deadlock_is_the_solutions_fault() {
    interactive_problem("testlib", DOUBLER, r#"int n; puts("1"); scanf("%d", &n);"#)
        .judge("run")
        .exits(1)
        .stdout_has(" TLE ")
        .stdout_has("flush");
    let flood = |count| format!(r#"for (int i = 0; i < {count}; i++) puts("1000000");"#);
    interactive_problem("testlib", DOUBLER, &flood(100_000))
        .write_settings("")
        .judge("run")
        .exits(1)
        .stdout_has(" WA ");
    interactive_problem("testlib", DOUBLER, &flood(5_000_000))
        .write_settings("")
        .judge("run")
        .exits(1)
        .stdout_has(" TLE ")
        .stdout_has("did not read the replies");
}

#[test]
fn a_faulty_interactor_is_a_judge_error() {
    // Under the ICPC protocol, 0 is not a valid exit code.
    for fault in ["abort();", "for (;;);", "sleep(100);", "return 0;"] {
        interactive_problem("icpc", fault, "ask(1); ask(0);").assert_verdict("JE");
    }
    let hang_after_the_solution_ends = "while (getchar() != EOF); pause();";
    interactive_problem("icpc", hang_after_the_solution_ends, "").assert_verdict("JE");
}

#[test]
fn waiting_for_the_other_side_is_not_idleness() {
    let thinker = format!("while (clock() < 2 * CLOCKS_PER_SEC); {DOUBLER}");
    interactive_problem("testlib", &thinker, "ask(1); ask(0);")
        .write_settings("time_limit = 0.1")
        .assert_verdict("AC");
    interactive_problem(
        "testlib",
        DOUBLER,
        "for (int i = 0; i < 20000; i++) if (ask(4) != 8) return 1; ask(0);",
    )
    .write_settings("")
    .assert_verdict("AC");
}

#[test]
fn a_failure_shows_the_end_of_the_conversation() {
    let output = interactive_problem(
        "testlib",
        DOUBLER,
        "for (int i = 1; i <= 50; i++) ask(i); ask(-1);",
    )
    .judge("run")
    .exits(1);
    output
        .stdout_has("│ > 50\n    │ < 100\n    │ > -1\n")
        .output_lacks("> 40");
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_wrote() {
    let write_product = r#"
        int input, reply;
        fscanf(fopen(argv[1], "r"), "%d", &input);
        scanf("%d", &reply);
        fprintf(fopen(argv[2], "w"), "%d", input * reply);
    "#;
    let compare_numbers = r#"
        int written, expected;
        fscanf(fopen(argv[2], "r"), "%d", &written);
        fscanf(fopen(argv[3], "r"), "%d", &expected);
        return written != expected;
    "#;
    let workspace = interactive_problem("testlib", write_product, r#"puts("6");"#);
    workspace
        .write("problems/p/checker.c", c_main(compare_numbers))
        .write_case("1", "7", "42")
        .write_case("2", "8", "42");
    assert_eq!(
        join_field(&workspace.first_result()["cases"], "verdict"),
        "AC WA"
    );
}

/// The start of a solution, after which the two programs are joined directly.
const LONG_START: &str = "for (int i = 1; i <= 3000; i++) ask(i);";

fn long_problem(interactor: &str, solutions_end: &str) -> Workspace {
    let workspace =
        interactive_problem("icpc", interactor, &format!("{LONG_START}{solutions_end}"));
    workspace.write_settings("protocol = 'icpc'\ntime_limit = 0.6\noutput_limit = 1");
    workspace
}

#[test]
fn a_long_conversation_gets_the_same_verdicts() {
    let rows = [
        ("ask(0);", "AC"),
        ("", "WA"),
        ("return 3;", "RE"),
        ("ask(0); return 3;", "RE"),
        (r#"puts("-1"); fflush(stdout); abort();"#, "WA"),
        (r#"puts("-1"); fflush(stdout); for (;;);"#, "WA"),
        ("for (;;);", "TLE"),
        ("getchar(); getchar();", "TLE"),
        ("usleep(300000); ask(0);", "AC"),
        ("fclose(stdout); getchar(); getchar();", "WA"),
        (
            r#"ask(0); for (int i = 0; i < 99999; i++) puts("unheard");"#,
            "AC",
        ),
        // The replies do not fit in a pipe.
        (
            r#"for (int i = 0; i < 99999; i++) puts("1"); ask(0);"#,
            "AC",
        ),
        (r#"printf("%2000000s", ""); ask(0);"#, "OLE"),
        (r#"fprintf(stderr, "%2000000s", ""); ask(0);"#, "AC"),
    ];
    for (ending, verdict) in rows {
        let result = long_problem(DOUBLER, ending).first_result();
        assert_eq!(result["verdict"], verdict, "{ending}: {result:#}");
    }
}

#[test]
fn a_long_conversation_shows_its_end_for_the_first_failure_and_its_start_for_later_ones() {
    let output = long_problem(DOUBLER, "ask(-1);")
        .write("problems/p/tests/2.in", "8")
        .judge("run -j1 -v")
        .exits(1);
    assert_in_order(
        &output.stdout,
        &["< 6000\n", "> -1\n", "> 1\n", "the rest was not recorded"],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn recording_a_failure_gives_no_second_try() {
    // Only a direct conversation is kept on one core, so this fails in that one alone.
    let ending = r#"
        unsigned long cores[16] = {0};
        syscall(SYS_sched_getaffinity, 0, sizeof cores, cores);
        int count = 0;
        for (int i = 0; i < 16; i++) count += __builtin_popcountl(cores[i]);
        ask(count == 1 ? -1 : 0);"#;
    let workspace = long_problem(DOUBLER, "");
    let start = format!("#include <sys/syscall.h>\n{ASK}");
    let solution = c_program(&start, &format!("{LONG_START}{ending}"));
    let result = workspace
        .write("problems/p/solution.c", solution)
        .first_result();
    assert_eq!(result["verdict"], "WA");
}
