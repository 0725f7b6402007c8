//! A case's file that has been drafted, and not yet published.

use super::case_paths::{CaseFile, CasePaths};
use crate::compare;
use crate::files::{self, Draft};
use crate::model::{Comparison, Data, FileChange, Layout};
use crate::workflow::programs::WritableProblem;
use anyhow::Result;

/// A file that is ready to be put in its place.
pub struct PendingFile<'a> {
    pub writable: WritableProblem<'a>,
    pub case: CasePaths,
    pub file: CaseFile,
    pub content_hash: blake3::Hash,
    pub change: FileChange,
    pub draft: Draft,
}

impl<'a> PendingFile<'a> {
    /// `None` if the file already has this content.
    pub fn new(
        writable: WritableProblem<'a>,
        case: &CasePaths,
        file: CaseFile,
        data: &Data,
    ) -> Result<Option<Self>> {
        let path = case.path(file).to_owned();
        let content = files::read_data(data)?;
        let mut diff = None;
        if path.symlink_metadata().is_ok() {
            let old = files::read_data(&writable.data_kind().file(&path))?;
            let exact = Comparison {
                layout: Layout::Exact,
                ..Comparison::default()
            };
            let Some(mismatch) = compare::first_mismatch(&exact, &old, &content) else {
                return Ok(None);
            };
            diff = Some(compare::diff(&exact, &old, &content, mismatch));
        }
        Ok(Some(Self {
            writable,
            case: case.clone(),
            file,
            content_hash: blake3::hash(&content),
            draft: Draft::of(&path, &content)?,
            change: FileChange { path, diff },
        }))
    }

    pub fn replaces_a_file(&self) -> bool {
        self.change.diff.is_some()
    }
}
