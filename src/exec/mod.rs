//! Runs one program under limits, in the sandbox, and says what happened.
//!
//! [`Executor::execute`] is the only way in: it takes a [`Program`] and an [`Invocation`], and
//! returns an `Observation`. Solutions, checkers, interactors, validators, generators and
//! compilers all run through it. Nothing here knows of problems or verdicts.
//!
//! Programs are started by a *launcher*, which is a second copy of `judge` that stays small and
//! has one thread. A direct child of `judge` would inherit its peak memory and be slow to start.
//! Each launcher has one *working folder*, which is emptied before every run.
//!
//! | Module | Job |
//! |---|---|
//! | `executor` | The steps of one run |
//! | `program`, `invocation`, `placeholders` | What is to be run, and how |
//! | `input_files`, `work_folder` | Standard input, and files into the working folder and back out |
//! | `single`, `interaction`, `pipes`, `capture` | Reading what one program, or two, write as they run |
//! | `attached` | Running one program on `judge`'s own streams |
//! | `clues` | What may explain a failure to a person |
//! | `machine`, `doubts` | Whether the machine, and not the program, may be why a run failed |
//! | `launchers`, `launcher`, `command` | The launcher processes, and what they are told |
//! | `covers` | Which folders programs cannot even see into |
//! | `platform` | The sandbox and the measuring, which differ from system to system |
#![allow(unsafe_code)]

mod attached;
mod capture;
mod clues;
mod command;
mod covers;
mod doubts;
mod executor;
mod input_files;
mod interaction;
mod invocation;
mod launcher;
mod launchers;
mod machine;
mod pipes;
mod placeholders;
mod platform;
mod poll;
mod program;
mod single;
mod work_folder;

pub use executor::Executor;
pub use invocation::{
    Argument, BuildAccess, InitialFile, Interactor, Invocation, ReadBack, RunKind, Stdin,
};
pub use launcher::serve_if_launcher;
pub use launchers::Launchers;
pub use machine::low_limits;
pub use placeholders::Placeholders;
pub use program::{Allowances, BuildFile, Program};
