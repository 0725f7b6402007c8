//! Notices saves, through the operating system's file events.
//!
//! Only folders are watched. Many editors save by renaming a new file over the old one, which would
//! end a watch on the file itself.
//!
//! Saves come in bursts, as from `git checkout`. The first event of a burst cancels the round in
//! progress, and the next round waits until the events have stopped. `notify-debouncer-full` does
//! neither: it holds back each event for a fixed time, and then passes it on even in mid-burst.

use crate::build::Languages;
use crate::engine::lock;
use crate::files;
use crate::load::is_problem_file;
use anyhow::{Context, Result};
use notify::event::{CreateKind, EventKind, ModifyKind, RemoveKind};
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A burst has ended when there has been no save for this long.
const QUIET_TIME: Duration = Duration::from_millis(80);
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The saves of one burst.
#[derive(Default)]
pub struct Saves {
    pub paths: BTreeSet<PathBuf>,
    /// True if the operating system dropped events, so that anything may have changed.
    pub may_be_incomplete: bool,
}

impl Saves {
    /// Whether something was saved at or below any of these paths.
    pub fn touch_any(&self, paths: &[PathBuf]) -> bool {
        let is_below_any = |saved: &PathBuf| paths.iter().any(|path| saved.starts_with(path));
        self.paths.iter().any(is_below_any)
    }
}

pub struct SaveWatcher {
    watcher: RecommendedWatcher,
    /// The folders that are watched together with everything below them.
    watched_trees: Vec<PathBuf>,
    recorder: Arc<Mutex<Recorder>>,
}

impl SaveWatcher {
    /// A change at or below one of the `ignored_paths` is not a save.
    pub fn new(ignored_paths: Vec<PathBuf>) -> Result<Self> {
        let recorder = Arc::new(Mutex::new(Recorder {
            ignored_paths,
            ..Recorder::default()
        }));
        let recorder_for_events = recorder.clone();
        let on_event = move |event| lock(&recorder_for_events).record(event);
        // Judging reads the watched files. `CORE` leaves out the events for reading, so that a
        // round does not cancel itself.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher =
            RecommendedWatcher::new(on_event, config).context("cannot watch for changes")?;
        Ok(Self {
            watcher,
            watched_trees: Vec::new(),
            recorder,
        })
    }

    /// The languages decide which files count as source files.
    pub fn set_languages(&self, languages: Arc<Languages>) {
        lock(&self.recorder).languages = Some(languages);
    }

    /// Like [`Self::watch`], and a change to this file is a save whatever the file is called.
    pub fn watch_file(&mut self, path: &Path) -> Result<()> {
        lock(&self.recorder).files_in_use.insert(path.to_owned());
        self.watch(path)
    }

    /// Watches a folder with everything below it, or the folder that a file is in.
    pub fn watch(&mut self, path: &Path) -> Result<()> {
        let (dir, mode) = if path.is_dir() {
            (path, RecursiveMode::Recursive)
        } else {
            (path.parent().unwrap_or(path), RecursiveMode::NonRecursive)
        };
        let is_watched = self.watched_trees.iter().any(|tree| dir.starts_with(tree));
        if is_watched || !dir.is_dir() {
            return Ok(());
        }
        self.watcher
            .watch(dir, mode)
            .with_context(|| format!("cannot watch {}", files::shown(dir)))?;
        if mode == RecursiveMode::Recursive {
            self.watched_trees.push(dir.to_owned());
        }
        Ok(())
    }

    /// A function that tells whether there has been a save since `wait` last returned some.
    pub fn new_save_check(&self) -> impl Fn() -> bool + Send + Sync + use<> {
        let recorder = self.recorder.clone();
        move || lock(&recorder).last_save_time.is_some()
    }

    /// Waits for a burst of saves to end. Returns `None` if it is cancelled first, and an error if
    /// the watcher has reported one.
    pub fn wait(&mut self, is_cancelled: impl Fn() -> bool) -> Result<Option<Saves>> {
        while !is_cancelled() {
            let finished_burst = lock(&self.recorder).take_finished_burst()?;
            if let Some(saves) = finished_burst {
                // A folder that was replaced has lost its watch, and must be watched again.
                self.watched_trees
                    .retain(|tree| !saves.paths.contains(tree));
                return Ok(Some(saves));
            }
            std::thread::sleep(POLL_INTERVAL);
        }
        Ok(None)
    }
}

