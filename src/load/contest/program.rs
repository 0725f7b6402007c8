//! One program in a folder that has no reference, and which of the files there it takes.

use crate::files;
use crate::load::pairing::{ends_a_name, role_of_word};
use crate::model::LoadNote;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct OwnProgram {
    pub path: PathBuf,
    /// What cases are named after, such as `a` for `a.cpp`.
    pub name: String,
    pub home: PathBuf,
    /// What lies directly in the home, without the programs and without the cases of the others.
    pub children_of_home: Vec<PathBuf>,
    /// True if it is one of several problems in its home.
    pub is_among_others: bool,
    /// True if the user named only its home, and it is the obvious program there.
    pub is_selected_by_folder: bool,
    pub takes_only_named: bool,
    /// The files in which tools keep its cases.
    pub saved_cases: Vec<PathBuf>,
    pub(super) names: Arc<Names>,
    /// What looks like a case and is named after no program, if it does not take those.
    pub(super) unclaimed: Vec<PathBuf>,
}

/// The names of a home's programs, in lower case. `a.cpp` and `a.py` have one name.
#[derive(Debug, Default)]
pub(super) struct Names(HashSet<String>);

impl OwnProgram {
    /// Whether the file or folder at this path, from the home or from its tests folder, may hold
    /// one of this program's cases.
    pub fn takes(&self, path: &Path) -> bool {
        match self.names.owner_of_path(path) {
            Some(owner) => owner == self.name.to_lowercase(),
            None => !self.takes_only_named,
        }
    }

    /// Whether any part of this path, from the home, is named after another program.
    pub fn is_anothers(&self, path: &Path) -> bool {
        let mut owners = path
            .iter()
            .filter_map(|part| self.names.owner_of_name(&part.to_string_lossy()));
        owners
            .next()
            .is_some_and(|owner| owner != self.name.to_lowercase())
    }

    /// False for a folder's obvious program, whose cases need not be named after it.
    pub fn needs_own_cases(&self) -> bool {
        self.takes_only_named
            || !(self.is_selected_by_folder || is_main_name(&self.name, &self.home))
    }

    pub fn shares_cases(&self) -> bool {
        self.is_among_others && !self.takes_only_named
    }

    /// What the user should know about which cases it got.
    pub fn note(&self, case_count: usize) -> Option<LoadNote> {
        if !self.unclaimed.is_empty() {
            return Some(LoadNote::CasesOfNoProgram(self.unclaimed.clone()));
        }
        let takes_shared_cases = self.shares_cases() && case_count > 0;
        takes_shared_cases.then(|| LoadNote::NoCaseNamedAfter(self.name.clone()))
    }
}

impl Names {
    pub fn of(programs: &[PathBuf]) -> Self {
        Self(
            programs
                .iter()
                .map(|path| name_of(path).to_lowercase())
                .collect(),
        )
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The program that a file or folder is named after. `c1.in` is named after `c1` if there is
    /// such a program, and otherwise after `c`.
    pub fn owner_of_name(&self, name: &str) -> Option<String> {
        let mut name = name.to_lowercase();
        let ends = name
            .char_indices()
            .map(|(start, _)| start)
            .chain([name.len()]);
        let length = ends.rev().find(|&end| {
            let (start, rest) = name.split_at(end);
            ends_a_name(start, rest) && self.0.contains(start)
        })?;
        name.truncate(length);
        Some(name)
    }

    /// The first part of the path decides, or the second after a folder such as `in/`.
    fn owner_of_path(&self, path: &Path) -> Option<String> {
        let mut parts = path.iter().map(|part| part.to_string_lossy());
        let first = parts.next()?;
        self.owner_of_name(&first).or_else(|| {
            role_of_word(&first)?;
            self.owner_of_name(&parts.next()?)
        })
    }
}

/// The file's name without its extension. Cargo calls `src/bin/a/main.rs` by its folder.
pub(super) fn name_of(program: &Path) -> String {
    let folder = program.parent().unwrap_or(program);
    let is_in_target_folder =
        program.ends_with("main.rs") && folder.parent().is_some_and(|dir| dir.ends_with("src/bin"));
    if is_in_target_folder {
        return files::file_name(folder);
    }
    program
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

pub(super) fn is_main_name(name: &str, home: &Path) -> bool {
    name.eq_ignore_ascii_case("main") || name.eq_ignore_ascii_case(&files::file_name(home))
}
