//! The facts about a run from which the machine's part in it is judged.

use crate::exec::program::BuildFile;
use crate::model::{Exit, Observation, Stop};
use bstr::ByteSlice;
use std::path::{Path, PathBuf};

/// With these codes, the checkers and validators of an ICPC package give their answers.
const ANSWER_CODES: [i32; 3] = [0, 42, 43];
/// A shell exits with this plus the number of the signal that killed its command.
const SHELL_SIGNAL_BASE: i32 = 128;
/// How much is searched at each end of standard output, where compilers and the JVM complain.
const SEARCHED_BYTES: usize = 16 << 10;

pub struct EndedRun<'a> {
    pub observation: &'a Observation,
    pub build_files: &'a [BuildFile],
    pub working_folder: &'a Path,
    /// False if the working folder was empty both before and after the run.
    pub used_working_folder: bool,
    /// The folders that it could write in besides.
    pub other_folders: &'a [PathBuf],
    /// The most bytes that its files were seen to hold. `None` if it was not seen to have any.
    pub file_bytes: Option<u64>,
}

impl EndedRun<'_> {
    /// True if the program exceeded a limit of its own, or was stopped as no longer needed. A
    /// shortage explains neither. It can explain a program that hangs.
    pub(super) fn is_explained(&self) -> bool {
        let Observation {
            termination,
            limits,
            ..
        } = self.observation;
        !matches!(termination.stop, None | Some(Stop::Wall))
            || termination.memory > limits.memory
            || termination.cpu > limits.time
    }

    pub(super) fn has_failed(&self) -> bool {
        let observation = self.observation;
        match observation.termination.exit {
            // One of its threads may have died of an exception all the same.
            Exit::Code(code) if ANSWER_CODES.contains(&code) => observation
                .runtime_messages
                .shows_crash(&observation.stderr.end.bytes),
            _ => true,
        }
    }

    /// True if the program is a script, and this signal killed its last command.
    pub(super) fn reports_signal(&self, signal: i32) -> bool {
        self.observation.termination.exit == Exit::Code(SHELL_SIGNAL_BASE + signal)
    }

    /// True if it printed one of `messages`, in any letter case. They must be in lower case.
    pub(super) fn printed_any(&self, messages: &[&str]) -> bool {
        let Observation { stdout, stderr, .. } = self.observation;
        let stdout = &stdout.bytes;
        let searched = stdout.len().min(SEARCHED_BYTES);
        let texts = [
            &stderr.start[..],
            &stderr.end.bytes[..],
            &stdout[..searched],
            &stdout[stdout.len() - searched..],
        ];
        for text in texts {
            let text = text.to_ascii_lowercase();
            if messages.iter().any(|message| text.contains_str(message)) {
                return true;
            }
        }
        false
    }
}
