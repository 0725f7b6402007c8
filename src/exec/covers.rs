//! Works out what programs must still see in the folders that are hidden from them.
//!
//! The sandbox stops a program from opening a file, but not from asking how large it is, which can
//! tell YES from NO. So the workspace and the problems are *covered*: to a program they look empty.
//! A toolchain, the cache or `TMPDIR` may lie inside, though. The entry of a covered folder through
//! which such a path leads is *revealed*.

use super::command::{Access, Command, SHARED_MEMORY, View};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// Linux follows no more symbolic links than this in one path.
const MAX_LINKS: usize = 40;
const MAX_REMEMBERED: usize = 8;

pub type Revealed = BTreeSet<PathBuf>;

#[derive(Clone)]
pub struct Covers {
    folders: Arc<BTreeSet<PathBuf>>,
    /// One program usually runs on many cases, so its answer is kept. The newest comes first.
    remembered: Vec<(Access, Revealed)>,
}

impl Covers {
    /// The paths must be canonical.
    pub fn new(folders: &[PathBuf]) -> Self {
        // A mount on the root folder has no effect. The problems in it are still covered.
        let below_root = folders.iter().filter(|folder| folder.parent().is_some());
        Self {
            folders: Arc::new(below_root.cloned().collect()),
            remembered: Vec::new(),
        }
    }

    /// What must be revealed for this command to work. The paths that it may use stand for its
    /// toolchain and its build, so the same access means the same answer.
    pub fn revealed_for(&mut self, command: &Command) -> Revealed {
        let access = &command.access;
        if let Some((_, revealed)) = self.remembered.iter().find(|(known, _)| known == access) {
            return revealed.clone();
        }
        let mut revealed = Revealed::new();
        for path in access.read.iter().chain(&access.write).chain(&access.named) {
            self.reveal_way_to(path, &mut revealed);
        }
        for path in command.search_folders() {
            self.reveal_way_to(&path, &mut revealed);
        }
        self.remembered.truncate(MAX_REMEMBERED - 1);
        self.remembered
            .insert(0, (access.clone(), revealed.clone()));
        revealed
    }

    pub fn view(&self, revealed: &Revealed, working_folder: &Path) -> View {
        let mut revealed = revealed.clone();
        self.reveal_way_to(working_folder, &mut revealed);
        View {
            covered: BTreeSet::clone(&self.folders),
            revealed,
        }
    }

    fn reveal_way_to(&self, path: &Path, revealed: &mut Revealed) {
        // A relative path starts from a folder that the program may write in.
        if path.is_absolute() {
            let mut links_left = MAX_LINKS;
            self.follow(PathBuf::new(), path, &mut links_left, revealed);
        }
    }

    /// Walks along `path` from the folder `place`, as the kernel does, and returns where it ends.
    fn follow(
        &self,
        mut place: PathBuf,
        path: &Path,
        links_left: &mut usize,
        revealed: &mut Revealed,
    ) -> PathBuf {
        for component in path.components() {
            match component {
                Component::RootDir => place = PathBuf::from("/"),
                Component::ParentDir => drop(place.pop()),
                Component::CurDir | Component::Prefix(_) => {}
                Component::Normal(name) => {
                    let entry = place.join(name);
                    // A launcher may replace the folder of shared memory too.
                    if self.folders.contains(&place) || place == Path::new(SHARED_MEMORY) {
                        revealed.insert(entry.clone());
                    }
                    place = match fs::read_link(&entry) {
                        Ok(target) if *links_left > 0 => {
                            *links_left -= 1;
                            self.follow(place, &target, links_left, revealed)
                        }
                        // It is no link, or is one that the program could not follow either.
                        _ => entry,
                    };
                }
            }
        }
        place
    }
}
