//! The list of files that a command such as `add`, `bless` or `gen` wrote, or declined to replace.

use super::diff_text;
use super::style::{self, GREEN, RED, YELLOW};
use crate::files;
use crate::model::{Diff, Written};
use crate::text::visible;
use anstyle::Style;
use std::path::{Path, PathBuf};

/// A file that was replaced always gets its diff, since its old content is gone. A file that was
/// kept gets one only while fewer than this many have been shown.
const MAX_DIFFS: usize = 5;

pub fn render(written: &Written) -> String {
    let mut text = String::new();
    let mut diffs_shown = 0;
    for file in &written.files {
        text += &file_line(GREEN, "wrote", &file.path);
        if let Some(diff) = &file.diff {
            text += &diff_with_legend(diff);
            diffs_shown += 1;
        }
    }
    for file in &written.kept {
        text += &file_line(YELLOW, "differs", &file.path);
        if let Some(diff) = &file.diff
            && diffs_shown < MAX_DIFFS
        {
            text += &diff_with_legend(diff);
            diffs_shown += 1;
        }
    }

    if written.files.is_empty() && written.kept.is_empty() {
        text += "nothing to write: every file is up to date\n";
    }
    if let Some(effect) = &written.scoring_effect {
        text += &style::labelled(YELLOW, "note", &effect.to_string());
    }
    if written.has_new_pattern {
        let note =
            "what was written demands the reference's exact words; put [..] where any will do";
        text += &style::labelled(YELLOW, "note", note);
    }
    if !written.kept.is_empty() {
        let note = "files that differ were left as they are; pass --overwrite to replace them";
        text += &style::labelled(YELLOW, "note", note);
    }
    text
}

/// The files of a problem that `init` or `new` created, and what to do next.
pub fn render_new_problem(paths: &[PathBuf]) -> String {
    let mut text = String::new();
    for path in paths {
        text += &file_line(GREEN, "wrote", path);
    }
    text + "\nNext: `judge run` judges it, and `judge add` gives it more cases.\n"
}

fn file_line(colour: Style, label: &str, path: &Path) -> String {
    style::labelled(colour, label, &visible(files::shown(path)))
}

fn diff_with_legend(diff: &Diff) -> String {
    format!(
        "    {}  {}\n{}",
        style::paint(GREEN, "- old"),
        style::paint(RED, "+ new"),
        diff_text(&diff.into())
    )
}
