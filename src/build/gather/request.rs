//! What every step of gathering a program's files needs to know.

use crate::build::cargo::CargoPlan;
use crate::build::environment::BuildEnvironment;
use crate::model::{BuildSettings, Source};
use std::sync::Arc;

pub struct Request<'a> {
    pub source: &'a Source,
    pub role: Role,
    /// The problem's settings.
    pub settings: &'a BuildSettings,
    /// The workspace's settings.
    pub environment: &'a BuildEnvironment,
    /// Set if the program is a Cargo package.
    pub cargo_plan: Option<Arc<CargoPlan>>,
}

/// What a program is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It gets the problem's included files, and must keep to its limits on language and size.
    Solution,
    /// A checker, an interactor, a validator or a generator.
    Helper,
}
