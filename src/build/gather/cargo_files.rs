//! Reads the files of a Cargo package that building one of its binary targets needs.
//!
//! The other programs of the package, and the cases that may lie in it, are left out. Modules are
//! added afterwards, as for any Rust program.

use super::request::Request;
use super::{listing, reading};
use crate::build::cargo::{CargoPlan, LOCK_FILE, MANIFEST};
use crate::build::error::BuildError;
use crate::build::sources::Sources;
use crate::files::Links;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

const README: &str = "README.md";

pub fn add(
    sources: &mut Sources,
    plan: &Arc<CargoPlan>,
    request: &Request<'_>,
) -> Result<(), BuildError> {
    sources.cargo_plan = Some(plan.clone());
    let paths = if plan.is_student_package {
        students_files(plan)?
    } else {
        needed_files(plan)?
    };
    for path in paths {
        reading::read_to_place(sources, &path, path.clone(), request)?;
        if sources.language.is_source(&path) && path.starts_with(&sources.base) {
            sources.add_authored(&path, &path);
        }
    }
    let main = plan
        .main
        .clone()
        .unwrap_or_else(|| sources.base.join("src/main.rs"));
    sources.main = main.strip_prefix(&sources.base).unwrap_or(&main).to_owned();
    Ok(())
}

/// The lock file is left out, so that Cargo can choose among the versions that this machine has.
fn students_files(plan: &CargoPlan) -> Result<BTreeSet<PathBuf>, BuildError> {
    let folder = plan.package_dir();
    let mut paths = BTreeSet::from_iter(listing::files_in(folder, Links::DoNotFollow)?);
    paths.retain(|path| {
        let is_rust = path.extension().is_some_and(|extension| extension == "rs");
        is_rust
            || path.ends_with(MANIFEST)
            || path.starts_with(folder.join("src"))
            || path.ends_with(README)
    });
    Ok(paths)
}

fn needed_files(plan: &CargoPlan) -> Result<BTreeSet<PathBuf>, BuildError> {
    let mut paths = plan.manifests.clone();
    paths.extend(plan.main.clone());
    paths.extend(Some(plan.workspace_root.join(LOCK_FILE)).filter(|path| path.is_file()));
    for root in plan.needed_roots.iter().chain(&plan.main) {
        paths.insert(root.clone());
        // Code may make its modules with macros, and include data or a README. So a target that has
        // a folder to itself brings all of it.
        let folder = root.parent().unwrap_or(root);
        let is_own_folder = folder.ends_with("src")
            || folder
                .parent()
                .is_some_and(|above| above.ends_with("src/bin"));
        if is_own_folder && (root.ends_with("main.rs") || plan.needed_roots.contains(root)) {
            let mut others = listing::files_in(folder, Links::Follow)?;
            others.retain(|path| {
                !plan.all_roots.contains(path) && !path.starts_with(folder.join("bin"))
            });
            paths.extend(others);
            paths.extend(Some(folder.with_file_name(README)).filter(|path| path.is_file()));
        }
    }
    Ok(paths)
}
