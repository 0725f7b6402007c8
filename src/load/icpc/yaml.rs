//! Reads a package's YAML files. Unknown keys are passed over, because real packages have many.
//!
//! Many keys take more than one form, such as a list or a string of words. Those are read as an
//! untyped `Value`, which the functions here convert.

use crate::files;
use crate::load::settings::is_present;
use crate::model::Constant;
use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use std::path::Path;

/// The keys and values of one file, or of one map within it.
pub type Settings = Map<String, Value>;

/// Replaces the constants in the file, and parses it. A missing or empty file gives the default.
pub fn read<T: DeserializeOwned + Default>(path: &Path, constants: &[Constant]) -> Result<T> {
    if !is_present(path)? {
        return Ok(T::default());
    }
    let mut content = files::read_settings(path)?;
    for constant in constants {
        content = content.replace(&constant.placeholder, &constant.value);
    }
    let parsed: Option<T> = serde_saphyr::from_str(&content)
        .map_err(|error| anyhow!("{}: {error}", files::shown(path)))?;
    Ok(parsed.unwrap_or_default())
}

/// Reads the settings of a folder or a case. A key with no value counts as absent.
pub fn read_settings(path: &Path, constants: &[Constant]) -> Result<Settings> {
    let mut settings: Settings = read(path, constants)?;
    settings.retain(|_, value| !value.is_null());
    Ok(settings)
}

/// A string without its quotes, or any other value as it would be written.
pub fn text(value: &Value) -> String {
    match value {
        Value::String(string) => string.clone(),
        other => other.to_string(),
    }
}

/// The items of a list, or the words of a string.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().map(text).collect(),
        other => text(other).split_whitespace().map(String::from).collect(),
    }
}
