//! What follows from symbolic links among a problem's cases.

use crate::files;
use crate::model::{Case, Data};
use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::convert::Infallible;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use tracing::debug;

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

/// Listing a folder costs less than asking about each of its files, once this many are wanted.
const FILES_WORTH_A_LISTING: usize = 100;

/// Resolves each folder only once, which saves several system calls for each file.
#[derive(Default)]
struct Resolver {
    folders: HashMap<OsString, Folder>,
}

struct Folder {
    real_path: PathBuf,
    files_resolved: usize,
    /// The names of the symbolic links in it, once it has been listed.
    links: Option<HashSet<OsString>>,
}

impl Resolver {
    fn resolve(&mut self, path: &Path) -> PathBuf {
        let (Some(parent), Some(name)) = (path.parent(), path.file_name()) else {
            return real_path(path);
        };
        let folder = self.folders.entry(parent.into()).or_insert_with(|| Folder {
            real_path: real_path(parent),
            files_resolved: 0,
            links: None,
        });
        folder.files_resolved += 1;
        if folder.files_resolved == FILES_WORTH_A_LISTING {
            match links_in(parent) {
                Ok(links) => folder.links = Some(links),
                Err(error) => debug!(?parent, %error, "asking about a folder's files one by one"),
            }
        }
        let is_link = match &folder.links {
            Some(links) => links.contains(name),
            None => path.is_symlink(),
        };
        match is_link {
            true => real_path(path),
            false => folder.real_path.join(name),
        }
    }
}

fn links_in(dir: &Path) -> io::Result<HashSet<OsString>> {
    let mut links = HashSet::new();
    for entry in std::fs::read_dir(dir)? {
        let entry = entry?;
        if entry.file_type()?.is_symlink() {
            links.insert(entry.file_name());
        }
    }
    Ok(links)
}

/// A link that leads nowhere stands for itself. Reading the case is what reports it.
fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
