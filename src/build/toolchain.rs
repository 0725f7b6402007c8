//! Finds a language's *toolchain*: the tools that its commands name, and the files that they read.
//!
//! A *tool* is a program on this machine, such as `rustc` or `python3`. What is on `PATH` under
//! that name is often a shim of a version manager, such as rustup or pyenv, which starts the real
//! tool. So some tools are run once, to ask where they are installed or which version they are.
//!
//! Those runs are started directly, and not through `exec`. The sandbox has to be told which files
//! a tool may read, and that is what the question is meant to find out. A shim also needs the
//! user's environment and home folder, which the sandbox takes away. No sandbox is needed here: the
//! tools are the user's own, their arguments are fixed, and they are given no program's code.

use super::environment::BuildEnvironment;
use super::file_state::FileState;
use super::language::{Language, LocationQuery};
use super::visibility;
use crate::files::{self, Links};
use crate::model::{MissingToolchain, ToolProblem};
use blake3::{Hash, Hasher};
use bstr::ByteSlice;
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tracing::debug;

/// These come after the tools' own folders in a program's `PATH`.
const SYSTEM_SEARCH_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
/// Where a linker looks for libraries without being told to.
const LIBRARY_FOLDERS: [&str; 4] = [
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/lib",
    "/usr/lib64",
];
/// The kernel makes up the files in these folders, and they change all the time.
const VIRTUAL_FOLDERS: [&str; 3] = ["/proc", "/sys", "/dev"];
/// A tool with one of these in its name is taken to be a C or C++ compiler.
const C_COMPILER_NAMES: [&str; 4] = ["cc", "c++", "g++", "clang"];

#[derive(Debug)]
pub struct Toolchain {
    /// The path of each tool, by the word that names it in a command.
    pub programs: BTreeMap<String, PathBuf>,
    /// What the sandbox must let the tools read.
    pub readable: Vec<PathBuf>,
    /// The tools, and the paths that the language's settings name, with their links unresolved.
    pub named_paths: Vec<PathBuf>,
    /// The value of `PATH` for the tools.
    pub search_path: OsString,
    /// Environment variables with which the tools find what is installed for this user alone.
    pub variables: BTreeMap<String, String>,
    /// A hash that changes whenever a tool does, or a library that the language's settings name.
    pub identity: Hash,
}

impl Toolchain {
    pub fn find(
        language: &Language,
        environment: &BuildEnvironment,
    ) -> Result<Self, MissingToolchain> {
        let mut programs = BTreeMap::new();
        let mut wanted: Vec<_> = visibility::system().collect();
        let mut search_path = Vec::new();
        let mut variables = BTreeMap::new();
        let mut identity = Hasher::new();

        for tool in find_tools(language, environment)? {
            identity.update(&tool.version);
            hash_file_state(&tool.path, &mut identity);
            search_path.extend(tool.path.parent().map(Path::to_owned));
            wanted.extend(tool.installation);
            variables.extend(tool.variables);
            programs.insert(tool.name, tool.path);
        }
        let mut named_paths = libraries(language, environment);
        for library in &named_paths {
            hash_library_state(library, &mut identity);
            wanted.push(library.clone());
        }
        named_paths.extend(programs.values().cloned());
        for archive in static_libraries(language) {
            hash_file_state(&archive, &mut identity);
        }
        if language.compile.mentions("-fsanitize") {
            // A sanitizer reads its own memory map, and there is no way to grant just that.
            wanted.push("/proc".into());
        }
        search_path.extend(SYSTEM_SEARCH_PATH.map(PathBuf::from));

        Ok(Self {
            programs,
            named_paths,
            readable: visibility::without(wanted, &environment.hidden),
            search_path: std::env::join_paths(search_path)
                .expect("`Tool::find` refuses a folder with a colon in its path"),
            variables,
            identity: identity.finalize(),
        })
    }
}

fn find_tools(
    language: &Language,
    environment: &BuildEnvironment,
) -> Result<Vec<Tool>, MissingToolchain> {
    let mut tools: Vec<Tool> = Vec::new();
    for name in tool_names(language) {
        if tools.iter().any(|tool| tool.name == *name) {
            continue;
        }
        match Tool::find(name, environment) {
            Ok(tool) => tools.push(tool),
            Err(cause) if language.uses.contains(name) => {
                debug!(tool = name, ?cause, "going on without an optional tool");
            }
            Err(cause) => {
                return Err(MissingToolchain {
                    language: language.name.clone(),
                    tool: name.clone(),
                    cause,
                });
            }
        }
    }
    Ok(tools)
}

