//! The versions of the package format.

use crate::load::errors::Unsupported;

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    Legacy,
    /// 2025-09, or one of its drafts.
    Modern,
}

impl Version {
    /// `name` is the value of `problem_format_version`.
    pub fn named(name: &str) -> Result<Self, Unsupported> {
        match name {
            "legacy" | "legacy-icpc" => Ok(Self::Legacy),
            "2023-07-draft" | "2023-07" | "2025-09-draft" | "2025-09" => Ok(Self::Modern),
            _ => Err(Unsupported(format!(
                "version \"{name}\" of the package format"
            ))),
        }
    }
}
