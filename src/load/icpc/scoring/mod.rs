//! Makes a package's scoring tree, from the settings of the folders in `data/`.
//!
//! The two versions of the format score in different ways, which `legacy` and `modern` describe.
//! Drafts of 2025-09 use either way, so for a modern package the keys in its settings decide.

mod keys;
mod legacy;
mod modern;

use super::folder::Folder;
use super::package::Package;
use super::version::Version;
use crate::files;
use crate::load::errors::Unsupported;
use crate::model::{Case, Group, Member};
use anyhow::{Context, Result, bail};
use keys::{LEGACY_KEYS, MODERN_KEYS};

pub struct Scoring {
    pub tree: Group,
    /// The version whose way of scoring the package uses.
    pub version: Version,
}

pub fn read(package: &Package<'_>, root: &Folder) -> Result<Scoring> {
    let version = if package.is_legacy() || root.sets_anywhere(&LEGACY_KEYS) {
        Version::Legacy
    } else {
        Version::Modern
    };
    let tree = if !package.metadata.is_scored {
        // With its defaults, the legacy way gives the right verdict for either version.
        legacy::pass_fail_tree(root)
    } else if version == Version::Modern {
        modern::tree(root)
    } else if root.sets_anywhere(&MODERN_KEYS) {
        let feature = "2025-09 scoring keys (max_score, score_aggregation, require_pass) \
                       in a package that is graded the legacy way";
        bail!(Unsupported(feature.into()));
    } else {
        legacy::scored_tree(package, root)
    };
    let tree = tree.with_context(|| files::shown(&package.data_dir()))?;
    Ok(Scoring { tree, version })
}

/// Names in each case the group that holds it in the tree, which may be above its own folder.
pub fn assign_groups(group: &Group, cases: &mut [Case]) {
    for member in &group.members {
        match member {
            Member::Case(case) => cases[*case].group.clone_from(&group.name),
            Member::Group(subgroup) => assign_groups(subgroup, cases),
        }
    }
}
