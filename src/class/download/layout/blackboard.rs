//! Blackboard's "Assignment File Download" has a *receipt* for each attempt, and a file for each
//! upload:
//!
//! ```text
//! Lab 1_alee_attempt_2027-01-31-23-59-00.txt     it starts with "Name: Ann Lee (alee)"
//! Lab 1_alee_attempt_2027-01-31-23-59-00_sum.c
//! ```
//!
//! The word `attempt` is translated on a site in another language. A file whose name Blackboard
//! will not store gets a made-up one, and only the receipt says whose it is.

use super::Reading;
use crate::class::download::{HandIn, Upload};
use crate::files;
use crate::model::Review;
use indexmap::IndexMap;
use regex::Regex;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?xs) ^
        (?<assignment_and_user>.+?_.+?) _ (?<attempt>[^_]+) _
        (?<time>[0-9]{4} (?:-[0-9]{2}){5}) (?: \.txt | _ (?<file>.+) ) $";
    Regex::new(pattern).expect("the pattern is fixed, and valid")
});

#[derive(Default)]
struct Attempt {
    receipt: Option<PathBuf>,
    uploads: Vec<Upload>,
}

/// By their times, which sort as text.
type Attempts = BTreeMap<String, Attempt>;

pub fn read(entries: &[PathBuf]) -> Reading {
    let mut reading = Reading::default();
    let mut by_user = IndexMap::<String, Attempts>::new();
    let mut is_certain = false;
    for path in entries {
        let entry = files::file_name(path);
        let Some(parts) = ENTRY.captures(&entry) else {
            reading.others.push(path.clone());
            continue;
        };
        let attempts = by_user
            .entry(parts["assignment_and_user"].into())
            .or_default();
        let attempt = attempts.entry(parts["time"].into()).or_default();
        match parts.name("file") {
            Some(file) => attempt.uploads.push(Upload::new(file.as_str(), path)),
            None => attempt.receipt = Some(path.clone()),
        }
        is_certain |= attempt.receipt.is_some() || &parts["attempt"] == "attempt";
    }
    if is_certain {
        for (assignment_and_user, attempts) in by_user {
            let hand_in = hand_in(&assignment_and_user, attempts, &mut reading.others);
            reading.hand_ins.push(hand_in);
        }
    }
    reading
}

/// `others` are the entries with names of no known form. Those that a receipt lists are taken out.
fn hand_in(assignment_and_user: &str, attempts: Attempts, others: &mut Vec<PathBuf>) -> HandIn {
    let mut person = None;
    let mut latest_uploads = Vec::new();
    let mut is_latest_empty = false;
    for mut attempt in attempts.into_values() {
        let receipt = attempt
            .receipt
            .as_deref()
            .map(read_receipt)
            .unwrap_or_default();
        person = name_and_user(&receipt).or(person);
        for (original, stored) in listed_files(&receipt) {
            let is_stored = |path: &PathBuf| files::file_name(path) == stored;
            if let Some(position) = others.iter().position(is_stored) {
                attempt
                    .uploads
                    .push(Upload::new(&original, &others.remove(position)));
            }
        }
        is_latest_empty = attempt.uploads.is_empty();
        if !is_latest_empty {
            latest_uploads = attempt.uploads;
        }
    }
    // Both the assignment and the user may have `_` in their names, so the receipt is surer.
    let (name, user) = person.unwrap_or_else(|| {
        let user = assignment_and_user.rsplit('_').next().unwrap_or_default();
        (user.into(), user.into())
    });
    let is_earlier_attempt = is_latest_empty && !latest_uploads.is_empty();
    HandIn {
        name,
        id: Some(user),
        uploads: latest_uploads,
        review: Vec::from_iter(is_earlier_attempt.then_some(Review::EarlierAttempt)),
        ..HandIn::default()
    }
}

fn read_receipt(path: &Path) -> String {
    files::read_settings(path).unwrap_or_else(|error| {
        // The names of the files give the user too.
        tracing::debug!(?path, %error, "cannot read the receipt");
        String::new()
    })
}

/// What follows the label, which is translated.
fn value_of(line: &str) -> Option<&str> {
    Some(line.split_once([':', '：'])?.1.trim())
}

fn name_and_user(receipt: &str) -> Option<(String, String)> {
    let person = value_of(receipt.lines().next()?)?;
    let (name, user) = person.strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim().into(), user.into()))
}

/// Each file's original name, and its name in the download. They are the indented lines that end
/// the receipt. Those further up are the student's own text.
fn listed_files(receipt: &str) -> Vec<(String, &str)> {
    let lines_from_end = receipt.lines().rev().filter(|line| !line.trim().is_empty());
    let indented = lines_from_end.take_while(|line| line.starts_with('\t'));
    let values: Vec<_> = indented.filter_map(value_of).collect();
    let mut listed = Vec::new();
    for [stored, original] in values.as_chunks().0 {
        listed.push((files::file_name(Path::new(original)), *stored));
    }
    listed
}
