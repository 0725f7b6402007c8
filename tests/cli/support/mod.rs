//! A throw-away workspace, and `judge` run in it.

mod build_cache;
mod output;

pub use output::{CommandOutput, FinishedCommand};

use serde_json::Value;
use std::fs;
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");
pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

const HEADERS: &str = "#define _GNU_SOURCE\n#include <errno.h>\n#include <fcntl.h>\n#include <pthread.h>\n\
    #include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <sys/mman.h>\n\
    #include <sys/stat.h>\n#include <sys/wait.h>\n#include <time.h>\n#include <unistd.h>\n";

/// A C program with this body for `main`.
pub fn c(body: &str) -> String {
    c_with("", body)
}

pub fn c_with(declarations: &str, body: &str) -> String {
    format!("{HEADERS}{declarations}\nint main(int argc, char **argv) {{\n{body}\nreturn 0; }}\n")
}

pub fn echo() -> String {
    c("int ch; while ((ch = getchar()) != EOF) putchar(ch);")
}

pub fn sum() -> String {
    c(r#"long a, b; scanf("%ld %ld", &a, &b); printf("%ld\n", a + b);"#)
}

/// Prints the bytes that its input spells in hexadecimal, which no cleaning of the input changes.
pub fn unhex() -> String {
    c(r#"unsigned byte; while (scanf("%2x", &byte) == 1) putchar(byte);"#)
}

pub fn hex(bytes: impl AsRef<[u8]>) -> String {
    bytes
        .as_ref()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

pub struct Space {
    pub root: PathBuf,
    pub env: Vec<(String, String)>,
    dir: TempDir,
    unprivileged: bool,
}

impl Space {
    pub fn new() -> Self {
        Self::named("space")
    }

    pub fn named(name: &str) -> Self {
        let dir = tempfile::tempdir().unwrap();
        let root = dir.path().canonicalize().unwrap().join(name);
        fs::create_dir_all(&root).unwrap();
        let cache = build_cache::shared_cache_dir().to_str().unwrap().to_owned();
        Self {
            root,
            env: vec![("JUDGE_CACHE_DIR".into(), cache)],
            dir,
            unprivileged: false,
        }
    }

    /// One problem, `p`, with this C solution and the case `1`.
    pub fn with(solution: &str, input: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) -> Self {
        let space = Self::new();
        space
            .write("problems/p/solution.c", solution)
            .case("1", input, expected);
        space
    }

    /// A copy of a folder of the repository.
    pub fn copy(&self, from: &str, to: &str) -> &Self {
        let from = Path::new(REPOSITORY).join(from);
        for entry in walkdir::WalkDir::new(&from)
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file())
        {
            self.write(
                Path::new(to).join(entry.relative_path()),
                fs::read(entry.path()).unwrap(),
            );
        }
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<Path>) -> Self {
        self.env
            .push((name.into(), value.as_ref().to_str().unwrap().into()));
        self
    }

    pub fn own_cache(self) -> Self {
        let cache = self.beside("cache (é)");
        self.env("JUDGE_CACHE_DIR", cache)
    }

    /// As `nobody`, if the tests run as root.
    pub fn unprivileged(self) -> Self {
        let home = self.beside("home");
        let mut space = self.own_cache().env("HOME", &home);
        fs::create_dir_all(home).unwrap();
        space.unprivileged = fs::metadata(&space.root).unwrap().uid() == 0;
        if space.unprivileged {
            // Through cp, since a file that this process writes could still be open in a fork of it.
            assert!(
                Command::new("cp")
                    .arg(JUDGE)
                    .arg(space.beside("judge"))
                    .status()
                    .unwrap()
                    .success()
            );
        }
        space
    }

    /// A path outside the workspace.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.dir.path().canonicalize().unwrap().join(name)
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn script(&self, name: impl AsRef<Path>, body: &str) -> &Self {
        // A file cannot be executed while any process has it open for writing, and a process
        // that another test starts inherits our open files for a moment. So `cp` does the writing.
        let draft = self.beside("script draft");
        fs::write(&draft, format!("#!/bin/sh\n{body}\n")).unwrap();
        let path = self.path(&name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        assert!(
            Command::new("cp")
                .arg(draft)
                .arg(path)
                .status()
                .unwrap()
                .success()
        );
        self.chmod(name, 0o755)
    }

    pub fn chmod(&self, name: impl AsRef<Path>, mode: u32) -> &Self {
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(mode)).unwrap();
        self
    }

    pub fn link(&self, name: &str, target: impl AsRef<Path>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(self.path(target), self.path(name)).unwrap();
        self
    }

    pub fn remove(&self, name: &str) -> &Self {
        fs::remove_file(self.path(name))
            .or_else(|_| fs::remove_dir_all(self.path(name)))
            .unwrap();
        self
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A case of the problem `p`.
    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) -> &Self {
        self.write(format!("problems/p/tests/{name}.in"), input)
            .write(format!("problems/p/tests/{name}.out"), expected)
    }

    pub fn settings(&self, text: &str) -> &Self {
        self.write("problems/p/problem.toml", text)
    }

    /// Every file and folder of the workspace, with each file's content.
    pub fn snapshot(&self) -> Vec<(PathBuf, Option<Vec<u8>>)> {
        let entries = walkdir::WalkDir::new(&self.root)
            .sort_by_file_name()
            .into_iter()
            .map(Result::unwrap);
        entries
            .map(|entry| (entry.path().to_owned(), fs::read(entry.path()).ok()))
            .collect()
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = self.program(if self.unprivileged {
            self.beside("judge")
        } else {
            JUDGE.into()
        });
        command.args(shlex::split(args).unwrap());
        command
    }

    /// A shell command, in which `judge` is the binary under test.
    pub fn shell(&self, line: &str) -> FinishedCommand {
        let path = format!(
            "{}:{}",
            Path::new(JUDGE).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        let output = self
            .program("sh".into())
            .env("PATH", path)
            .args(["-c", line])
            .output()
            .unwrap();
        FinishedCommand::new(line, output)
    }

    pub fn program(&self, program: PathBuf) -> Command {
        let mut command = Command::new(program);
        for name in [
            "NO_COLOR",
            "CLICOLOR_FORCE",
            "GITHUB_ACTIONS",
            "GITHUB_STEP_SUMMARY",
            "JUDGE_LANDLOCK_ABI",
            "JUDGE_LOG",
            "JUDGE_PLATFORM",
        ] {
            command.env_remove(name);
        }
        command
            .current_dir(&self.root)
            .envs(self.env.iter().cloned())
            .stdin(Stdio::null());
        if self.unprivileged {
            assert!(
                Command::new("chown")
                    .args(["-R", "65534:65534"])
                    .arg(self.dir.path())
                    .status()
                    .unwrap()
                    .success()
            );
            command.uid(65534).gid(65534);
        }
        command
    }

    pub fn judge(&self, args: &str) -> FinishedCommand {
        FinishedCommand::new(args, self.command(args).output().unwrap())
    }

    pub fn judge_with_input(&self, args: &str, input: &str) -> FinishedCommand {
        let mut child = self
            .command(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // It may refuse the job without reading.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        FinishedCommand::new(args, child.wait_with_output().unwrap())
    }

    #[track_caller]
    pub fn report(&self, args: &str) -> Value {
        self.judge(&format!("{args} --format json")).into_report()
    }

    /// The first result of `judge run`.
    pub fn result(&self) -> Value {
        self.report("run")["results"][0].clone()
    }

    #[track_caller]
    pub fn assert_verdict(&self, verdict: &str) -> Value {
        let result = self.result();
        assert_eq!(result["verdict"], verdict, "{result:#}");
        result
    }
}

/// One field of each element, as text, joined by spaces.
pub fn each(list: &Value, field: &str) -> String {
    let text = |item: &Value| {
        item[field]
            .as_str()
            .map_or_else(|| item[field].to_string(), String::from)
    };
    list.as_array()
        .unwrap()
        .iter()
        .map(text)
        .collect::<Vec<_>>()
        .join(" ")
}

/// A report without what differs from run to run.
pub fn untimed(mut report: Value) -> Value {
    for result in report["results"].as_array_mut().unwrap() {
        result["time_bounds"] = Value::Null;
        for case in result["cases"].as_array_mut().unwrap() {
            for field in ["cpu_ms", "wall_ms", "memory_kib"] {
                case[field] = 0.into();
            }
        }
    }
    report
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(
            start.elapsed() < Duration::from_secs(90),
            "gave up waiting until {what}"
        );
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// How many processes have this text in their command line.
pub fn processes_with(text: &str) -> usize {
    let lines = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|entry| fs::read(entry.path().join("cmdline")).ok());
    lines
        .filter(|line| String::from_utf8_lossy(line).contains(text))
        .count()
}

pub fn signal(child: &std::process::Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}
