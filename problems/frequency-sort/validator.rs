//! Checks a Frequency Sort input on stdin.
//! Exits 0 if it is valid; otherwise names the line and the reason, and exits 1.

use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::process::ExitCode;

fn validate(lines: &mut Lines) -> Result<(), String> {
    for _ in 0..number("T", lines.line()?, 6..=19)? {
        let line = lines.line()?;
        if let Some(c) = line.chars().find(|c| !c.is_ascii_alphanumeric()) {
            return Err(format!("{c:?} is not an English letter or a digit"));
        }
        if !(2..=399).contains(&line.len()) {
            return Err(format!(
                "a string must have 2 to 399 characters, not {}",
                line.len()
            ));
        }
    }
    lines.end()
}

/// Parses plain decimal digits: no sign, no leading zero, no white space.
fn number(what: &str, text: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
    match text.parse::<u32>() {
        Ok(value) if range.contains(&value) && value.to_string() == text => Ok(value),
        _ => Err(format!(
            "{what} must be a plain number from {} to {}, not {:?}",
            range.start(),
            range.end(),
            text.chars().take(20).collect::<String>()
        )),
    }
}

/// The unread input, and the number of the line last asked for.
struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    fn line(&mut self) -> Result<&'a str, String> {
        self.number += 1;
        if self.rest.is_empty() {
            return Err("the input ends too early".into());
        }
        let (line, rest) = self.rest.split_once('\n').ok_or("no final newline")?;
        self.rest = rest;
        Ok(line)
    }

    fn end(&mut self) -> Result<(), String> {
        self.number += 1;
        if !self.rest.is_empty() {
            return Err("text after the end of the input".into());
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).expect("readable input");
    let text = String::from_utf8_lossy(&bytes);
    let mut lines = Lines {
        rest: &text,
        number: 0,
    };
    match validate(&mut lines) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("line {}: {reason}", lines.number);
            ExitCode::FAILURE
        }
    }
}
