//! Finds the programs that a language's commands name, and the files that they need.

use super::language::{Language, Probe};
use super::{BuildEnvironment, visibility};
use crate::files;
use crate::model::{MissingToolchain, ToolProblem};
use bstr::ByteSlice;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(Debug)]
pub struct Toolchain {
    /// By the word that names them in a command.
    pub programs: BTreeMap<String, PathBuf>,
    pub readable: Vec<PathBuf>,
    /// The value of `PATH`.
    pub search_path: OsString,
    /// Changes whenever a program of the toolchain, or a library that it is told of, does.
    pub identity: blake3::Hash,
}

impl Toolchain {
    pub fn find(
        language: &Language,
        environment: &BuildEnvironment,
    ) -> Result<Self, MissingToolchain> {
        let commands = [&language.compile.0, &language.run.0];
        let named = commands
            .iter()
            .filter_map(|words| words.first())
            .filter(|word| !word.contains('{'));
        let mut programs = BTreeMap::new();
        let mut wanted: Vec<_> = visibility::system().collect();
        let mut search_path = Vec::new();
        let mut identity = blake3::Hasher::new();
        for name in named.chain(&language.needs).chain(&language.uses) {
            if programs.contains_key(name) {
                continue;
            }
            let tool = match Tool::find(name, &environment.languages.probes, &environment.root) {
                Ok(tool) => tool,
                Err(_) if language.uses.contains(name) => continue,
                Err(cause) => {
                    return Err(MissingToolchain {
                        language: language.name.clone(),
                        tool: name.clone(),
                        cause,
                    });
                }
            };
            identity.update(&tool.version);
            stamp(&tool.path, &mut identity);
            search_path.extend(tool.path.parent().map(Path::to_owned));
            wanted.extend(tool.installation);
            programs.insert(name.clone(), tool.path);
        }
        let in_commands = commands
            .iter()
            .flat_map(|words| words.iter().skip(1))
            .filter_map(|word| named_path(word));
        let in_settings = language
            .read
            .iter()
            .flat_map(|pattern| visibility::expand(&environment.resolve(pattern)));
        for library in in_commands.map(Path::to_owned).chain(in_settings) {
            stamp(&library, &mut identity);
            // These change by the moment, and are no libraries.
            if !["/proc", "/sys", "/dev"]
                .iter()
                .any(|live| library.starts_with(live))
            {
                files::walk(&library, files::Links::DoNotFollow)
                    .flatten()
                    .for_each(|entry| stamp(entry.path(), &mut identity));
            }
            wanted.push(library);
        }
        if language.compile.mentions("-fsanitize") {
            // A sanitizer reads its own memory map, and there is no way to grant just that.
            wanted.push("/proc".into());
        }
        search_path.extend(["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from));
        Ok(Self {
            programs,
            readable: visibility::without(wanted, &environment.hidden),
            search_path: std::env::join_paths(search_path).expect("no folder in it has a colon"),
            identity: identity.finalize(),
        })
    }
}

struct Tool {
    /// Not canonical: compilers and virtual environments go by the name that they are called by.
    path: PathBuf,
    installation: Vec<PathBuf>,
    version: Vec<u8>,
}

impl Tool {
    fn find(name: &str, probes: &[Probe], root: &Path) -> Result<Self, ToolProblem> {
        let found = which::which_in(name, std::env::var_os("PATH"), root)
            .map_err(|_| ToolProblem::NotOnPath)?;
        let file_name = files::file_name(&found);
        let family = file_name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let probe = probes
            .iter()
            .find(|probe| probe.programs.iter().any(|program| program == family));
        let mut tool = Self {
            path: found.clone(),
            installation: Vec::new(),
            version: Vec::new(),
        };
        if let Some(probe) = probe {
            let places = ask(&found, probe, root)?;
            let mut real = places.iter().map(|place| {
                if place.is_dir() {
                    place.join("bin").join(&file_name)
                } else {
                    place.clone()
                }
            });
            tool.path = real.find(|program| program.is_file()).unwrap_or(found);
            for home in places.iter().filter(|place| place.is_dir()) {
                tool.installation
                    .extend(probe.whole_folder.then(|| home.clone()));
                tool.installation.extend(visibility::software_in(home));
            }
        } else if ["cc", "c++", "clang"]
            .iter()
            .any(|part| file_name.replace("g++", "c++").contains(part))
        {
            // A wrapper such as ccache stays the same file while the compiler behind it changes.
            tool.version = Command::new(&found)
                .arg("--version")
                .stdin(Stdio::null())
                .output()
                .map(|said| said.stdout)
                .unwrap_or_default();
        }
        if tool
            .path
            .parent()
            .is_some_and(|dir| std::env::join_paths([dir]).is_err())
        {
            return Err(ToolProblem::ColonInPath);
        }
        for program in [Some(tool.path.clone()), tool.path.canonicalize().ok()]
            .into_iter()
            .flatten()
        {
            let prefix = program
                .parent()
                .filter(|dir| dir.ends_with("bin"))
                .and_then(Path::parent);
            tool.installation
                .extend(prefix.into_iter().flat_map(visibility::software_in));
            tool.installation.push(program);
        }
        Ok(tool)
    }
}

fn ask(program: &Path, probe: &Probe, root: &Path) -> Result<Vec<PathBuf>, ToolProblem> {
    let mut command = Command::new(program);
    let said = command
        .args(&probe.args)
        .current_dir(root)
        .stdin(Stdio::null())
        .output()
        .map_err(|cause| ToolProblem::CannotStart(cause.to_string()))?;
    if !said.status.success() {
        return Err(ToolProblem::Fails(
            said.stderr
                .lines()
                .next()
                .unwrap_or_default()
                .as_bstr()
                .to_string(),
        ));
    }
    let lines = said.stdout.lines().chain(said.stderr.lines());
    let places = lines.filter_map(|line| {
        line.trim_ascii()
            .strip_prefix(probe.label.as_bytes())?
            .to_path()
            .ok()
    });
    Ok(places
        .filter(|place| place.is_absolute())
        .map(Path::to_owned)
        .collect())
}

/// The file or folder in an argument such as `/opt/lib.a`, `-I/opt/include` or `--sysroot=/opt`.
fn named_path(word: &str) -> Option<&Path> {
    let (flag, path) = word.split_at(word.find('/')?);
    let path = Path::new(path);
    let is_flag = flag.is_empty() || (flag.starts_with('-') && !flag.contains(['.', '{']));
    (is_flag && path.parent().is_some() && path.exists()).then_some(path)
}

/// The change time is there because no tool can set it back.
fn stamp(path: &Path, identity: &mut blake3::Hasher) {
    let facts = path
        .metadata()
        .ok()
        .map(|file| (file.len(), file.ino(), file.ctime(), file.ctime_nsec()));
    identity.update(files::hash_value(&(path.as_os_str(), facts)).as_bytes());
}
