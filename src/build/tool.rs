//! Finds one compiler or interpreter, and the files that it is installed with.
//!
//! What is on `PATH` may be only a *shim*, with which a version manager chooses the real tool. A
//! shim cannot work in the sandbox, so the tool is asked where it really is.

use super::cache::Cache;
use super::environment::BuildEnvironment;
use super::language::LocationQuery;
use super::remembered::{Answer, remembered};
use super::visibility;
use crate::files;
use crate::model::ToolProblem;
use bstr::ByteSlice;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tracing::debug;

/// A tool with one of these in its name is taken to be a C or C++ compiler.
const C_COMPILER_NAMES: [&str; 4] = ["cc", "c++", "g++", "clang"];
/// An environment variable that starts with one of these may change where a tool says it is.
const RELEVANT_VARIABLES: [&str; 8] = [
    "PATH", "HOME", "RUSTUP_", "PYENV_", "PYTHON", "JAVA_", "JDK_", "GO",
];

pub struct Tool {
    pub name: String,
    /// Links in this are not resolved, because compilers and Python's virtual environments behave
    /// according to the path by which they are started.
    pub path: PathBuf,
    /// The files and folders that the tool needs to read.
    pub installation: Vec<PathBuf>,
    pub variables: BTreeMap<String, String>,
    /// What `--version` prints, if the tool is a C or C++ compiler.
    pub version: Vec<u8>,
}

impl Tool {
    pub fn find(
        name: &str,
        environment: &BuildEnvironment,
        cache: &Cache,
    ) -> Result<Self, ToolProblem> {
        let path = which::which_in(name, std::env::var_os("PATH"), &environment.root)
            .map_err(|_| ToolProblem::NotOnPath)?;
        let file_name = files::file_name(&path);
        let mut tool = Self {
            name: name.to_owned(),
            path,
            installation: Vec::new(),
            variables: BTreeMap::new(),
            version: Vec::new(),
        };

        if let Some(query) = location_query_for(&file_name, environment) {
            let answer = locations(&tool.path, query, &environment.root, cache)?;
            if let Some(real_tool) = program_among(&answer.locations, &file_name) {
                tool.path = real_tool;
            }
            tool.installation = software_among(&answer.locations, query);
            tool.installation.extend(answer.libraries);
            tool.variables = answer.variables;
        } else if C_COMPILER_NAMES.iter().any(|part| file_name.contains(part)) {
            // A wrapper such as ccache stays the same file while the compiler behind it changes.
            tool.version = ask_for_version(&tool.path);
        }

        // Some of conda's tools are scripts that find the real tool through this variable.
        if let Some(prefix) = conda_environment_of(&tool.path) {
            let prefix = prefix.to_string_lossy().into();
            tool.variables.insert("CONDA_PREFIX".into(), prefix);
        }

        if let Some(folder) = tool.path.parent()
            && std::env::join_paths([folder]).is_err()
        {
            return Err(ToolProblem::ColonInPath);
        }

        // If the tool is a link, it may need files from around both ends of the link.
        tool.installation.extend(installed_with(&tool.path));
        match tool.path.canonicalize() {
            Ok(target) => tool.installation.extend(installed_with(&target)),
            // If the tool has gone since it was found, starting it reports that.
            Err(error) => debug!(tool = ?tool.path, %error, "cannot resolve the tool's path"),
        }
        Ok(tool)
    }
}

fn location_query_for<'a>(
    file_name: &str,
    environment: &'a BuildEnvironment,
) -> Option<&'a LocationQuery> {
    let is_version_part = |character: char| character.is_ascii_digit() || character == '.';
    let without_version = file_name.trim_end_matches(is_version_part);
    let mut queries = environment.languages.location_queries.iter();
    queries.find(|query| query.programs.iter().any(|name| name == without_version))
}

/// What a tool says about its installation.
#[derive(Default, Serialize, Deserialize)]
struct LocationAnswer {
    /// Each is the real tool or a folder that it is installed in.
    locations: Vec<PathBuf>,
    /// Folders of modules elsewhere, such as the one that `pip install --user` fills.
    libraries: Vec<PathBuf>,
    variables: BTreeMap<String, String>,
}

fn locations(
    tool: &Path,
    query: &LocationQuery,
    workspace: &Path,
    cache: &Cache,
) -> Result<LocationAnswer, ToolProblem> {
    let queried_tool = query
        .ask
        .as_ref()
        .map_or(tool.to_owned(), |other| tool.with_file_name(other));
    if !queried_tool.is_file() {
        return Ok(LocationAnswer::default());
    }
    let real = files::real_path(&queried_tool);
    let mut variables: Vec<_> = std::env::vars_os().collect();
    variables.retain(|(name, _)| {
        RELEVANT_VARIABLES
            .iter()
            .any(|start| name.as_bytes().starts_with_str(start))
    });
    variables.sort();
    let question = (
        queried_tool.as_os_str(),
        real.as_os_str(),
        &query.args,
        workspace.as_os_str(),
        variables,
    );
    remembered(cache, &question, || {
        let value = ask_for_locations(&queried_tool, query, workspace)?;
        let program = program_among(&value.locations, &files::file_name(&queried_tool));
        let mut depends_on = match &program {
            Some(program) if files::real_path(program) == real => Some(Vec::new()),
            _ => version_manager_files(&queried_tool, workspace),
        };
        if let Some(paths) = &mut depends_on {
            paths.push(queried_tool.clone());
            paths.extend(program);
            paths.extend(
                value
                    .locations
                    .iter()
                    .map(|folder| folder.join("pyvenv.cfg")),
            );
        }
        Ok(Answer { value, depends_on })
    })
}

