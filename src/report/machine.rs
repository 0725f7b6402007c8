//! What `judge doctor` and `judge clean` say about this machine's sandbox, cache, limits and
//! languages.

use super::document::Isolation;
use super::style::{self, BOLD, Cell, DIM, GREEN, PLAIN, RED, YELLOW, cell};
use crate::model::{Health, InheritedLimit, LanguageHealth, SandboxStatus};
use crate::text::{size, visible};
use std::path::{Path, PathBuf};

pub struct CacheUsage<'a> {
    pub dir: &'a Path,
    pub bytes: u64,
    pub max_bytes: u64,
}

pub fn health_table(
    sandbox: &SandboxStatus,
    cache: &CacheUsage<'_>,
    low_limits: &[InheritedLimit],
    languages: &[LanguageHealth],
) -> String {
    let mut rows = vec![sandbox_row(sandbox), cache_row(cache)];
    rows.extend(low_limits.iter().map(limit_row));
    rows.extend(languages.iter().map(language_row));
    style::table(&rows).concat()
}

/// Why each broken language is broken. A reason may have many lines, so it is not in the table.
pub fn language_errors(languages: &[LanguageHealth]) -> Vec<String> {
    let mut errors = Vec::new();
    for LanguageHealth { language, health } in languages {
        if let Health::Broken(error) = health {
            errors.push(format!("{language}: {error:#}"));
        }
    }
    errors
}

pub fn cache_cleared(dir: &Path, freed_bytes: u64) -> String {
    let dir = visible(dir.as_os_str().as_encoded_bytes());
    format!("removed {} from {dir}\n", size(freed_bytes))
}

fn sandbox_row(sandbox: &SandboxStatus) -> Vec<Cell> {
    let isolation = Isolation::from(sandbox);
    let state = if isolation.sandboxed {
        cell(GREEN, "on")
    } else {
        cell(YELLOW, "off")
    };
    row("sandbox", state, &isolation.detail)
}

fn cache_row(cache: &CacheUsage<'_>) -> Vec<Cell> {
    let limit = size(cache.max_bytes);
    let detail = format!("{} (at most {limit})", cache.dir.display());
    row("cache", cell(PLAIN, size(cache.bytes)), &detail)
}

fn limit_row(limit: &InheritedLimit) -> Vec<Cell> {
    let detail = format!("{limit} can fail a correct program, which then gets JE");
    row("limit", cell(YELLOW, "low"), &detail)
}

fn language_row(LanguageHealth { language, health }: &LanguageHealth) -> Vec<Cell> {
    match health {
        Health::Works(tools) => row(language, cell(GREEN, "works"), &path_list(tools)),
        Health::Untried(tools) => row(language, cell(GREEN, "found"), &path_list(tools)),
        Health::Missing(cause) => row(language, cell(DIM, "missing"), &cause.to_string()),
        Health::Broken(_) => row(language, cell(RED, "broken"), ""),
    }
}

fn row(name: &str, state: Cell, detail: &str) -> Vec<Cell> {
    let first_line = detail.lines().next().unwrap_or("");
    vec![cell(BOLD, name), state, cell(PLAIN, first_line)]
}

fn path_list(paths: &[PathBuf]) -> String {
    let names: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    names.join(", ")
}
