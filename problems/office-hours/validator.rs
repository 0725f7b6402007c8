//! Checks an Office Hours input on stdin.
//! Exits 0 if it is valid; otherwise names the line and the reason, and exits 1.

use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::process::ExitCode;

const MAX_LINES: usize = 200_000;

fn validate(lines: &mut Lines) -> Result<(), String> {
    loop {
        let line = lines.line()?;
        if lines.number > MAX_LINES {
            return Err(format!("more than {MAX_LINES} lines"));
        }
        match line {
            "end" => return lines.end(),
            "next" => {}
            _ => student(line)?,
        }
    }
}

fn student(line: &str) -> Result<(), String> {
    let [name, age, grade] = line.split(' ').collect::<Vec<_>>()[..] else {
        return Err("expected `next`, `end`, or `NAME AGE GRADE` with single spaces".into());
    };
    if !(1..=99).contains(&name.len()) || !name.bytes().all(|b| b.is_ascii_graphic()) {
        return Err("a name must be 1 to 99 printable ASCII characters".into());
    }
    if name == "next" || name == "end" {
        return Err(format!("`{name}` cannot be a name"));
    }
    number("an age", age, 0..=249)?;
    number("a grade", grade, 0..=100)?;
    Ok(())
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
