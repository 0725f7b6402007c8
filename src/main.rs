//! The `judge` binary. It is also its own launcher, the small process that starts other programs.

use std::process::ExitCode;

fn main() -> ExitCode {
    match judge::serve_if_launcher() {
        Some(launcher_exit_code) => launcher_exit_code,
        None => judge::main(),
    }
}
