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

use super::cache::Cache;
use super::environment::BuildEnvironment;
use super::file_state::FileState;
use super::language::Language;
use super::tool::Tool;
use super::visibility;
use crate::files::{self, Links};
use crate::model::MissingToolchain;
use blake3::{Hash, Hasher};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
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
        cache: &Cache,
    ) -> Result<Self, MissingToolchain> {
        let mut programs = BTreeMap::new();
        let mut wanted: Vec<_> = visibility::system().collect();
        let mut search_path = Vec::new();
        let mut variables = BTreeMap::new();
        let mut identity = Hasher::new();

        for tool in find_tools(language, environment, cache)? {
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
    cache: &Cache,
) -> Result<Vec<Tool>, MissingToolchain> {
    let mut tools: Vec<Tool> = Vec::new();
    for name in tool_names(language) {
        if tools.iter().any(|tool| tool.name == *name) {
            continue;
        }
        match Tool::find(name, environment, cache) {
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
    if VIRTUAL_FOLDERS.iter().any(|dir| library.starts_with(dir)) {
        return;
    }
    hash_file_state(library, identity);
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
