//! The facts about one run of one program.

use serde::{Deserialize, Serialize};
use std::time::Duration;

/// The most processes and threads, counted together, that a program may have at once.
pub const MAX_TASKS: usize = 1024;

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

/// Why a program was stopped, or which limit it was found to have passed when it ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    Wall,
    Memory,
    /// It printed too much.
    Output,
    /// It left too much in its working folder.
    Files,
    /// It had more than [`MAX_TASKS`] processes and threads.
    Tasks,
    /// `judge` had no more use for it.
    Asked,
}
