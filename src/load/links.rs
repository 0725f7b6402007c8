//! What symbolic links among a problem's cases imply.

use crate::model::{Case, Data};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

/// Marks each case whose run would repeat an earlier one's, and returns the places that the
/// cases really lie in, where those are outside `dir`.
pub fn resolve(dir: &Path, cases: &mut [Case]) -> Vec<PathBuf> {
    let mut real_dirs = HashMap::<PathBuf, PathBuf>::new();
    let mut real = |path: &Path| match (path.parent(), path.file_name()) {
        // Resolving each folder once saves several system calls a file.
        (Some(parent), Some(name)) if !path.is_symlink() => real_dirs
            .entry(parent.to_owned())
            .or_insert_with(|| parent.canonicalize().unwrap_or_default())
            .join(name),
        _ => path.canonicalize().unwrap_or_else(|_| path.to_owned()),
    };
    let home = dir.canonicalize().unwrap_or_default();
    let mut outside = BTreeSet::new();
    let mut seen = HashMap::<_, Vec<usize>>::new();
    for index in 0..cases.len() {
        let case = &cases[index];
        let files = [
            case.input.path(),
            case.expected.as_ref().and_then(Data::path),
            case.extras.files.as_deref(),
        ]
        .map(|path| path.map(&mut real));
        outside.extend(
            files
                .iter()
                .flatten()
                .filter(|path| !path.starts_with(&home))
                .cloned(),
        );
        let earlier = seen.entry(files).or_default();
        match earlier
            .iter()
            .find(|&&other| runs_alike(&cases[other], case))
        {
            Some(&other) => cases[index].same_as = Some(other),
            None => earlier.push(index),
        }
    }
    outside.into_iter().collect()
}

fn runs_alike(a: &Case, b: &Case) -> bool {
    let (x, y) = (&a.extras, &b.extras);
    a.comparison == b.comparison
        && (&x.args, &x.checker_args, &x.checker_name)
            == (&y.args, &y.checker_args, &y.checker_name)
}
