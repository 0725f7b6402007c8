//! Unusual but fair ways to write output and to end it, and unfair ways around its limit.

use crate::support::*;

#[test]
fn a_program_that_makes_its_output_non_blocking_loses_none_of_it() {
    let write_once = "
        static char text[3000000];
        memset(text, 'x', sizeof text);
        write(2, text, sizeof text) == sizeof text && write(1, text, sizeof text);
    ";
    for request in [
        "ioctl(stream, FIONBIO, &argc)",
        "fcntl(stream, F_SETFL, fcntl(stream, F_GETFL) | O_NONBLOCK)",
    ] {
        let body = format!(
            "for (int stream = 1; stream <= 2; stream++) if ({request}) return 1; {write_once}"
        );
        let solution = c_program("#include <sys/ioctl.h>", &body);
        let workspace = Workspace::with_problem(&solution, "", "x".repeat(3_000_000));
        workspace.judge("run").exits(0);
        workspace.judge("run --no-sandbox").exits(0);
        workspace
            .write_settings("output_limit = 1")
            .assert_verdict("OLE");
    }
}

#[test]
#[ignore = "needs Node"]
fn node_may_exit_straight_after_printing_much() {
    let solution = "console.log('x'.repeat(1e6)); process.exit(0);";
    Workspace::new()
        .write("problems/p/solution.js", solution)
        .write_case("1", "", "x".repeat(1_000_000))
        .assert_verdict("AC");
}

/// The verdicts of twenty conversations between programs with these bodies for `main`.
fn verdicts_of_conversations(interactor: &str, solution: &str) -> String {
    let workspace = Workspace::new();
    workspace
        .write("problems/p/solution.c", c_main(solution))
        .write("problems/p/interactor.c", c_main(interactor));
    for number in 1..=20 {
        workspace.write(format!("problems/p/tests/{number}.in"), "");
    }
    let report = workspace.report("run -j 4");
    join_field(&report["results"][0]["cases"], "verdict")
}

const ADD_ALL: &str = r#"int sum = 0; for (int term; scanf("%d", &term) == 1;) sum += term;"#;

#[test]
fn a_solution_sees_that_the_interactor_closed_its_output() {
    let interactor = r#"
        int sum = 0;
        puts("1 2 3");
        fclose(stdout);
        scanf("%d", &sum);
        return sum != 6;
    "#;
    for (ending, verdict) in [
        (r#"printf("%d\n", sum);"#, "AC"),
        (r#"puts("7"); fflush(stdout); abort();"#, "WA"),
        ("abort();", "RE"),
    ] {
        let verdicts = verdicts_of_conversations(interactor, &format!("{ADD_ALL} {ending}"));
        assert_eq!(verdicts, [verdict; 20].join(" "), "{ending}");
    }
}

#[test]
fn an_interactor_sees_that_the_solution_closed_its_output() {
    let interactor = format!(r#"{ADD_ALL} puts("!"); return sum != 6;"#);
    for (solution, verdict) in [
        (r#"puts("1 5"); fclose(stdout); getchar();"#, "AC"),
        (r#"puts("1"); fclose(stdout); getchar(); abort();"#, "WA"),
        (
            r#"puts("1"); fclose(stdout); usleep(60000); abort();"#,
            "RE",
        ),
    ] {
        let verdicts = verdicts_of_conversations(&interactor, solution);
        assert_eq!(verdicts, [verdict; 20].join(" "), "{solution}");
    }
}

#[test]
fn unlinked_files_count_towards_the_output_limit() {
    let body = r#"
        static char block[400000];
        int files = getchar() - '0';
        for (int i = 0; i < files; i++) {
            int file = creat("file", 0600);
            unlink("file");
            dup(file);
            write(file, block, sizeof block);
        }
        usleep(files > 2 ? 3000000 : 50000);
        puts("ok");
    "#;
    let workspace = Workspace::with_problem(&c_main(body), "2", "ok");
    workspace
        .write_case("2", "3", "ok")
        .write_settings("output_limit = 1");
    let cases = &workspace.first_result()["cases"];
    assert_eq!(join_field(cases, "verdict"), "AC OLE");
}

#[test]
fn in_a_modern_package_files_and_output_share_one_limit() {
    let body = r#"
        int bytes;
        scanf("%d", &bytes);
        fprintf(fopen("file", "w"), "%*s", bytes, "");
        printf("%*s\n", bytes, "ok");
    "#;
    let settings = "\
        problem_format_version: 2025-09\nname: P\nallow_file_writing: true\n\
        limits: {time_limit: 5, output: 1}\n";
    let workspace = Workspace::new();
    workspace
        .write("p/problem.yaml", settings)
        .write("p/submissions/accepted/a.c", c_main(body));
    for (case, bytes) in [("1", "400000\n"), ("2", "734000\n")] {
        workspace
            .write(format!("p/data/secret/{case}.in"), bytes)
            .write(format!("p/data/secret/{case}.ans"), "ok\n");
    }
    let cases = &workspace.report("run p")["results"][0]["cases"];
    assert_eq!(join_field(cases, "verdict"), "AC OLE");
}
