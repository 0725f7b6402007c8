//! Assertions on a command that has ended.
//!
//! A test gets at what a command printed only by stating its exit code, so that it cannot forget
//! to check the code.

use serde_json::Value;
use std::process::Output;

/// A command whose exit code has yet to be checked.
#[must_use = "check the exit code with `exits`"]
pub struct FinishedCommand {
    /// `None` if a signal killed it.
    code: Option<i32>,
    output: CommandOutput,
}

/// What a command printed.
pub struct CommandOutput {
    /// Shown when an assertion fails, since one line of a test may run many commands.
    pub command_line: String,
    pub stdout: String,
    pub stderr: String,
}

impl FinishedCommand {
    pub fn new(command_line: &str, output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("judge prints only UTF-8");
        Self {
            code: output.status.code(),
            output: CommandOutput {
                command_line: command_line.to_owned(),
                stdout: text(output.stdout),
                stderr: text(output.stderr),
            },
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> CommandOutput {
        assert_eq!(self.code, Some(code), "wrong exit code\n{}", self.output);
        self.output
    }

    /// Parses the JSON report on stdout, and checks that the exit code agrees with it.
    #[track_caller]
    pub fn into_report(self) -> Value {
        let report = self.output.json();
        self.exits(exit_code_for(&report));
        report
    }
}

fn exit_code_for(report: &Value) -> i32 {
    let has = |list: &str, field: &str, value: &str| {
        let mut items = report[list].as_array().into_iter().flatten();
        items.any(|item| item[field] == value)
    };
    if report["passed"].as_bool().unwrap() {
        0
    } else if has("results", "verdict", "JE") || has("findings", "severity", "error") {
        2
    } else {
        1
    }
}

impl CommandOutput {
    #[track_caller]
    pub fn stdout_has(self, text: &str) -> Self {
        let found = self.stdout.contains(text);
        assert!(found, "{text:?} is not on stdout\n{self}");
        self
    }

    #[track_caller]
    pub fn stderr_has(self, text: &str) -> Self {
        let found = self.stderr.contains(text);
        assert!(found, "{text:?} is not on stderr\n{self}");
        self
    }

    /// Asserts that the text is on neither stream.
    #[track_caller]
    pub fn output_lacks(self, text: &str) -> Self {
        let found = self.stdout.contains(text) || self.stderr.contains(text);
        assert!(!found, "{text:?} was printed\n{self}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        match serde_json::from_str(&self.stdout) {
            Ok(value) => value,
            Err(error) => panic!("stdout is not JSON: {error}\n{self}"),
        }
    }

    /// The rest of the first line of stdout that starts with `label`.
    #[track_caller]
    pub fn line_after(&self, label: &str) -> &str {
        match self
            .stdout
            .lines()
            .find_map(|line| line.strip_prefix(label))
        {
            Some(rest) => rest,
            None => panic!("no line of stdout starts with {label:?}\n{self}"),
        }
    }
}

impl std::fmt::Display for CommandOutput {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(formatter, "--- command\n{}", self.command_line)?;
        writeln!(formatter, "--- stdout\n{}", self.stdout)?;
        writeln!(formatter, "--- stderr\n{}", self.stderr)
    }
}
