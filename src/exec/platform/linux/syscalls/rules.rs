//! A short way to write seccomp filters with `seccompiler`.
//!
//! A *condition* tests one argument of a system call. A *rule* is a list of conditions that must
//! all hold. A call *matches* if any one of its rules holds, or if it was added without rules.

use anyhow::Result;
use libc::{c_int, c_long};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};
use std::collections::BTreeMap;

/// The calls that one filter matches.
#[derive(Default)]
pub struct Rules {
    by_call: BTreeMap<i64, Vec<SeccompRule>>,
}

impl Rules {
    /// Matches each of `calls`, whatever its arguments.
    pub fn add_calls(&mut self, calls: &[c_long]) {
        for &call in calls {
            self.by_call.insert(call, Vec::new());
        }
    }

    /// Matches `call` if any of `rules` holds. This replaces what was added for it before.
    pub fn add_call_if(&mut self, call: c_long, rules: Vec<SeccompRule>) {
        self.by_call.insert(call, rules);
    }

    /// Compiles a filter that allows only the calls that match.
    pub fn allow_and_fail_others_with(self, errno: c_int) -> Result<BpfProgram> {
        self.compile(SeccompAction::Allow, SeccompAction::Errno(errno as u32))
    }

    /// Compiles a filter that allows only the calls that do not match.
    pub fn fail_with(self, errno: c_int) -> Result<BpfProgram> {
        self.compile(SeccompAction::Errno(errno as u32), SeccompAction::Allow)
    }

    fn compile(self, on_match: SeccompAction, otherwise: SeccompAction) -> Result<BpfProgram> {
        let architecture = std::env::consts::ARCH.try_into()?;
        let filter = SeccompFilter::new(self.by_call, otherwise, on_match, architecture)?;
        Ok(filter.try_into()?)
    }
}

/// An argument of a system call. Only its low 32 bits are compared: the kernel ignores the others
/// in an `int`, so a program could otherwise get past a test by setting them.
#[derive(Clone, Copy)]
pub struct Argument {
    index: u8,
}

/// Some of the bits of an argument.
#[derive(Clone, Copy)]
pub struct MaskedArgument {
    argument: Argument,
    mask: c_int,
}

impl Argument {
    /// The first argument is at index 0.
    pub fn at(index: u8) -> Self {
        Self { index }
    }

    pub fn masked(self, mask: c_int) -> MaskedArgument {
        MaskedArgument {
            argument: self,
            mask,
        }
    }

    pub fn equals(self, value: c_int) -> Result<SeccompCondition> {
        self.condition(SeccompCmpOp::Eq, value)
    }

    pub fn differs_from(self, value: c_int) -> Result<SeccompCondition> {
        self.condition(SeccompCmpOp::Ne, value)
    }

    pub fn is_one_of(self, values: &[c_int]) -> Result<Vec<SeccompRule>> {
        self.rule_for_each(&SeccompCmpOp::Eq, values)
    }

    fn rule_for_each(self, test: &SeccompCmpOp, values: &[c_int]) -> Result<Vec<SeccompRule>> {
        let mut rules = Vec::new();
        for &value in values {
            let condition = self.condition(test.clone(), value)?;
            rules.push(SeccompRule::new(vec![condition])?);
        }
        Ok(rules)
    }

    fn condition(self, test: SeccompCmpOp, value: c_int) -> Result<SeccompCondition> {
        let value = u64::from(value.cast_unsigned());
        let condition = SeccompCondition::new(self.index, SeccompCmpArgLen::Dword, test, value)?;
        Ok(condition)
    }
}

impl MaskedArgument {
    pub fn equals(self, value: c_int) -> Result<SeccompCondition> {
        self.argument.condition(self.test(), value)
    }

    pub fn is_one_of(self, values: &[c_int]) -> Result<Vec<SeccompRule>> {
        self.argument.rule_for_each(&self.test(), values)
    }

    fn test(self) -> SeccompCmpOp {
        SeccompCmpOp::MaskedEq(u64::from(self.mask.cast_unsigned()))
    }
}
