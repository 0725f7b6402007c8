//! A temporary workspace, and the files in it. `commands` adds the methods that run `judge` there.
//!
//! The workspace is a folder inside a temporary folder, so a test can also put files outside it.
//! Most tests need only one problem, which is called `p`.

use super::build_cache::shared_cache_dir;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;
use walkdir::WalkDir;

pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

pub struct Workspace {
    /// Where commands run, and where relative paths start.
    pub root: PathBuf,
    pub(super) judge_path: PathBuf,
    pub(super) variables: BTreeMap<&'static str, OsString>,
    pub(super) runs_as_nobody: bool,
    pub(super) temp_dir: TempDir,
}

impl Workspace {
    pub fn new() -> Self {
        Self::named("workspace")
    }

    pub fn named(folder_name: &str) -> Self {
        let temp_dir = tempfile::tempdir().unwrap();
        let root = temp_dir.path().canonicalize().unwrap().join(folder_name);
        fs::create_dir_all(&root).unwrap();
        Self {
            root,
            judge_path: env!("CARGO_BIN_EXE_judge").into(),
            variables: BTreeMap::from([("JUDGE_CACHE_DIR", shared_cache_dir().into())]),
            runs_as_nobody: false,
            temp_dir,
        }
    }

    /// A workspace with the problem `p`, which has this C solution and one case, called `1`.
    pub fn with_problem(
        solution: &str,
        input: impl AsRef<[u8]>,
        expected: impl AsRef<[u8]>,
    ) -> Self {
        let workspace = Self::new();
        workspace
            .write("problems/p/solution.c", solution)
            .write_case("1", input, expected);
        workspace
    }

    pub fn with_env(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.variables.insert(name, value.into());
        self
    }

    /// Uses an empty build cache that no other test does. Its name is awkward on purpose.
    pub fn with_private_cache(self) -> Self {
        let cache_dir = self.outside_path("cache (é)");
        self.with_env("JUDGE_CACHE_DIR", cache_dir)
    }

    /// Runs commands as `nobody` if the tests run as root, whom file permissions do not stop.
    pub fn unprivileged(self) -> Self {
        let home = self.outside_path("home");
        fs::create_dir_all(&home).unwrap();
        let mut workspace = self.with_private_cache().with_env("HOME", home);
        let is_root = fs::metadata(&workspace.root).unwrap().uid() == 0;
        if is_root {
            // `nobody` may be unable to reach the build folder.
            let copy = workspace.outside_path("judge");
            copy_executable(&workspace.judge_path, &copy);
            workspace.judge_path = copy;
            workspace.runs_as_nobody = true;
        }
        workspace
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.join(name)
    }

    /// A path that is outside the workspace, but is removed with it.
    pub fn outside_path(&self, name: &str) -> PathBuf {
        self.temp_dir.path().canonicalize().unwrap().join(name)
    }

    pub fn cache_dir(&self) -> &Path {
        Path::new(&self.variables["JUDGE_CACHE_DIR"])
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        fs::write(self.create_parents(name), content).unwrap();
        self
    }

    /// Writes a case of the problem `p`.
    pub fn write_case(
        &self,
        name: &str,
        input: impl AsRef<[u8]>,
        expected: impl AsRef<[u8]>,
    ) -> &Self {
        self.write(format!("problems/p/tests/{name}.in"), input)
            .write(format!("problems/p/tests/{name}.out"), expected)
    }

    /// Replaces the settings of the problem `p`.
    pub fn write_settings(&self, text: &str) -> &Self {
        self.write("problems/p/problem.toml", text)
    }

    /// Writes an executable shell script.
    pub fn write_script(&self, name: impl AsRef<Path>, body: &str) -> &Self {
        let draft = self.outside_path("script draft");
        fs::write(&draft, format!("#!/bin/sh\n{body}\n")).unwrap();
        copy_executable(&draft, &self.create_parents(&name));
        self.chmod(name, 0o755)
    }

    pub fn copy_from_repository(&self, folder: &str) -> &Self {
        for entry in WalkDir::new(Path::new(REPOSITORY).join(folder)) {
            let entry = entry.unwrap();
            if entry.file_type().is_file() {
                let name = Path::new(folder).join(entry.relative_path());
                self.write(name, fs::read(entry.path()).unwrap());
            }
        }
        self
    }

    pub fn chmod(&self, name: impl AsRef<Path>, mode: u32) -> &Self {
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(mode)).unwrap();
        self
    }

    /// Makes `name` a symbolic link. The target is relative to the workspace, as all paths are.
    pub fn link(&self, name: &str, target: impl AsRef<Path>) -> &Self {
        std::os::unix::fs::symlink(self.path(target), self.create_parents(name)).unwrap();
        self
    }

    /// Removes a file, a link or a whole folder.
    pub fn remove(&self, name: &str) -> &Self {
        let path = self.path(name);
        if path.symlink_metadata().unwrap().is_dir() {
            fs::remove_dir_all(path).unwrap();
        } else {
            fs::remove_file(path).unwrap();
        }
        self
    }

    /// Every path in the workspace, with its content if it is a file.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let mut snapshot = BTreeMap::new();
        for entry in WalkDir::new(&self.root) {
            let path = entry.unwrap().path().to_owned();
            let content = path.is_file().then(|| fs::read(&path).unwrap());
            snapshot.insert(path, content);
        }
        snapshot
    }

    /// Creates the folders above a file, and returns the file's full path.
    fn create_parents(&self, name: impl AsRef<Path>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }
}

/// A file cannot be executed while any process has it open for writing, and a process that another
/// test starts inherits our open files for a moment. So `cp` does the writing.
fn copy_executable(from: &Path, to: &Path) {
    let status = Command::new("cp").arg(from).arg(to).status().unwrap();
    assert!(status.success());
}