/// Picks the saves out of the events, which arrive on a thread of `notify`'s.
#[derive(Default)]
struct Recorder {
    ignored_paths: Vec<PathBuf>,
    files_in_use: BTreeSet<PathBuf>,
    languages: Option<Arc<Languages>>,
    saves: Saves,
    /// `None` if there has been no save since the last burst was taken.
    last_save_time: Option<Instant>,
    /// The first error since the last burst was taken. Those that follow it tend to repeat it.
    error: Option<notify::Error>,
}

impl Recorder {
    fn record(&mut self, event: notify::Result<Event>) {
        let event = match event {
            Ok(event) => event,
            Err(error) => {
                tracing::debug!(%error, "the file watcher reported an error");
                self.error.get_or_insert(error);
                return;
            }
        };
        if event.need_rescan() {
            self.saves.may_be_incomplete = true;
            self.last_save_time = Some(Instant::now());
        }
        for path in event.paths {
            if self.is_save(event.kind, &path) {
                self.saves.paths.insert(path);
                self.last_save_time = Some(Instant::now());
            }
        }
    }

    fn is_save(&self, kind: EventKind, path: &Path) -> bool {
        if self.files_in_use.contains(path) {
            return true;
        }
        // cph keeps its cases in hidden files.
        let is_saved_cases = path
            .extension()
            .is_some_and(|extension| extension == "prob");
        let is_clutter = path.file_name().is_some_and(files::is_clutter) && !is_saved_cases;
        let mut ignored_paths = self.ignored_paths.iter();
        if is_clutter || ignored_paths.any(|ignored| path.starts_with(ignored)) {
            return false;
        }
        if let Some(languages) = &self.languages
            && is_problem_file(path, languages)
        {
            return true;
        }
        may_add_or_remove_folder(kind, path)
    }

    /// An error is returned ahead of the saves that came with it, which the next call returns.
    fn take_finished_burst(&mut self) -> Result<Option<Saves>> {
        let is_in_burst = |time: Instant| time.elapsed() <= QUIET_TIME;
        if self.last_save_time.is_some_and(is_in_burst) {
            return Ok(None);
        }
        if let Some(error) = self.error.take() {
            return Err(error).context("some changes may not be noticed");
        }
        if self.last_save_time.take().is_none() {
            return Ok(None);
        }
        Ok(Some(std::mem::take(&mut self.saves)))
    }
}

/// The event for a rename does not say whether it was of a folder, and the old name is gone. So a
/// path is taken for a folder if it has no extension and is not a file.
fn may_add_or_remove_folder(kind: EventKind, path: &Path) -> bool {
    let adds_or_removes = matches!(
        kind,
        EventKind::Create(CreateKind::Folder)
            | EventKind::Remove(RemoveKind::Folder)
            | EventKind::Modify(ModifyKind::Name(_))
    );
    adds_or_removes && path.extension().is_none() && !path.is_file()
}

#[cfg(test)]
mod tests {
    use super::{Recorder, SaveWatcher};
    use crate::engine::lock;
    use notify::Event;
    use notify::event::{EventKind, Flag};

    fn watcher_after(event: notify::Result<Event>) -> SaveWatcher {
        let watcher = SaveWatcher::new(Vec::new()).unwrap();
        Recorder::record(&mut lock(&watcher.recorder), event);
        watcher
    }

    #[test]
    fn an_error_of_the_watcher_is_passed_on_once() {
        let mut watcher = watcher_after(Err(notify::Error::generic("too many folders")));
        let Err(error) = watcher.wait(|| false) else {
            panic!("the error was dropped");
        };
        assert!(format!("{error:#}").contains("too many folders"));
        assert!(lock(&watcher.recorder).take_finished_burst().is_ok());
    }

    #[test]
    fn dropped_events_count_as_a_save() {
        let mut watcher = watcher_after(Ok(Event::new(EventKind::Other).set_flag(Flag::Rescan)));
        assert!(watcher.new_save_check()());
        assert!(watcher.wait(|| false).unwrap().unwrap().may_be_incomplete);
    }
}