fn tool_names(language: &Language) -> Vec<&String> {
    let mut names = Vec::new();
    for command in [&language.compile, &language.run] {
        // A command that starts with a placeholder, such as `{exe}`, runs what the build made.
        if let Some(first_word) = command.words.first()
            && !first_word.contains('{')
        {
            names.push(first_word);
        }
    }
    names.extend(&language.needs);
    names.extend(&language.uses);
    names
}

struct Tool {
    name: String,
    /// Links in this are not resolved, because compilers and Python's virtual environments behave
    /// according to the path by which they are started.
    path: PathBuf,
    /// The files and folders that the tool needs to read.
    installation: Vec<PathBuf>,
    variables: BTreeMap<String, String>,
    /// What `--version` prints, if the tool is a C or C++ compiler.
    version: Vec<u8>,
}

impl Tool {
    fn find(name: &str, environment: &BuildEnvironment) -> Result<Self, ToolProblem> {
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
            let answer = ask_for_locations(&tool.path, query, &environment.root)?;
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
#[derive(Default)]
struct LocationAnswer {
    /// Each is the real tool or a folder that it is installed in.
    locations: Vec<PathBuf>,
    /// Folders of modules elsewhere, such as the one that `pip install --user` fills.
    libraries: Vec<PathBuf>,
    variables: BTreeMap<String, String>,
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

/// The files and folders that the language names, in its commands' arguments or under `read`.
fn libraries(language: &Language, environment: &BuildEnvironment) -> Vec<PathBuf> {
    let mut libraries = Vec::new();
    for command in [&language.compile, &language.run] {
        for argument in command.words.iter().skip(1) {
            if let Some(path) = path_in_argument(argument) {
                libraries.push(path.to_owned());
            }
        }
    }
    for pattern in &language.read {
        libraries.extend(visibility::expand(&environment.resolve(pattern)));
    }
    libraries
}

/// The file or folder in an argument such as `/opt/lib.a`, `-I/opt/include` or `--sysroot=/opt`.
fn path_in_argument(argument: &str) -> Option<&Path> {
    let (flag, path) = argument.split_at(argument.find('/')?);
    let path = Path::new(path);
    // In `-I./lib` and `-I{dir}/lib`, the slash is in the middle of a path.
    let is_absolute = flag.is_empty() || (flag.starts_with('-') && !flag.contains(['.', '{']));
    let is_root = path.parent().is_none();
    (is_absolute && !is_root && path.exists()).then_some(path)
}

fn hash_library_state(library: &Path, identity: &mut Hasher) {
    hash_file_state(library, identity);
    if VIRTUAL_FOLDERS.iter().any(|dir| library.starts_with(dir)) {
        return;
    }
    for entry in files::walk(library, Links::DoNotFollow) {
        match entry {
            Ok(entry) => hash_file_state(entry.path(), identity),
            // What `judge` cannot read, a compiler cannot read either. A library that is too large
            // to walk is still usable, though a change in the rest of it goes unnoticed.
            Err(error) => debug!(?library, %error, "part of a library is not in the cache key"),
        }
    }
}

/// The archives that an argument such as `-lgmp` may stand for. A linker copies their code into
/// the executable, whereas a shared library is read anew at every run.
fn static_libraries(language: &Language) -> Vec<PathBuf> {
    let multiarch = format!("/usr/lib/{}-linux-gnu", std::env::consts::ARCH);
    let mut archives = Vec::new();
    for word in &language.compile.words {
        if let Some(name) = word.strip_prefix("-l") {
            for folder in LIBRARY_FOLDERS.into_iter().chain([multiarch.as_str()]) {
                archives.push(Path::new(folder).join(format!("lib{name}.a")));
            }
        }
    }
    archives
}

fn hash_file_state(path: &Path, identity: &mut Hasher) {
    let state = FileState::of(path);
    identity.update(files::hash_value(&(path.as_os_str(), state)).as_bytes());
}
