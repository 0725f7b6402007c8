//! Checks a Score Management input on stdin.
//! Exits 0 if it is valid; otherwise names the line and the reason, and exits 1.

use std::collections::HashSet;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::process::ExitCode;

fn validate(lines: &mut Lines) -> Result<(), String> {
    let count = number("N", lines.line()?, 1..=1000)?;
    let mut names = HashSet::new();
    let mut shown = false;
    for index in 1..=count {
        let open = if index == 1 { "[" } else { "" };
        let close = if index == count { "]" } else { "," };
        let (name, score, hidden) = fields(lines.line()?, open, close).ok_or_else(|| {
            format!(r#"expected {open}{{"name":"NAME","score":SCORE,"isHidden":FLAG}}{close}"#)
        })?;
        if !(1..=10).contains(&name.len()) || !name.bytes().all(|b| b.is_ascii_lowercase()) {
            return Err("a name must be 1 to 10 lowercase letters".into());
        }
        if !names.insert(name) {
            return Err(format!("the name {name:?} is used twice"));
        }
        number("a score", score, 1..=1_000_000_000)?;
        shown |= number("isHidden", hidden, 0..=1)? == 0;
    }
    if !shown {
        return Err("every participant is hidden".into());
    }
    lines.end()
}

/// Splits a participant's line into its name, score and hidden flag.
fn fields<'a>(line: &'a str, open: &str, close: &str) -> Option<(&'a str, &'a str, &'a str)> {
    let object = line.strip_prefix(open)?.strip_suffix(close)?;
    let inner = object.strip_prefix(r#"{"name":""#)?.strip_suffix('}')?;
    let (name, rest) = inner.split_once(r#"","score":"#)?;
    let (score, hidden) = rest.split_once(r#","isHidden":"#)?;
    Some((name, score, hidden))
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
