//! Workspaces that the tests of several commands start from.

use super::programs::{c_main, sum_program};
use super::workspace::Workspace;

/// One problem, to add two numbers. The sample is worth 40 points, and the secret case 60.
pub fn course() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("problems/p/solution.c", sum_program())
        .write_case("sample/1", "1 2", "3")
        .write_case("secret/1", "4040 9191", "13231")
        .write_settings("groups.sample.points = 40\ngroups.secret.points = 60");
    workspace
}

/// One problem, to add two numbers A and B. Its validator requires that A is below 100, and its
/// generator prints its two arguments.
pub fn problem_with_validator() -> Workspace {
    // Both 0 and 42 mean that an input is valid, and the tests should meet both.
    let validator = r#"
        long a, b;
        if (scanf("%ld %ld", &a, &b) == 2 && a < 100) return a % 2 ? 0 : 42;
        fputs("A is too large\n", stderr);
        return 1;
    "#;
    let generator = r#"printf("%s %s\n", argv[1], argv[2]);"#;
    let workspace = Workspace::with_problem(&sum_program(), "1 2", "3");
    workspace
        .write("problems/p/validator.c", c_main(validator))
        .write("problems/p/generator.c", c_main(generator));
    workspace
}
