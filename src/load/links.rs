//! What follows from symbolic links among a problem's cases.

use crate::files;
use crate::model::{Case, Data};
use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::convert::Infallible;
use std::path::{Path, PathBuf};

/// Sets `same_as` on each case that would only repeat the run of an earlier one.
///
/// Returns the files that really lie outside `problem_dir`, which the sandbox must hide as well.
pub fn resolve(problem_dir: &Path, cases: &mut [Case]) -> Vec<PathBuf> {
    let real_problem_dir = real_path(problem_dir);
    let mut resolver = Resolver::default();
    let mut outside = BTreeSet::new();
    let mut first_with_identity = HashMap::new();
    for (index, case) in cases.iter_mut().enumerate() {
        let Ok(identity) = case.identity(|data| {
            let path = match data {
                Data::File { path, .. } => path,
                // The key keeps these apart from a path with the same bytes.
                Data::Bytes(bytes) => return Ok(blake3::keyed_hash(&[0; 32], bytes)),
                Data::Temporary { .. } => unreachable!("no loader makes a temporary file"),
            };
            let real = resolver.resolve(path);
            if !real.starts_with(&real_problem_dir) {
                outside.insert(real.clone());
            }
            Ok::<_, Infallible>(blake3::hash(real.as_os_str().as_encoded_bytes()))
        });
        match first_with_identity.entry(files::hash_value(&identity)) {
            Entry::Occupied(first) => case.same_as = Some(*first.get()),
            Entry::Vacant(vacant) => drop(vacant.insert(index)),
        }
    }
    outside.into_iter().collect()
}

/// Resolves each folder only once, which saves several system calls for each file.
#[derive(Default)]
struct Resolver {
    real_dirs: HashMap<PathBuf, PathBuf>,
}

impl Resolver {
    fn resolve(&mut self, path: &Path) -> PathBuf {
        match (path.parent(), path.file_name()) {
            (Some(parent), Some(name)) if !path.is_symlink() => {
                let real_dir = self.real_dirs.entry(parent.to_owned());
                real_dir.or_insert_with(|| real_path(parent)).join(name)
            }
            _ => real_path(path),
        }
    }
}

/// A link that leads nowhere stands for itself. Reading the case is what reports it.
fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
