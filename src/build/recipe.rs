//! All that one build is made from.

use super::sources::Sources;
use super::toolchain::Toolchain;
use std::sync::Arc;

#[derive(Clone)]
pub struct Recipe {
    pub sources: Sources,
    pub toolchain: Arc<Toolchain>,
    /// The class to start from, if the problem names one.
    pub entry: Option<String>,
}
