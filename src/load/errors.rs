//! The ways in which loading a problem can fail.
//!
//! - A *mistake*, such as an input with no expected file, is added to [`Mistakes`]. Loading goes
//!   on, so that the user learns of all mistakes at once, and the problem is refused afterwards.
//! - An error that is returned, such as for settings that cannot be parsed, ends the loading of
//!   that one problem. It then counts as one more mistake.
//! - A returned [`Unsupported`] is not the user's mistake. It refuses the problem too, but
//!   never stops a command.

use crate::files;
use anyhow::{Result, bail};
use std::path::Path;

const MAX_LISTED_MISTAKES: usize = 50;

/// Names a feature that `judge` lacks, and that would change a verdict or a score.
#[derive(Debug, thiserror::Error)]
#[error("not judged, because judge does not support {0}")]
pub struct Unsupported(pub String);

/// A message for each mistake that has been found so far.
#[derive(Default)]
pub struct Mistakes {
    messages: Vec<String>,
}

impl Mistakes {
    pub fn add(&mut self, message: String) {
        self.messages.push(message);
    }

    pub fn add_error(&mut self, error: &anyhow::Error) {
        self.add(format!("{error:#}"));
    }

    pub fn add_missing_input(&mut self, expected_file: &Path) {
        self.add(format!(
            "{} has no input file; add one with the same name, or remove it",
            files::shown(expected_file)
        ));
    }

    /// For mistakes that were found in whatever order the file system lists its files.
    pub fn add_sorted(&mut self, mut others: Self) {
        others
            .messages
            .sort_by(|left, right| files::natural(left, right));
        self.messages.append(&mut others.messages);
    }

    pub fn append(&mut self, mut others: Self) {
        self.messages.append(&mut others.messages);
    }

    pub fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }

    pub fn listed(&self) -> Vec<String> {
        let count = self.messages.len();
        let mut lines = self.messages[..count.min(MAX_LISTED_MISTAKES)].to_vec();
        if count > MAX_LISTED_MISTAKES {
            lines.push(format!("and {} more", count - MAX_LISTED_MISTAKES));
        }
        lines
    }

    /// One error that lists the mistakes, if there are any.
    pub fn into_result(self) -> Result<()> {
        let lines = self.listed().join("\n");
        match self.messages.len() {
            0 => Ok(()),
            1 => bail!("{lines}"),
            count => bail!("{count} things to put right first:\n{lines}"),
        }
    }
}
