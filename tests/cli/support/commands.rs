//! Running `judge` and other commands in a workspace.
//!
//! Arguments are given as one string, which is split into words as a shell would split it.

use super::output::FinishedCommand;
use super::processes::count_processes_with;
use super::workspace::Workspace;
use serde_json::Value;
use std::io::{ErrorKind, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

/// The id of the user `nobody`, and of its group.
const NOBODY: u32 = 65534;

/// These change what `judge` does, so a test must not inherit them from whoever runs it.
const IGNORED_VARIABLES: [&str; 7] = [
    "CLICOLOR_FORCE",
    "GITHUB_ACTIONS",
    "GITHUB_STEP_SUMMARY",
    "JUDGE_LANDLOCK_ABI",
    "JUDGE_LOG",
    "JUDGE_PLATFORM",
    "NO_COLOR",
];

impl Workspace {
    pub fn judge(&self, args: &str) -> FinishedCommand {
        FinishedCommand::new(args, self.judge_command(args).output().unwrap())
    }

    pub fn judge_with_input(&self, args: &str, input: &str) -> FinishedCommand {
        let mut child = self
            .judge_command(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let written = child.stdin.take().unwrap().write_all(input.as_bytes());
        if let Err(error) = written {
            // `judge` may refuse its arguments and exit without reading.
            assert_eq!(error.kind(), ErrorKind::BrokenPipe);
        }
        FinishedCommand::new(args, child.wait_with_output().unwrap())
    }

    /// Runs `judge` and returns its JSON report.
    #[track_caller]
    pub fn report(&self, args: &str) -> Value {
        self.judge(&format!("{args} --format json")).into_report()
    }

    /// The first result of `judge run`.
    #[track_caller]
    pub fn first_result(&self) -> Value {
        self.report("run")["results"][0].clone()
    }

    /// Checks the verdict of the first result of `judge run`, and returns that result.
    #[track_caller]
    pub fn assert_verdict(&self, verdict: &str) -> Value {
        let result = self.first_result();
        assert_eq!(result["verdict"], verdict, "{result:#}");
        result
    }

    /// Runs a shell command, in which `judge` is the binary under test.
    pub fn shell(&self, line: &str) -> FinishedCommand {
        let judge_dir = self.judge_path.parent().unwrap();
        let path = format!("{}:{}", judge_dir.display(), std::env::var("PATH").unwrap());
        let mut shell = self.command(Path::new("sh"));
        shell.env("PATH", path).args(["-c", line]);
        FinishedCommand::new(line, shell.output().unwrap())
    }

    /// Opens a page of the workspace in Chromium, with no window.
    pub fn chromium(&self, options: &str, page: &str) -> FinishedCommand {
        self.shell(&format!(
            "chromium --headless --disable-gpu --disable-quic --no-first-run \
             --disable-background-networking --disable-component-update --disable-sync \
             $(test $(id -u) = 0 && echo --no-sandbox) --user-data-dir=../profile \
             {options} file://$PWD/{page}"
        ))
    }

    /// Compiles a C program that shell commands can then run as `../NAME`.
    #[track_caller]
    pub fn compile_tool(&self, name: &str, source: &str) -> &Self {
        self.write(format!("../{name}.c"), source)
            .shell(&format!("cc -w -o ../{name} ../{name}.c"))
            .exits(0);
        self
    }

    /// How many processes are running a program from the build cache. The cache must be private,
    /// or the programs of other tests are counted too.
    pub fn count_running_programs(&self) -> usize {
        count_processes_with(self.cache_dir().to_str().unwrap())
    }

    /// `judge` with these arguments, for a test that starts and stops it by itself.
    pub fn judge_command(&self, args: &str) -> Command {
        let mut command = self.command(&self.judge_path);
        command.args(shlex::split(args).unwrap());
        command
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        for name in IGNORED_VARIABLES {
            command.env_remove(name);
        }
        command
            .current_dir(&self.root)
            .envs(&self.variables)
            .stdin(Stdio::null());
        if self.runs_as_nobody {
            self.give_files_to_nobody();
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    fn give_files_to_nobody(&self) {
        let status = Command::new("chown")
            .args(["-R", &format!("{NOBODY}:{NOBODY}")])
            .arg(self.temp_dir.path())
            .status()
            .unwrap();
        assert!(status.success());
    }
}
