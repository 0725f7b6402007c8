//! A case's file that has been drafted, and not yet published.

use super::case_paths::{CaseFile, CasePaths};
use crate::compare;
use crate::files::{self, Draft};
use crate::model::{Case, Comparison, Data, DataKind, FileChange, Layout, NamedFile};
use crate::workflow::programs::WritableProblem;
use anyhow::Result;

/// A file that is ready to be put in its place.
pub struct PendingFile<'a> {
    pub writable: WritableProblem<'a>,
    pub case: CasePaths,
    pub file: CaseFile,
    /// True if the file will be read as a pattern.
    pub is_pattern: bool,
    pub content_hash: blake3::Hash,
    pub change: FileChange,
    pub draft: Draft,
}

impl<'a> PendingFile<'a> {
    /// Those of the case's expected files that are not yet as they should be.
    pub fn answers(
        writable: WritableProblem<'a>,
        paths: &CasePaths,
        case: &Case,
    ) -> Result<Vec<Self>> {
        let expected = &case.expected;
        let mut pending = Vec::new();
        if let Some(data) = &expected.stdout {
            pending.extend(Self::new(
                writable,
                paths,
                CaseFile::Expected,
                data,
                expected.comparison,
            )?);
        }
        for NamedFile { name, data } in &expected.files {
            let file = CaseFile::Outfile(name.clone());
            pending.extend(Self::new(writable, paths, file, data, expected.comparison)?);
        }
        Ok(pending)
    }

    /// `None` if the file already has this content.
    pub fn exactly(
        writable: WritableProblem<'a>,
        paths: &CasePaths,
        file: CaseFile,
        data: &Data,
    ) -> Result<Option<Self>> {
        Self::new(writable, paths, file, data, Comparison::EXACT)
    }

    /// `None` if the file already has this content, or is a pattern that the content matches.
    fn new(
        writable: WritableProblem<'a>,
        case: &CasePaths,
        file: CaseFile,
        data: &Data,
        comparison: Comparison,
    ) -> Result<Option<Self>> {
        let path = case.path(&file);
        let mut diff = None;
        if path.symlink_metadata().is_ok() {
            let mut kind = writable.data_kind();
            if matches!(file, CaseFile::Outfile(_)) {
                let start = files::read_data_start(data, files::SEARCHED_BYTES as usize)?;
                kind = files::kind_of_content(&start.bytes, kind);
            }
            let old = kind.file(&path);
            let is_pattern = comparison.layout == Layout::Pattern && kind != DataKind::NotText;
            if is_pattern && compare::matches(&comparison, &old, data)? {
                return Ok(None);
            }
            diff = compare::difference(&Comparison::EXACT, &old, data)?;
            if diff.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(Self {
            writable,
            case: case.clone(),
            file,
            is_pattern: comparison.layout == Layout::Pattern,
            content_hash: files::hash_data(data)?,
            draft: Draft::new(&path, |draft| files::copy_data(data, draft))?,
            change: FileChange { path, diff },
        }))
    }

    pub fn replaces_a_file(&self) -> bool {
        self.change.diff.is_some()
    }
}
