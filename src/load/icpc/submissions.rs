//! Finds a package's submissions, and gives each the rules that its results must meet.

use super::expectations::{self, Entry};
use super::package::Package;
use super::programs;
use super::rules::SCORE_SLACK;
use super::scoring::Scoring;
use super::version::Version;
use crate::files;
use crate::model::{Case, Expectation, Group, LoadNote, Rule, Source, Submission};
use anyhow::Result;
use std::ops::Bound;

/// The folders that the legacy version knows, in the order in which they are shown. Any others
/// that a modern package has are shown after them.
const LEGACY_FOLDERS: [&str; 5] = [
    "accepted",
    "partially_accepted",
    "wrong_answer",
    "time_limit_exceeded",
    "run_time_error",
];

pub fn find(
    package: &mut Package<'_>,
    cases: &[Case],
    scoring: &Scoring,
) -> Result<Vec<Submission>> {
    let dir = package.dir.join("submissions");
    let entries = expectations::read(&dir, package.metadata.version, cases, &scoring.tree)?;

    let mut submissions = Vec::new();
    for folder in package.children(&dir)? {
        if !folder.is_dir() {
            continue;
        }
        let label = files::file_name(&folder);
        if package.is_legacy() && !LEGACY_FOLDERS.contains(&label.as_str()) {
            package.notes.push(LoadNote::UnknownSubmissionFolder(label));
            continue;
        }
        let first_rule = if label == "partially_accepted" && scoring.version == Version::Legacy {
            partially_accepted_rule(package, &scoring.tree)
        } else {
            // To have no rule at all would mean that the folder's name is a mistake.
            Rule::default()
        };
        let expectation = Expectation {
            label,
            rules: vec![first_rule],
        };
        for path in programs::programs_in(package, &folder)? {
            let source = programs::source(package, &path);
            let name = files::name_within(&dir, &path);
            submissions.push(with_entries(source, expectation.clone(), &name, &entries));
        }
    }
    submissions.sort_by_key(|submission| {
        let label = &submission.expectation.label;
        let position = LEGACY_FOLDERS.iter().position(|name| name == label);
        position.unwrap_or(LEGACY_FOLDERS.len())
    });
    Ok(submissions)
}

/// Applies every entry whose pattern matches `name`, a path from `submissions/`.
fn with_entries(
    mut source: Source,
    mut expectation: Expectation,
    name: &str,
    entries: &[Entry],
) -> Submission {
    for entry in entries {
        if !entry.pattern.covers(name) {
            continue;
        }
        expectation.rules.extend_from_slice(&entry.rules);
        source.language = entry.language.clone().or(source.language);
        source.entry = entry.entry_point.clone().or(source.entry);
    }
    Submission {
        source,
        expectation,
    }
}

/// The submission must be accepted, with a score that falls short of the best.
fn partially_accepted_rule(package: &Package<'_>, tree: &Group) -> Rule {
    let mut lowest = Bound::Unbounded;
    let mut highest = Bound::Unbounded;
    if package.metadata.lower_score_is_better {
        if let Some(range) = tree.range {
            lowest = Bound::Excluded(range.low + SCORE_SLACK);
        }
    } else if let Some(max) = tree.max {
        highest = Bound::Excluded(max - SCORE_SLACK);
    }
    Rule {
        accepted_overall: true,
        score: Some((lowest, highest)),
        ..Rule::default()
    }
}
