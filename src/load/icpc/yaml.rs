//! Reads a package's YAML files. Unknown keys are passed over, because real packages have many.
//!
//! Many keys take more than one form, such as a list or a string of words. Those are read as an
//! untyped `Value`, which the functions here convert.

use super::as_written;
use crate::files;
use crate::load::settings::is_present;
use crate::model::Constant;
use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use std::path::Path;

/// The keys and values of one file, or of one map within it.
pub type Settings = Map<String, Value>;

/// Parses the file into typed fields. A missing or empty file gives the default.
pub fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    parse(path, &read_text(path, &[])?)
}

/// Replaces the constants in the file, and parses it with every scalar as the string that was
/// written, so that `no` and `007` do not become `false` and `7`. A key with no value is left out.
pub fn read_settings(path: &Path, constants: &[Constant]) -> Result<Settings> {
    let content = read_text(path, constants)?;
    let shape: Settings = parse(path, &content)?;
    if shape.is_empty() {
        return Ok(shape);
    }
    let as_written = as_written::parse(&content, &Value::Object(shape));
    let as_written = as_written.map_err(|error| anyhow!("{}: {error}", files::shown(path)))?;
    let mut settings: Settings = serde_json::from_value(as_written)?;
    settings.retain(|_, value| !value.is_null());
    Ok(settings)
}

fn read_text(path: &Path, constants: &[Constant]) -> Result<String> {
    if !is_present(path)? {
        return Ok(String::new());
    }
    let mut content = files::read_settings(path)?;
    for constant in constants {
        content = content.replace(&constant.placeholder, &constant.value);
    }
    Ok(content)
}

fn parse<T: DeserializeOwned + Default>(path: &Path, content: &str) -> Result<T> {
    let parsed: Option<T> = serde_saphyr::from_str(content)
        .map_err(|error| anyhow!("{}: {error}", files::shown(path)))?;
    Ok(parsed.unwrap_or_default())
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

/// YAML 1.1 has several ways to write each truth value.
pub fn boolean(value: &Value) -> Option<bool> {
    match text(value).to_lowercase().as_str() {
        "true" | "yes" | "y" | "on" => Some(true),
        "false" | "no" | "n" | "off" => Some(false),
        _ => None,
    }
}
