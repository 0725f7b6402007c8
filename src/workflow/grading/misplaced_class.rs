//! Notices when `grade` was pointed one folder too high, so that a class looks like one student.

use crate::class::{Choice, ProblemNames, Student};
use crate::files;
use crate::text::short_list;
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::path::Path;

/// One student may well have two files with a program each.
const MIN_FILES_OF_CLASS: usize = 3;
const MIN_FOLDERS_OF_CLASS: usize = 2;

/// `choices` has a list for each student.
pub fn check_download_is_the_class(
    students: &[Student],
    choices: &[Vec<Choice>],
    problem_names: &ProblemNames,
    download: &Path,
) -> Result<()> {
    let mut with_programs: Vec<_> = students.iter().zip(choices).collect();
    with_programs.retain(|(_, choices)| choices.iter().any(|choice| choice.programs.is_ok()));

    let problem_folder = |student: &Student| {
        let entry = student.unconfirmed_entry().map(Path::new)?;
        problem_names
            .any_matches(entry)
            .then(|| download.join(entry))
    };
    let folders = with_programs.iter().map(|(one, _)| problem_folder(one));
    let has_several_programs = choices.iter().flatten().any(|one| one.starts.len() > 1);
    if let Some([first, ..]) = folders.collect::<Option<Vec<_>>>().as_deref()
        && has_several_programs
    {
        bail!(
            "{} has a folder for each problem, and not for each student; grade one at a time, as \
             in `judge grade {} --problem NAME`",
            files::shown(download),
            files::shown(first)
        );
    }
    match with_programs[..] {
        [(student, choices)] => check_is_not_a_class(student, choices, download),
        _ => Ok(()),
    }
}

/// `student` is the only one in `download` who has a program, and `choices` are theirs.
fn check_is_not_a_class(student: &Student, choices: &[Choice], download: &Path) -> Result<()> {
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
                "in {}, only {entry} has programs, and it looks like a class and not one student: {} each have \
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
