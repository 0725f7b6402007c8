use std::process::ExitCode;

fn main() -> ExitCode {
    judge::serve_if_launcher().unwrap_or_else(judge::main)
}
