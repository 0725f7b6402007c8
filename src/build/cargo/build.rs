//! Runs Cargo: outside the sandbox to fetch dependencies, and inside it to compile.
//!
//! The user's own programs share one [`CargoFolder`]. Students share another, from which all that
//! is theirs is removed after each build. A student's package with a build script or a procedural
//! macro could change what others use, so it gets a folder of its own.

use super::folder::CargoFolder;
use super::plan::{CargoPlan, users_cargo};
use super::{LOCK_FILE, MANIFEST, manifest, settings};
use crate::build::cache::Cache;
use crate::build::compile::{Compiled, Compiler};
use crate::build::program::{EXECUTABLE, toolchain_program};
use crate::build::sources::Sources;
use crate::build::toolchain::Toolchain;
use crate::exec::{Argument, BuildAccess, Invocation, Placeholders, RunKind};
use crate::files;
use crate::model::{CompileError, CompileFailure, Limits, MachineFault, Observation, RunError};
use blake3::Hash;
use bstr::ByteSlice;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// The limits for a compiler are multiplied by these, since dependencies are compiled too.
const TIME_FACTOR: u32 = 40;
const STUDENTS_TIME_FACTOR: u32 = 4;
const MEMORY_FACTOR: u64 = 2;
/// More compilers at once would not fit the memory limit.
const MAX_JOBS: usize = 4;

pub struct CargoBuild<'a> {
    pub plan: &'a CargoPlan,
    pub cache: &'a Cache,
    /// The key of the folder that this build may share.
    pub shared_key: Hash,
    pub may_download: bool,
}

/// One of the JSON lines that Cargo prints about what it built.
#[derive(Deserialize)]
struct Message {
    executable: Option<PathBuf>,
    target: Option<MessageTarget>,
}

#[derive(Deserialize)]
struct MessageTarget {
    src_path: PathBuf,
}

#[derive(Deserialize)]
struct LockFile {
    package: Vec<LockedPackage>,
}

#[derive(Deserialize)]
struct LockedPackage {
    name: String,
    /// `None` for a local package.
    source: Option<String>,
}

/// Runs Cargo in the sandbox for one build.
struct SandboxedCargo<'a> {
    folder: &'a CargoFolder,
    manifest: PathBuf,
    readable: Vec<PathBuf>,
    limits: Limits,
}

impl CargoBuild<'_> {
    /// Puts the executable into the build in `root`.
    pub fn compile(&self, compiler: &mut Compiler<'_, '_>, root: &Path) -> Compiled {
        let plan = self.plan;
        let sources = compiler.write_complete_sources(root)?;
        let own_home = (plan.is_student_package && may_run_code(&sources))
            .then(|| self.cache.draft())
            .transpose()?;
        let home = match &own_home {
            Some(draft) => draft.path().to_owned(),
            None => self.cache.folder(&self.shared_key)?,
        };
        let folder = CargoFolder::lock(&home)?;
        folder.hold_only(&self.files_to_build(&sources))?;
        let manifest = folder.copy_of(&plan.manifest);
        if !plan.is_student_package
            && let Err(fault) = self.fetch(&compiler.recipe.toolchain, &manifest)
        {
            folder.finish()?;
            return Err(fault);
        }
        let settings = settings::read((!plan.is_student_package).then(|| plan.package_dir()))?;
        let cargo = SandboxedCargo {
            readable: folder.set_up_home(settings)?,
            folder: &folder,
            manifest,
            limits: self.limits(compiler.limits),
        };

        let mut args = vec!["--quiet", "--message-format=json-render-diagnostics"];
        args.extend(
            plan.binary
                .as_deref()
                .map_or(vec!["--bins"], |name| vec!["--bin", name]),
        );
        let mut observation = match cargo.run(compiler, &sources.language.compile.words, &args) {
            // Cargo knows what an interrupted build left unfinished.
            Err(RunError::Cancelled) if !plan.is_student_package => {
                folder.finish()?;
                return Err(RunError::Cancelled);
            }
            result => result?,
        };
        let executables = take_executables(&mut observation, &folder);
        let mut result = compiler.result_of(observation, root)?;
        if result.is_ok() {
            result = copy_executable(&executables, &folder, &sources.dir_in(root))?;
        }
        if !plan.is_student_package || cargo.remove_local_packages(compiler)? {
            folder.finish()?;
        }
        Ok(result)
    }

    fn limits(&self, usual: Limits) -> Limits {
        let factor = if self.plan.is_student_package {
            STUDENTS_TIME_FACTOR
        } else {
            TIME_FACTOR
        };
        Limits {
            time: usual.time * factor,
            memory: usual.memory * MEMORY_FACTOR,
            ..usual
        }
    }

    fn files_to_build(&self, sources: &Sources) -> BTreeMap<PathBuf, Vec<u8>> {
        let root = &self.plan.workspace_root;
        let manifests = sources.files.keys().filter(|path| path.ends_with(MANIFEST));
        let below_root =
            manifests.filter_map(|path| path.parent()?.strip_prefix(root).into_iter().next());
        let mut other_packages: Vec<String> = below_root
            .map(|folder| folder.to_string_lossy().into())
            .collect();
        other_packages.retain(|folder| !folder.is_empty());

        let mut files = sources.files.clone();
        for (path, text) in files
            .iter_mut()
            .filter(|(path, _)| path.ends_with(MANIFEST))
        {
            let is_root = path.parent() == Some(root);
            *text = manifest::for_build(text, is_root.then(|| other_packages.clone()));
        }
        for path in &self.plan.all_roots {
            files.entry(path.clone()).or_default();
        }
        files
    }

    /// Uses the network only if something is missing. `manifest` is the copy, so that Cargo writes
    /// no lock file into the user's folder.
    fn fetch(&self, toolchain: &Toolchain, manifest: &Path) -> Result<(), RunError> {
        let cargo = || users_cargo(toolchain, &self.plan.manifest);
        let version = cargo().arg("-vV").output()?.stdout;
        let host = version
            .lines()
            .find_map(|line| line.strip_prefix(b"host: "));
        let fetch = |flags: &[&str]| {
            let mut command = cargo();
            command
                .args(["fetch", "--quiet"])
                .args(flags)
                .arg("--manifest-path")
                .arg(manifest);
            // Otherwise the dependencies for every other platform would be fetched too.
            command.args(host.map(|host| format!("--target={}", host.as_bstr())));
            tracing::debug!(?command, "fetching dependencies");
            command.output()
        };
        let mut output = fetch(&["--offline"])?;
        if !output.status.success() && self.may_download {
            output = fetch(&[])?;
        }
        if output.status.success() {
            return Ok(());
        }
        Err(MachineFault::NoDependencies(output.stderr.trim_end().to_str_lossy().into()).into())
    }
}

