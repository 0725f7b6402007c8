//! The facts about one run of one program. Nothing here says whether the program was right.

use super::{Limits, Output};
use bstr::ByteSlice;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// The most processes and threads, counted together, that a program may have at once.
pub const MAX_THREADS: usize = 1024;

/// What `execute` returns.
#[derive(Clone, Debug)]
pub struct Observation {
    pub termination: Termination,
    /// The limits that applied, including what the program's language adds to them.
    pub limits: Limits,
    /// Empty if the program talked with an interactor.
    pub stdout: Output,
    pub stderr: Stderr,
    /// What it left in its working folder. Empty unless the invocation asked for that.
    pub files: FileSet,
    pub interaction: Option<Box<Interaction>>,
    pub runtime_messages: Arc<RuntimeMessages>,
    pub clues: Clues,
}

/// Facts that can explain a failure, and that never change a verdict.
#[derive(Clone, Debug, Default)]
pub struct Clues {
    /// Its source names an input file, and it read nothing from standard input.
    pub looked_for_input_file: bool,
    pub wrote_files: bool,
    /// Its language has a debug build that would say more about a crash.
    pub could_be_debugged: bool,
    /// The first line of its own source that a debug build names on standard error.
    pub crash_site: Option<String>,
}

/// How a program ended, and what it used.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Termination {
    pub exit: Exit,
    /// `None` if the program ended by itself and left nothing over a limit.
    pub stop: Option<Stop>,
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// True if the program was looked at while it ran, so that time spent waiting for a core
    /// could be told from time spent asleep.
    pub sampled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

/// Why a program was stopped, or which limit it was found to have exceeded when it ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    Wall,
    Memory,
    /// It printed too much.
    Output,
    /// It left too much in its working folder.
    Files,
    /// It had more than [`MAX_THREADS`] processes and threads.
    Threads,
    /// `judge` had no more use for it.
    Asked,
}

/// Standard error can be of any length, so only its start and its end are kept. They may overlap.
#[derive(Clone, Debug, Default)]
pub struct Stderr {
    pub start: Vec<u8>,
    pub end: Tail,
}

/// The last bytes of a text.
#[derive(Clone, Debug, Default)]
pub struct Tail {
    pub bytes: Vec<u8>,
    /// How many bytes came before these.
    pub dropped: u64,
}

impl Tail {
    /// The length of the whole text.
    pub fn total(&self) -> u64 {
        self.dropped + self.bytes.len() as u64
    }
}

/// The contents of a working folder, by their paths within it.
pub type FileSet = BTreeMap<PathBuf, FileContent>;

#[derive(Clone, Debug)]
pub enum FileContent {
    /// Only a solution's file that is to be judged can be long. Any other is held whole.
    File(Output),
    Folder,
    /// Something is there, such as a named pipe or a broken link, but it cannot be read as a file.
    Unreadable,
}

/// The other side of a run in which the program talked with an interactor.
#[derive(Clone, Debug)]
pub struct Interaction {
    pub interactor: Observation,
    /// True if the interactor ended without having been shown that the solution had ended.
    pub interactor_ended_first: bool,
    pub stall: Option<Stall>,
    pub transcript: Transcript,
}

/// A part of a conversation. The solution's lines start with `> `, and the interactor's with `< `.
#[derive(Clone, Debug)]
pub enum Transcript {
    End(Tail),
    /// Of a long conversation whose end was not recorded.
    Start(Vec<u8>),
}

/// Why a conversation made no progress until one of the programs had to be stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stall {
    /// Each was waiting for the other to write.
    BothReading,
    /// The solution did not read what the interactor had written.
    SolutionNotReading,
    SolutionAsleep,
    /// The interactor was asleep, or did not end after the solution had.
    Interactor,
}

/// The texts by which a language's runtime reports on standard error why a program died.
#[derive(Debug, Default)]
pub struct RuntimeMessages {
    pub out_of_memory: Vec<String>,
    /// Such as the first line of a stack trace.
    pub crashed: Vec<String>,
}

impl RuntimeMessages {
    pub fn shows_out_of_memory(&self, text: &[u8]) -> bool {
        self.out_of_memory
            .iter()
            .any(|sign| text.contains_str(sign))
    }

    pub fn shows_crash(&self, text: &[u8]) -> bool {
        self.crashed.iter().any(|sign| text.contains_str(sign))
    }
}
