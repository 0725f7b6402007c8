//! Lets the launcher start processes under a filter that forbids its programs to do so.
//!
//! The launcher and its programs run under the same filters, and a filter cannot see who is
//! calling. It can see arguments, though, and `clone` has one that the kernel ignores unless a
//! flag asks for it: `parent_tid`. So the filter allows `clone` to make a process only if that
//! argument holds a random 64-bit number, the *fork password*, which only the launcher knows.
//! `ptrace` is allowed in the same way, with the password as a fifth argument that it does not use.
//!
//! A program cannot learn the password. Exec replaces the memory and registers that held it,
//! Landlock keeps the program from inspecting the launcher, and reading a filter back from the
//! kernel takes `ptrace`, which itself takes the password.

use anyhow::Result;
use rustix::rand::{GetRandomFlags, getrandom};
use seccompiler::{SeccompCmpArgLen, SeccompCmpOp, SeccompCondition};

/// The position of `parent_tid` among the arguments of the `clone` system call.
const PARENT_TID_ARGUMENT: u8 = 2;
const AFTER_PTRACE_ARGUMENTS: u8 = 4;

#[derive(Clone, Copy)]
pub struct ForkPassword(u64);

impl ForkPassword {
    pub fn random() -> Result<Self> {
        let mut bytes = [0; 8];
        getrandom(&mut bytes, GetRandomFlags::empty())?;
        Ok(Self(u64::from_ne_bytes(bytes)))
    }

    /// The value to pass to `clone` as `parent_tid`, or to `ptrace` after its own arguments.
    pub fn as_argument(self) -> u64 {
        self.0
    }

    /// The condition that a call of `ptrace` carries this password.
    pub fn is_given_to_ptrace(self) -> Result<SeccompCondition> {
        Ok(SeccompCondition::new(
            AFTER_PTRACE_ARGUMENTS,
            SeccompCmpArgLen::Qword,
            SeccompCmpOp::Eq,
            self.0,
        )?)
    }

    /// The condition that a call of `clone` does not carry this password.
    pub fn is_missing(self) -> Result<SeccompCondition> {
        Ok(SeccompCondition::new(
            PARENT_TID_ARGUMENT,
            SeccompCmpArgLen::Qword,
            SeccompCmpOp::Ne,
            self.0,
        )?)
    }
}
