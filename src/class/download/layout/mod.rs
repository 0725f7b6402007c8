//! The *layouts*: the ways in which a download names its hand-ins. Each has a file of its own.
//!
//! A layout's `read` takes the entries of the download's folder, and finds the hand-ins among
//! them. It finds none in a download of another layout.

mod blackboard;
mod canvas;
mod github_classroom;
mod gradescope;
mod moodle;
mod plain;

pub use gradescope::METADATA as GRADESCOPE_METADATA;

use super::HandIn;
use crate::class::ClassContext;
use crate::class::file_kinds::may_hold_work;
use crate::model::DownloadLayout;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub struct Recognised {
    pub layout: DownloadLayout,
    pub hand_ins: Vec<HandIn>,
    /// The entries that belong to no hand-in.
    pub strays: Vec<PathBuf>,
}

/// What one layout makes of the entries.
#[derive(Default)]
struct Reading {
    hand_ins: Vec<HandIn>,
    /// The entries that are not named in this layout's way.
    others: Vec<PathBuf>,
}

/// The LMS's layout that at least half of the entries follow. `origin` is their folder, as the
/// user knows it.
pub fn recognise(
    origin: &Path,
    entries: &[PathBuf],
    context: ClassContext<'_>,
) -> Result<Option<Recognised>> {
    // Canvas comes after those whose names have more to recognise them by.
    let readings = [
        (DownloadLayout::Gradescope, gradescope::read(entries)?),
        (DownloadLayout::Moodle, moodle::read(entries)),
        (DownloadLayout::Blackboard, blackboard::read(entries)),
        (DownloadLayout::Canvas, canvas::read(entries)),
        (
            DownloadLayout::GithubClassroom,
            github_classroom::read(origin, entries),
        ),
    ];
    for (layout, reading) in readings {
        let (added_by_hand, strays): (Vec<_>, Vec<_>) = reading
            .others
            .into_iter()
            .partition(|path| may_hold_work(path, context.languages));
        let mut hand_ins = reading.hand_ins;
        if !hand_ins.is_empty() && added_by_hand.len() <= hand_ins.len() {
            // A teacher may drop work that came by email into the folder.
            hand_ins.extend(plain::read(&added_by_hand, context.languages));
            return Ok(Some(Recognised {
                layout,
                hand_ins,
                strays,
            }));
        }
    }
    Ok(None)
}

pub fn plain(entries: &[PathBuf], context: ClassContext<'_>) -> Recognised {
    Recognised {
        layout: DownloadLayout::Plain,
        hand_ins: plain::read(entries, context.languages),
        strays: Vec::new(),
    }
}
