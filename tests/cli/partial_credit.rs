//! Checkers and interactors that give part of a case's points.

use crate::support::*;

/// Ends as testlib's `_pc` does. The input is the exit code, and then the message.
const ENDS_AS_TOLD: &str = r#"
    FILE *input = fopen(argv[1], "r");
    int code;
    fscanf(input, "%d ", &code);
    for (int byte; (byte = getc(input)) != EOF;) putc(byte, stderr);
    return code;
"#;

#[test]
fn testlibs_partially_correct_is_a_percentage() {
    let table = [
        ("0 partially correct (0) none", "WA"),
        ("0 debugging\npartially correct (0) none", "WA"),
        ("1 partially correct (1) little", "PC"),
        ("3 partially correct (3) little", "PC"),
        ("7 partially correct (7) little", "PC"),
        ("42 partially correct (42) some", "PC"),
        ("75 partially correct (25) under TESTSYS", "PC"),
        ("100 partially correct (100) all", "AC"),
        ("101 partially correct (101) too much", "JE"),
        ("0 partially correct (256) wraps around", "JE"),
        ("1 wrong answer found\npartially correct (1)", "WA"),
        ("1 partially correct (99)", "WA"),
    ];
    for decider in ["checker", "interactor"] {
        // The solution outlives an interactor, which must not have it stopped.
        let solution = c_main("while (getchar() != EOF);");
        let workspace = Workspace::with_problem(&solution, "50 partially correct (50) half", "");
        workspace.write(format!("problems/p/{decider}.c"), c_main(ENDS_AS_TOLD));
        assert_eq!(workspace.assert_verdict("PC")["score"], 50.0);

        for (index, (input, _)) in table.iter().enumerate() {
            workspace.write_case(&(index + 1).to_string(), input, "");
        }
        assert_eq!(
            join_field(&workspace.first_result()["cases"], "verdict"),
            table.map(|(_, verdict)| verdict).join(" "),
            "{decider}"
        );
    }
}

#[test]
fn an_award_of_nothing_is_not_blamed_on_other_cases() {
    let checker = r#"
        fputs("0", fopen("feedback/score_multiplier.txt", "w"));
        return 42;
    "#;
    let workspace = Workspace::new();
    workspace
        .write("problems/p/solution.c", echo_program())
        .write("problems/p/checker.c", c_main(checker))
        .write_case("main/1", "1", "1")
        .write_settings("protocol = 'icpc'\ngroups.main.points = 10")
        .judge("run")
        .exits(1)
        .stdout_has("the checker gave 0 of the points")
        .output_lacks("needs other cases");
}
