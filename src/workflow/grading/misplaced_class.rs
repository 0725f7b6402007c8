//! Notices when `grade` was pointed one folder too high, so that a class looks like one student.

use crate::class::{Choice, Student};
use crate::files;
use crate::text::short_list;
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::path::Path;

/// One student may well have two files with a program each.
const MIN_FILES_OF_CLASS: usize = 3;
const MIN_FOLDERS_OF_CLASS: usize = 2;

/// `student` is the only one in `download`, and `choices` are theirs.
pub fn check_is_not_a_class(student: &Student, choices: &[Choice], download: &Path) -> Result<()> {
    let Some(entry) = student.unconfirmed_entry() else {
        return Ok(());
    };
    for choice in choices {
        let mut entries = BTreeSet::new();
        let mut folders = BTreeSet::new();
        for start in &choice.starts {
            let folder = start.split_once('/').map(|(folder, _)| folder);
            entries.insert(folder.unwrap_or(start).to_owned());
            folders.extend(folder);
        }
        if entries.len() >= MIN_FILES_OF_CLASS || folders.len() >= MIN_FOLDERS_OF_CLASS {
            bail!(
                "{} holds only {entry}, which looks like a class and not one student: {} each have \
                 a program. If it is the class, grade {}; if it is one student, list them in a \
                 --roster",
                files::shown(download),
                short_list(&Vec::from_iter(entries)),
                files::shown(&download.join(entry))
            );
        }
    }
    Ok(())
}
