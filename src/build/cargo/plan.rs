//! Finds out whether Cargo builds a program, and from which files.

use super::{MANIFEST, manifest};
use crate::build::cache::Cache;
use crate::build::error::BuildError;
use crate::build::remembered::{Answer, remembered};
use crate::build::sources::Sources;
use crate::build::toolchain::Toolchain;
use crate::files;
use crate::model::{Author, CompileError, CompileFailure, Source, SourceRefusal, Unbuildable};
use anyhow::Context;
use bstr::ByteSlice;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

const HELLO_MANIFEST: &str = "[package]\nname = 'hello'\nversion = '0.1.0'\n\
                              [[bin]]\nname = 'hello'\npath = 'hello.rs'\n";

#[derive(Default, Serialize, Deserialize)]
pub struct CargoPlan {
    /// The `Cargo.toml` of the program's own package.
    pub manifest: PathBuf,
    pub workspace_root: PathBuf,
    /// True for a student's folder. All of its files are taken, and the fields below are empty.
    pub is_student_package: bool,
    /// The name of the target.
    pub binary: Option<String>,
    pub main: Option<PathBuf>,
    /// The manifests of all local packages. Cargo reads them even if it does not build them.
    pub manifests: BTreeSet<PathBuf>,
    /// The first source file of each local library and build script that the program needs.
    pub needed_roots: Vec<PathBuf>,
    /// The first source file of every local target. Those that are not needed only have to exist.
    pub all_roots: BTreeSet<PathBuf>,
}

/// The part of `cargo metadata` that is used.
#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    workspace_root: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    manifest_path: PathBuf,
    targets: Vec<Target>,
    dependencies: Vec<Dependency>,
    default_run: Option<String>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
}

#[derive(Deserialize)]
struct Dependency {
    /// `None` for an ordinary dependency.
    kind: Option<String>,
    path: Option<PathBuf>,
}

impl CargoPlan {
    pub fn package_dir(&self) -> &Path {
        self.manifest.parent().unwrap_or(&self.manifest)
    }

    fn of_whole_folder(folder: &Path) -> Self {
        Self {
            manifest: folder.join(MANIFEST),
            workspace_root: folder.to_owned(),
            is_student_package: true,
            ..Self::default()
        }
    }
}

/// Adds a manifest to the hello program.
pub fn make_package_of(hello: &mut Sources) {
    hello.set_text(Path::new(MANIFEST), HELLO_MANIFEST.into());
    hello.cargo_plan = Some(Arc::new(CargoPlan::of_whole_folder(&hello.base)));
}

/// `None` if the program is no binary target of a package.
pub fn plan(
    source: &Source,
    cache: &Cache,
    toolchain: impl Fn() -> Result<Arc<Toolchain>, Unbuildable>,
) -> Result<Option<CargoPlan>, BuildError> {
    let path = &source.path;
    let Some(manifest) = nearest_manifest(path) else {
        return Ok(None);
    };
    if source.author == Author::Student {
        // A package that is only a library may be a module with `solve`.
        let has_binary = ["src/main.rs", "src/bin"]
            .iter()
            .any(|name| path.join(name).exists());
        let is_package = path.is_dir() && (has_binary || mentions(&manifest, "[[bin]]"));
        return Ok(is_package.then(|| CargoPlan::of_whole_folder(path)));
    }
    let package_dir = manifest.parent().unwrap_or(&manifest);
    let is_surely_target = path.is_dir()
        || *path == package_dir.join("src/main.rs")
        || path.parent() == Some(&package_dir.join("src/bin"));
    let may_be_target =
        path.starts_with(package_dir.join("src")) || mentions(&manifest, &files::file_name(path));
    if !is_surely_target && !may_be_target {
        return Ok(None);
    }
    let question = (path.as_os_str(), manifest.as_os_str());
    let answer = remembered(cache, &question, || {
        ask_cargo(path, &manifest, &*toolchain()?)
    });
    match answer {
        // A file that merely lies below a broken manifest is built as if there were none.
        Err(BuildError::Unbuildable(cause)) if !is_surely_target => {
            tracing::debug!(?manifest, ?cause, "not built by Cargo");
            Ok(None)
        }
        answer => answer,
    }
}

fn nearest_manifest(program: &Path) -> Option<PathBuf> {
    let is_rust_file = program
        .extension()
        .is_some_and(|extension| extension == "rs")
        && program.is_file();
    let folders = program
        .ancestors()
        .take(if is_rust_file { usize::MAX } else { 1 });
    folders
        .map(|folder| folder.join(MANIFEST))
        .find(|path| path.is_file())
}

fn mentions(manifest: &Path, text: &str) -> bool {
    // Cargo could not use a manifest that cannot be read, so such a one mentions nothing.
    files::read_settings(manifest).is_ok_and(|content| content.contains(text))
}

