//! Notices saves. Folders are watched, never files: an editor that saves by renaming replaces
//! the file that a watch would be on.

use crate::build::Languages;
use crate::engine::lock;
use crate::files;
use crate::load::is_problem_file;
use anyhow::{Context, Result};
use notify::event::{EventKind, ModifyKind};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// One save is often several events.
const SETTLE: Duration = Duration::from_millis(80);
const GLANCE: Duration = Duration::from_millis(20);

#[derive(Default)]
struct Seen {
    paths: BTreeSet<PathBuf>,
    latest: Option<Instant>,
    languages: Option<Arc<Languages>>,
}

pub struct Saves {
    watcher: RecommendedWatcher,
    trees: Vec<PathBuf>,
    seen: Arc<Mutex<Seen>>,
}

impl Saves {
    /// Changes at or below the `ignored` paths, which `judge` itself writes, are no saves.
    pub fn new(ignored: Vec<PathBuf>) -> Result<Self> {
        let seen = Arc::new(Mutex::new(Seen::default()));
        let shared = seen.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // Judging reads these files, and must not set itself off.
            let Some(event) = event
                .ok()
                .filter(|event| !matches!(event.kind, EventKind::Access(_)))
            else {
                return;
            };
            let may_be_folder = matches!(
                event.kind,
                EventKind::Remove(notify::event::RemoveKind::Folder)
                    | EventKind::Create(notify::event::CreateKind::Folder)
                    | EventKind::Modify(ModifyKind::Name(_))
            );
            let mut seen = lock(&shared);
            for path in event.paths {
                let matters = (may_be_folder && path.extension().is_none() && !path.is_file())
                    || seen
                        .languages
                        .as_ref()
                        .is_some_and(|languages| is_problem_file(&path, languages));
                if matters
                    && !path.file_name().is_some_and(files::is_clutter)
                    && !ignored.iter().any(|own| path.starts_with(own))
                {
                    seen.latest = Some(Instant::now());
                    seen.paths.insert(path);
                }
            }
        });
        Ok(Self {
            watcher: watcher.context("cannot watch for changes")?,
            trees: Vec::new(),
            seen,
        })
    }

    pub fn know(&self, languages: &Arc<Languages>) {
        lock(&self.seen).languages = Some(languages.clone());
    }

    /// A folder with all below it, or the folder of a file.
    pub fn watch(&mut self, path: &Path) -> Result<()> {
        let (dir, mode) = if path.is_dir() {
            (path, RecursiveMode::Recursive)
        } else {
            (path.parent().unwrap_or(path), RecursiveMode::NonRecursive)
        };
        if dir.is_dir() && !self.trees.iter().any(|tree| dir.starts_with(tree)) {
            self.watcher
                .watch(dir, mode)
                .with_context(|| format!("cannot watch {}", files::shown(dir)))?;
            self.trees
                .extend((mode == RecursiveMode::Recursive).then(|| dir.to_owned()));
        }
        Ok(())
    }

    /// Tells whether anything has been saved since the last `wait`.
    pub fn probe(&self) -> impl Fn() -> bool + Send + Sync + use<> {
        let seen = self.seen.clone();
        move || lock(&seen).latest.is_some()
    }

    /// The paths saved, once there are some and they have settled; `None` if `cancelled` first.
    pub fn wait(&mut self, cancelled: impl Fn() -> bool) -> Option<BTreeSet<PathBuf>> {
        while !cancelled() {
            let mut seen = lock(&self.seen);
            if seen
                .latest
                .take_if(|latest| latest.elapsed() > SETTLE)
                .is_some()
            {
                // A tree that was replaced whole has lost its watch.
                self.trees.retain(|tree| !seen.paths.contains(tree));
                return Some(std::mem::take(&mut seen.paths));
            }
            drop(seen);
            std::thread::sleep(GLANCE);
        }
        None
    }
}
