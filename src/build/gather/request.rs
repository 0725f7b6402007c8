//! What every step of gathering a program's files needs to know.

use crate::build::environment::BuildEnvironment;
use crate::model::{BuildSettings, Source};

pub struct Request<'a> {
    pub source: &'a Source,
    pub role: Role,
    /// The problem's settings.
    pub settings: &'a BuildSettings,
    /// The workspace's settings.
    pub environment: &'a BuildEnvironment,
}

/// What a program is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It gets the problem's included files, and must keep to its limits on language and size.
    Solution,
    /// A checker, an interactor, a validator or a generator.
    Helper,
}
