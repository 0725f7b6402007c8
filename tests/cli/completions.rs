//! `judge completions`.

use crate::support::*;

#[test]
fn completions_name_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish"] {
        Workspace::new()
            .judge(&format!("completions {shell}"))
            .exits(0)
            .stdout_has("mutate")
            .stdout_has("min-score");
    }
}
