//! Reads a package's YAML files. Unknown keys are passed over, as real packages have many.

use crate::files;
use crate::model::Constant;
use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::path::Path;

/// A file that is missing or empty has every default.
pub fn read<T: DeserializeOwned + Default>(path: &Path, constants: &[Constant]) -> Result<T> {
    if path.symlink_metadata().is_err() {
        return Ok(T::default());
    }
    let text = constants
        .iter()
        .fold(files::read_settings(path)?, |text, constant| {
            text.replace(&constant.placeholder, &constant.value)
        });
    let parsed: Option<T> = serde_saphyr::from_str(&text)
        .map_err(|error| anyhow!("{}: {error}", files::shown(path)))?;
    Ok(parsed.unwrap_or_default())
}

pub fn text(scalar: &Value) -> String {
    scalar
        .as_str()
        .map_or_else(|| scalar.to_string(), String::from)
}

/// A sequence of words, or one string of them.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().map(text).collect(),
        scalar => text(scalar).split_whitespace().map(String::from).collect(),
    }
}
