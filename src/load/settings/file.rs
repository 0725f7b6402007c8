//! Reads a TOML settings file, and makes errors that quote a line of it.

use crate::files;
use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use std::ops::Range;
use std::path::{Path, PathBuf};

const MAX_QUOTED_CHARACTERS: usize = 200;

/// The text of a settings file. It is kept after parsing because some mistakes, such as naming a
/// folder that does not exist, are only found later.
#[derive(Default)]
pub struct SettingsFile {
    path: PathBuf,
    text: String,
}

impl SettingsFile {
    /// Returns the parsed settings and the file. With no file, the settings are the default.
    pub fn read<T: DeserializeOwned + Default>(path: Option<&Path>) -> Result<(T, Self)> {
        let Some(path) = path else {
            return Ok((T::default(), Self::default()));
        };
        let file = Self {
            path: path.to_owned(),
            text: files::read_settings(path)?,
        };
        match toml::from_str(&file.text) {
            Ok(settings) => Ok((settings, file)),
            Err(error) => {
                // Serde says "field" for what TOML and the manual call a key.
                let message = error.message().replace("unknown field", "unknown key");
                Err(file.error(error.span().unwrap_or(0..0), &message))
            }
        }
    }

    pub fn text_at(&self, span: Range<usize>) -> &str {
        &self.text[span]
    }

    /// An error that names and quotes the line on which `span`, a range of bytes, starts.
    pub fn error(&self, span: Range<usize>, message: &str) -> anyhow::Error {
        let text_before = self.text.get(..span.start).unwrap_or("");
        let line_index = text_before.matches('\n').count();
        let line = self.text.lines().nth(line_index).unwrap_or("");
        let quoted: String = line.chars().take(MAX_QUOTED_CHARACTERS).collect();
        let line_number = line_index + 1;
        anyhow!(
            "{}:{line_number}: {message}\n{line_number:>4} | {quoted}",
            files::shown(&self.path)
        )
    }
}
