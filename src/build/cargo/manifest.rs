//! What `judge` reads in a `Cargo.toml` itself, and what it changes in the copy that is built.

use crate::files;
use anyhow::Result;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

/// The folders that a workspace's `[patch]` tables name. `cargo metadata` leaves them out.
pub fn patched_folders(root_manifest: &Path) -> Result<Vec<PathBuf>> {
    let manifest: Table = files::read_settings(root_manifest)?.parse()?;
    let registries = manifest
        .get("patch")
        .and_then(Value::as_table)
        .into_iter()
        .flat_map(Table::values);
    let patches = registries
        .filter_map(Value::as_table)
        .flat_map(Table::values);
    let paths = patches.filter_map(|patch| patch.get("path")?.as_str());
    Ok(paths
        .map(|path| files::normalized(&root_manifest.with_file_name("").join(path)))
        .collect())
}

/// Whether building the package could run code of its own. One that cannot be parsed might.
pub fn may_run_code(text: &[u8]) -> bool {
    let Ok(manifest) = toml::from_slice::<Table>(text) else {
        return true;
    };
    let has = |table: &str, key: &str| {
        manifest
            .get(table)
            .is_some_and(|table| table.get(key).is_some())
    };
    has("package", "build")
        || has("project", "build")
        || ["proc-macro", "proc_macro", "crate-type", "crate_type"]
            .iter()
            .any(|key| has("lib", key))
}

/// The manifest to build with. If it is that of the workspace's root, `other_packages` holds the
/// folders of the packages below it, from that root.
pub fn for_build(text: &[u8], other_packages: Option<Vec<String>>) -> Vec<u8> {
    // Cargo itself says what is wrong with one that cannot be parsed.
    let Ok(original) = toml::from_slice::<Table>(text) else {
        return text.to_vec();
    };
    let mut manifest = original.clone();
    // Tests are not built, and Cargo would still want their dependencies. A feature may name one.
    if !manifest.contains_key("features") {
        manifest.remove("dev-dependencies");
    }
    // Without this, Cargo would look for a workspace in the folders above the cache.
    if let Some(folders) = other_packages {
        let workspace = Table::from_iter([("exclude".into(), folders.into())]);
        manifest.entry("workspace").or_insert(workspace.into());
    }
    if manifest == original {
        text.to_vec()
    } else {
        manifest.to_string().into_bytes()
    }
}
