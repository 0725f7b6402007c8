//! The user's Cargo settings, cut down to where packages come from.
//!
//! The sandboxed Cargo has to find what the user's own Cargo fetched, also from a mirror or a folder
//! of vendored packages. It must not see the rest of the settings, which can hold tokens.

use crate::files;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use toml::{Table, Value};

const FILE_NAMES: [&str; 2] = ["config", "config.toml"];
/// The keys of a `[source.NAME]` table whose values are paths.
const PATH_KEYS: [&str; 2] = ["directory", "local-registry"];

#[derive(Default)]
pub struct SourceSettings {
    pub table: Table,
    /// The folders that the table names.
    pub folders: Vec<PathBuf>,
}

pub fn cargo_home() -> Option<PathBuf> {
    let named = std::env::var_os("CARGO_HOME").filter(|home| !home.is_empty());
    named
        .map(|home| files::normalized(home.as_ref()))
        .or_else(|| Some(dirs::home_dir()?.join(".cargo")))
}

/// The settings that apply in `package_dir`, or with `None` only those in Cargo's home.
pub fn read(package_dir: Option<&Path>) -> Result<SourceSettings> {
    let local = package_dir.into_iter().flat_map(Path::ancestors);
    let folders: Vec<_> = local
        .map(|dir| dir.join(".cargo"))
        .chain(cargo_home())
        .collect();
    let mut settings = SourceSettings::default();
    // A file nearer to the package overrides one further away.
    for folder in folders.iter().rev() {
        if let Some(path) = FILE_NAMES
            .iter()
            .map(|name| folder.join(name))
            .find(|path| path.is_file())
        {
            let file: Table = files::read_settings(&path)?
                .parse()
                .with_context(|| files::cannot_read(&path))?;
            settings.add(&file, folder.parent().unwrap_or(folder));
        }
    }
    Ok(settings)
}

impl SourceSettings {
    /// Paths in the file start from `base`.
    fn add(&mut self, file: &Table, base: &Path) {
        for section in ["source", "registries"] {
            for (name, entry) in file
                .get(section)
                .and_then(Value::as_table)
                .into_iter()
                .flatten()
            {
                for (key, value) in entry.as_table().into_iter().flatten() {
                    let mut value = value.clone();
                    if let Some(path) = value.as_str().filter(|_| PATH_KEYS.contains(&key.as_str()))
                    {
                        let folder = files::real_path(&base.join(path));
                        value = folder.to_string_lossy().as_ref().into();
                        self.folders.push(folder);
                    }
                    if section == "source" || key == "index" || key == "protocol" {
                        subtable(subtable(&mut self.table, section), name)
                            .insert(key.clone(), value);
                    }
                }
            }
        }
    }
}

fn subtable<'a>(table: &'a mut Table, key: &str) -> &'a mut Table {
    let value = table.entry(key).or_insert_with(|| Table::new().into());
    value
        .as_table_mut()
        .expect("only tables are put under this key")
}