fn ask_cargo(
    program: &Path,
    manifest: &Path,
    toolchain: &Toolchain,
) -> Result<Answer<Option<CargoPlan>>, BuildError> {
    let mut plan = CargoPlan {
        manifest: manifest.to_owned(),
        ..CargoPlan::default()
    };
    let mut packages = BTreeMap::new();
    let mut patches = Vec::new();
    let mut pending = vec![manifest.to_owned()];
    while let Some(next) = pending.pop() {
        if !plan.manifests.insert(next.clone()) {
            continue;
        }
        let metadata = metadata(&next, toolchain)?;
        let root_manifest = metadata.workspace_root.join(MANIFEST);
        if next == manifest {
            patches = manifest::patched_folders(&root_manifest)?;
            pending.extend(patches.iter().map(|folder| folder.join(MANIFEST)));
            plan.workspace_root = metadata.workspace_root;
        }
        plan.manifests.insert(root_manifest);
        for package in metadata.packages {
            let folders = package
                .dependencies
                .iter()
                .filter_map(|dependency| dependency.path.as_ref());
            pending.extend(folders.map(|folder| folder.join(MANIFEST)));
            plan.all_roots.extend(
                package
                    .targets
                    .iter()
                    .map(|target| files::normalized(&target.src_path)),
            );
            plan.manifests.insert(package.manifest_path.clone());
            packages.insert(package.manifest_path.clone(), package);
        }
    }

    // Cargo finds targets and members by the names of files, so the folders count too.
    let mut depends_on: Vec<_> = program
        .ancestors()
        .map(|folder| folder.join(MANIFEST))
        .collect();
    for manifest in &plan.manifests {
        depends_on.extend(
            [MANIFEST, "src", "src/bin", "build.rs"].map(|name| manifest.with_file_name(name)),
        );
    }
    let mut value = None;
    if let Some((package, target)) = choose_binary(program, manifest, &packages)? {
        plan.binary = Some(target.name.clone());
        plan.main = Some(files::normalized(&target.src_path));
        plan.manifest.clone_from(&package.manifest_path);
        plan.needed_roots = needed_roots(&plan.manifest, &patches, &packages);
        value = Some(plan);
    }
    Ok(Answer {
        value,
        depends_on: Some(depends_on),
    })
}

fn metadata(manifest: &Path, toolchain: &Toolchain) -> Result<Metadata, BuildError> {
    let output = users_cargo(toolchain, manifest)
        .args([
            "metadata",
            "--no-deps",
            "--offline",
            "--format-version",
            "1",
            "--manifest-path",
        ])
        .arg(manifest)
        .output()?;
    if !output.status.success() {
        let message = output.stderr.trim_end().to_vec();
        return Err(CompileError {
            cause: CompileFailure::Rejected,
            message,
        }
        .into());
    }
    Ok(serde_json::from_slice(&output.stdout).context("cannot read Cargo's answer")?)
}

/// Cargo outside the sandbox, with the settings that the user has for the package of `manifest`.
pub(super) fn users_cargo(toolchain: &Toolchain, manifest: &Path) -> Command {
    let tool = toolchain
        .programs
        .get("cargo")
        .map_or(Path::new("cargo"), PathBuf::as_path);
    let mut command = Command::new(tool);
    command
        .current_dir(manifest.parent().unwrap_or(manifest))
        .stdin(Stdio::null());
    command.env("CARGO_TERM_COLOR", "never");
    // Otherwise rustup would follow the package's rust-toolchain file, and download a compiler.
    command.envs(
        toolchain
            .programs
            .get("rustc")
            .map(|rustc| ("RUSTC", rustc)),
    );
    command
}

/// The binary target that `program` stands for, and the package that has it.
fn choose_binary<'a>(
    program: &Path,
    manifest: &Path,
    packages: &'a BTreeMap<PathBuf, Package>,
) -> Result<Option<(&'a Package, &'a Target)>, SourceRefusal> {
    let binaries = |package: &'a Package| {
        package
            .targets
            .iter()
            .filter(|target| target.kind == ["bin"])
            .map(move |target| (package, target))
    };
    if !program.is_dir() {
        let mut all = packages.values().flat_map(binaries);
        return Ok(all.find(|(_, target)| files::normalized(&target.src_path) == program));
    }
    let own_package = packages.get(manifest);
    let mut candidates: Vec<_> = match own_package {
        Some(package) => binaries(package).collect(),
        // The folder is a workspace with no package of its own.
        None => packages.values().flat_map(binaries).collect(),
    };
    let names = candidates
        .iter()
        .map(|(_, target)| target.name.clone())
        .collect();
    if candidates.len() > 1 {
        candidates.retain(|(_, target)| {
            match own_package.and_then(|package| package.default_run.as_ref()) {
                Some(name) => target.name == *name,
                None => target.src_path == program.join("src/main.rs"),
            }
        });
        if candidates.is_empty() {
            return Err(SourceRefusal::SeveralTargets(names));
        }
    }
    Ok(candidates.pop())
}

fn needed_roots(
    manifest: &Path,
    patches: &[PathBuf],
    packages: &BTreeMap<PathBuf, Package>,
) -> Vec<PathBuf> {
    const UNNEEDED_KINDS: [&str; 4] = ["bin", "test", "bench", "example"];
    let mut pending: Vec<_> = patches.iter().map(|folder| folder.join(MANIFEST)).collect();
    pending.push(manifest.to_owned());
    let mut seen = BTreeSet::new();
    let mut roots = Vec::new();
    while let Some(next) = pending.pop() {
        let Some(package) = packages.get(&next).filter(|_| seen.insert(next.clone())) else {
            continue;
        };
        for target in &package.targets {
            if !UNNEEDED_KINDS.iter().any(|kind| target.kind == [*kind]) {
                roots.push(files::normalized(&target.src_path));
            }
        }
        let used = package
            .dependencies
            .iter()
            .filter(|dependency| dependency.kind.as_deref() != Some("dev"));
        pending
            .extend(used.filter_map(|dependency| Some(dependency.path.as_ref()?.join(MANIFEST))));
    }
    roots
}
