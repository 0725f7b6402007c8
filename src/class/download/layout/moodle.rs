//! Moodle's "Download all submissions" has a folder for each student and kind of submission, as
//! `mod/assign/classes/downloader.php` in Moodle's source names it:
//!
//! ```text
//! Ann Lee_1042_assignsubmission_file/sum.c       with one more `_` before Moodle 4.1
//! Ann Lee_1042_assignsubmission_onlinetext/onlinetext.html
//! Ann Lee_1042_assignsubmission_file_sum.c       without "Download submissions in folders"
//! ```
//!
//! The number is the participant's id in this one assignment, which its grading worksheet has too.

use super::Reading;
use crate::class::download::{HandIn, Upload};
use crate::files;
use indexmap::IndexMap;
use regex::Regex;
use std::path::PathBuf;
use std::sync::LazyLock;

static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?s)^(?<name>.+?)_(?<id>[0-9]+)_assignsubmission_[a-z]+_?(?<file>.*)$";
    Regex::new(pattern).expect("the pattern is fixed, and valid")
});

pub fn read(entries: &[PathBuf]) -> Reading {
    let mut reading = Reading::default();
    let mut by_person = IndexMap::<String, HandIn>::new();
    for path in entries {
        let entry = files::file_name(path);
        let Some(parts) = ENTRY.captures(&entry) else {
            reading.others.push(path.clone());
            continue;
        };
        let person = format!("{}_{}", &parts["name"], &parts["id"]);
        let hand_in = by_person.entry(person.clone()).or_insert_with(|| HandIn {
            name: parts["name"].into(),
            id: Some(parts["id"].into()),
            may_be_of_group: true,
            // This is how "Upload multiple feedback files in a zip" finds the student.
            feedback_name: Some(format!("{person}_assignsubmission_file_/feedback.html")),
            ..HandIn::default()
        });
        hand_in.uploads.push(Upload::new(&parts["file"], path));
    }
    reading.hand_ins = by_person.into_values().collect();
    reading
}