/// The files by which rustup or pyenv chooses what `shim` starts. `None` for any other manager.
fn version_manager_files(shim: &Path, workspace: &Path) -> Option<Vec<PathBuf>> {
    let folder = shim.parent()?;
    let is_rustup = folder.join("rustup").is_file() && shim.ends_with("rustc");
    let is_pyenv = folder.ends_with("shims")
        && folder.with_file_name("versions").is_dir()
        && folder.join("python").is_file();
    let (global, names): (_, &[&str]) = if is_rustup {
        let home = std::env::var_os("RUSTUP_HOME").map(PathBuf::from);
        let home = home.or_else(|| Some(dirs::home_dir()?.join(".rustup")))?;
        (
            vec![home.join("settings.toml")],
            &["rust-toolchain", "rust-toolchain.toml"],
        )
    } else if is_pyenv {
        (
            vec![
                folder.with_file_name("version"),
                folder.with_file_name("versions"),
            ],
            &[".python-version"],
        )
    } else {
        return None;
    };
    let local = workspace
        .ancestors()
        .flat_map(|dir| names.iter().map(|name| dir.join(name)));
    Some(local.chain(global).collect())
}

/// The tool runs in the workspace, where a version manager may find its settings.
fn ask_for_locations(
    tool: &Path,
    query: &LocationQuery,
    workspace: &Path,
) -> Result<LocationAnswer, ToolProblem> {
    let output = Command::new(tool)
        .args(&query.args)
        .current_dir(workspace)
        .stdin(Stdio::null())
        .output()
        .map_err(|error| ToolProblem::CannotStart(error.to_string()))?;
    if !output.status.success() {
        let first_line = output.stderr.lines().next().unwrap_or_default();
        return Err(ToolProblem::Fails(first_line.as_bstr().to_string()));
    }

    let mut answer = LocationAnswer::default();
    // Java answers on standard error.
    for line in output.stdout.lines().chain(output.stderr.lines()) {
        if let Some(folder) = line.strip_prefix(b"library: ") {
            answer.libraries.push(OsStr::from_bytes(folder).into());
        } else if let Some(variable) = line.strip_prefix(b"variable: ")
            && let Some((name, value)) = variable.to_str_lossy().split_once('=')
        {
            answer.variables.insert(name.into(), value.into());
        } else if let Some(after_label) = line.trim_ascii().strip_prefix(query.label.as_bytes()) {
            let path = Path::new(OsStr::from_bytes(after_label));
            if path.is_absolute() {
                answer.locations.push(path.to_owned());
            }
        }
    }
    Ok(answer)
}

/// The first location that is a file, or that has the file `bin/FILE_NAME`.
fn program_among(locations: &[PathBuf], file_name: &str) -> Option<PathBuf> {
    for location in locations {
        let program = if location.is_dir() {
            location.join("bin").join(file_name)
        } else {
            location.clone()
        };
        if program.is_file() {
            return Some(program);
        }
    }
    None
}

/// What a tool may read in the folders that it is installed in.
fn software_among(locations: &[PathBuf], query: &LocationQuery) -> Vec<PathBuf> {
    let mut software = Vec::new();
    for folder in locations.iter().filter(|location| location.is_dir()) {
        if query.whole_folder {
            software.push(folder.clone());
        }
        software.extend(visibility::software_in(folder));
    }
    software
}

fn ask_for_version(tool: &Path) -> Vec<u8> {
    let mut command = Command::new(tool);
    command.arg("--version").stdin(Stdio::null());
    match command.output() {
        Ok(output) => output.stdout,
        Err(error) => {
            // The version only goes into the cache key. A build reports a tool that cannot start.
            debug!(?tool, %error, "cannot ask for the tool's version");
            Vec::new()
        }
    }
}

fn conda_environment_of(program: &Path) -> Option<&Path> {
    let prefix = program.parent()?.parent()?;
    prefix.join("conda-meta").is_dir().then_some(prefix)
}

/// A program, and the software under `PREFIX` if the program is `PREFIX/bin/NAME`.
fn installed_with(program: &Path) -> Vec<PathBuf> {
    let mut paths = vec![program.to_owned()];
    if let Some(folder) = program.parent()
        && folder.ends_with("bin")
        && let Some(prefix) = folder.parent()
    {
        paths.extend(visibility::software_in(prefix));
    }
    paths
}
