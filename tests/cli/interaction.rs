use crate::support::*;

/// Answers each number with its double, and accepts at 0 and rejects at a negative one.
const DOUBLER: &str = r#"int n; while (scanf("%d", &n) == 1) { if (n <= 0) return n ? REJECT : ACCEPT; printf("%d\n", 2 * n); fflush(stdout); } return REJECT;"#;
const ASK: &str = r#"static int ask(int n) { printf("%d\n", n); fflush(stdout); if (n && scanf("%d", &n) != 1) abort(); return n; }"#;

fn talking(protocol: &str, interactor: &str, solution: &str) -> Space {
    let codes = if protocol == "icpc" {
        "enum { ACCEPT = 42, REJECT = 43 };"
    } else {
        "enum { ACCEPT, REJECT };"
    };
    let space = Space::new();
    space
        .write("problems/p/solution.c", c_with(ASK, solution))
        .write("problems/p/interactor.c", c_with(codes, interactor));
    space.write("problems/p/tests/1.in", "7").settings(&format!(
        "protocol = '{protocol}'\ntime_limit = 0.3\nhelper_time_limit = 1"
    ));
    space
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
            let result = talking(protocol, DOUBLER, solution)
                .env("JUDGE_PLATFORM", platform)
                .result();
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
    // The first crashes on the end of its input, and the second before the interactor has even read.
    for (interactor, solution) in [
        (DOUBLER, "ask(-1);"),
        (&slow, r#"puts("-1"); fflush(stdout); abort();"#),
    ] {
        let space = talking("icpc", interactor, solution);
        for number in 2..=100 {
            space.write(format!("problems/p/tests/{number}.in"), "");
        }
        assert_eq!(
            each(&space.report("run -j 4")["results"][0]["cases"], "verdict"),
            ["WA"; 100].join(" ")
        );
    }
}

#[test]
fn a_standstill_is_the_solutions_fault() {
    talking("testlib", DOUBLER, r#"int n; puts("1"); scanf("%d", &n);"#)
        .judge("run")
        .exits(1)
        .stdout_has(" TLE ")
        .stdout_has("flush");
    let flood = |count| format!(r#"for (int i = 0; i < {count}; i++) puts("1000000");"#);
    talking("testlib", DOUBLER, &flood(100_000))
        .settings("")
        .judge("run")
        .exits(1)
        .stdout_has(" WA ");
    talking("testlib", DOUBLER, &flood(5_000_000))
        .settings("")
        .judge("run")
        .exits(1)
        .stdout_has(" TLE ")
        .stdout_has("did not read the replies");
}

#[test]
fn a_faulty_interactor_is_a_judge_error() {
    for fault in [
        "abort();",
        "for (;;);",
        "sleep(100);",
        "return 0;",
        "while (getchar() != EOF); pause();",
    ] {
        talking(
            "icpc",
            fault,
            if fault.contains("getchar") {
                ""
            } else {
                "ask(1); ask(0);"
            },
        )
        .assert_verdict("JE");
    }
}

#[test]
fn waiting_for_the_other_side_is_not_idleness() {
    let thinker = format!("while (clock() < 2 * CLOCKS_PER_SEC); {DOUBLER}");
    talking("testlib", &thinker, "ask(1); ask(0);")
        .settings("time_limit = 0.1")
        .assert_verdict("AC");
    talking(
        "testlib",
        DOUBLER,
        "for (int i = 0; i < 20000; i++) if (ask(4) != 8) return 1; ask(0);",
    )
    .settings("")
    .assert_verdict("AC");
}

#[test]
fn a_failure_shows_the_end_of_the_conversation() {
    let ran = talking(
        "testlib",
        DOUBLER,
        "for (int i = 1; i <= 50; i++) ask(i); ask(-1);",
    )
    .judge("run")
    .exits(1);
    ran.stdout_has("│ > 50\n    │ < 100\n    │ > -1\n")
        .output_lacks("> 40");
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_wrote() {
    let relay = r#"int n, m; fscanf(fopen(argv[1], "r"), "%d", &n); scanf("%d", &m); fprintf(fopen(argv[2], "w"), "%d", n * m);"#;
    let check = c(
        r#"int a, b; fscanf(fopen(argv[2], "r"), "%d", &a); fscanf(fopen(argv[3], "r"), "%d", &b); return a != b;"#,
    );
    let space = talking("testlib", relay, r#"puts("6");"#);
    space
        .write("problems/p/checker.c", check)
        .case("1", "7", "42")
        .case("2", "8", "42");
    assert_eq!(each(&space.result()["cases"], "verdict"), "AC WA");
}