impl SandboxedCargo<'_> {
    fn run(
        &self,
        compiler: &mut Compiler<'_, '_>,
        words: &[String],
        args: &[&str],
    ) -> Result<Observation, RunError> {
        let CargoFolder {
            home,
            sources,
            target,
            ..
        } = self.folder;
        let mut program = toolchain_program(compiler.recipe, words, Placeholders::default(), home);
        let jobs =
            std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_JOBS));
        for (name, value) in [
            ("CARGO_HOME", home.to_string_lossy().into()),
            ("CARGO_TARGET_DIR", target.to_string_lossy().into()),
            ("CARGO_BUILD_JOBS", jobs.to_string()),
            ("CARGO_INCREMENTAL", "0".into()),
        ] {
            program.env.insert(name.into(), value);
        }
        let mut words: Vec<OsString> = args.iter().map(OsString::from).collect();
        words.extend([
            "--offline".into(),
            "--manifest-path".into(),
            self.manifest.clone().into(),
        ]);
        let invocation = Invocation {
            args: words.into_iter().map(Argument::Word).collect(),
            kind: RunKind::Compiler(BuildAccess {
                // Cargo reads the settings in every folder above, and fails if it may not.
                current_dir: "/".into(),
                readable: [std::slice::from_ref(home), &self.readable].concat(),
                writable: vec![sources.clone(), target.clone()],
            }),
            ..Invocation::new(self.limits)
        };
        compiler.executor.execute(&program, &invocation)
    }

    /// Returns whether all that was compiled from the package's own files is gone.
    fn remove_local_packages(&self, compiler: &mut Compiler<'_, '_>) -> Result<bool, RunError> {
        // Cargo writes the lock file before it compiles anything.
        let Some(text) = files::if_exists(fs::read(self.manifest.with_file_name(LOCK_FILE)))?
        else {
            return Ok(true);
        };
        let lock_file: LockFile = toml::from_slice(&text).map_err(anyhow::Error::from)?;
        let mut args = vec!["clean", "--release"];
        for package in lock_file
            .package
            .iter()
            .filter(|package| package.source.is_none())
        {
            args.extend(["--package", &package.name]);
        }
        let cargo = &compiler.recipe.sources.language.compile.words[..1];
        Ok(self.run(compiler, cargo, &args)?.failure().is_none())
    }
}

fn may_run_code(sources: &Sources) -> bool {
    let mut files = sources.files.iter();
    files.any(|(path, text)| {
        path.ends_with("build.rs") || (path.ends_with(MANIFEST) && manifest::may_run_code(text))
    })
}

/// Returns each executable with its first source file, and removes Cargo's JSON lines from the
/// observation.
fn take_executables(
    observation: &mut Observation,
    folder: &CargoFolder,
) -> Vec<(PathBuf, PathBuf)> {
    let mut executables = Vec::new();
    let mut text = Vec::new();
    for line in observation.stdout.bytes.lines_with_terminator() {
        match serde_json::from_slice::<Message>(line) {
            Ok(message) => executables.extend(
                message
                    .executable
                    .zip(message.target.map(|target| target.src_path)),
            ),
            Err(_is_not_json) => text.extend_from_slice(line),
        }
    }
    observation.stdout.bytes = text.replace(folder.sources.as_os_str().as_encoded_bytes(), "");
    executables
}

fn copy_executable(
    executables: &[(PathBuf, PathBuf)],
    folder: &CargoFolder,
    dir: &Path,
) -> Compiled {
    let chosen = match executables {
        [only] => Some(only),
        several => several
            .iter()
            .find(|(_, source)| source.ends_with("src/main.rs")),
    };
    // A build script could have put a link to any file in the executable's place.
    let real = chosen.map(|(path, _)| files::real_path(path));
    let Some(path) = real.filter(|path| path.starts_with(&folder.target) && path.is_file()) else {
        return Ok(Err(CompileError {
            cause: CompileFailure::NoSingleBinary,
            message: Vec::new(),
        }));
    };
    fs::copy(path, dir.join(EXECUTABLE))?;
    Ok(Ok(()))
}
