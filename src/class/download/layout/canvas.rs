//! Canvas's "Download Submissions" has one file for each upload, as `lib/content_zipper.rb` in
//! Canvas's source names it:
//!
//! ```text
//! leeann_1042_88317_sum.c         the name, the user's id, the file's id, and the file's name
//! leeann_LATE_1042_88317_sum.c
//! leeann_1042_text.html           typed text, or else a link
//! anon_x7Kq2_88317_sum.c          under anonymous grading
//! ```

use super::Reading;
use crate::class::download::{HandIn, Upload};
use crate::files;
use indexmap::IndexMap;
use regex::{Captures, Regex};
use std::path::PathBuf;
use std::sync::LazyLock;

static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?xs) ^
        (?<person>
            (?<anonymous_late>LATE_)? anon_ (?<anonymous_id>[0-9A-Za-z]{5})
          | (?<name>\w*?) (?<late>_LATE|_late)? _ (?<id>[0-9]+)
        ) _
        (?: (?<file_id>[0-9]+) _ (?<file>.+) | (?<typed>text|link) \.html ) $";
    Regex::new(pattern).expect("the pattern is fixed, and valid")
});

pub fn read(entries: &[PathBuf]) -> Reading {
    let mut reading = Reading::default();
    let mut by_id = IndexMap::<String, HandIn>::new();
    // The entries are in natural order, so of two files with one name the later upload comes last.
    for path in entries {
        let entry = files::file_name(path);
        let Some(parts) = ENTRY.captures(&entry) else {
            reading.others.push(path.clone());
            continue;
        };
        let person = person(&parts);
        let hand_in = by_id
            .entry(person.id.clone().unwrap_or_default())
            .or_insert_with(|| person.clone());
        if hand_in.name != person.name {
            // The number is no user's id, as in `ann_2027_01_sum.c` and `bo_2027_01_sum.c`.
            return Reading::default();
        }
        hand_in.late = hand_in.late.max(person.late);
        match parts.name("file") {
            Some(file) => {
                hand_in.uploads.push(Upload::new(file.as_str(), path));
                // "Re-Upload Submissions" finds the student by the two ids.
                let start = format!("{}_{}", &parts["person"], &parts["file_id"]);
                hand_in.feedback_name = Some(format!("{start}_feedback.html"));
            }
            None => {
                let name = format!("{}.html", &parts["typed"]);
                hand_in.uploads.push(Upload::new(&name, path));
            }
        }
    }
    reading.hand_ins = by_id.into_values().collect();
    reading
}

fn person(parts: &Captures<'_>) -> HandIn {
    let (name, id) = match parts.name("anonymous_id") {
        Some(id) => (format!("anon_{}", id.as_str()), id.as_str()),
        None if parts["name"].is_empty() => (parts["id"].to_owned(), &parts["id"]),
        None => (parts["name"].to_owned(), &parts["id"]),
    };
    HandIn {
        name,
        id: Some(id.into()),
        late: Some(
            parts
                .name("late")
                .or(parts.name("anonymous_late"))
                .is_some(),
        ),
        ..HandIn::default()
    }
}
