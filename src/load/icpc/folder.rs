//! The tree of folders in a package's `data/`, each with its settings and its cases.

use super::yaml::Settings;
use std::ops::Range;

pub struct Folder {
    /// Its path from `data/`, such as `secret/group1`.
    pub name: String,
    /// What its own settings file says. `None` if it has no such file.
    pub local_settings: Option<Settings>,
    /// The local settings, and those that it inherits from the folders above it.
    pub all_settings: Settings,
    /// In the order in which they run. A folder with no case at any depth is left out.
    pub items: Vec<Item>,
    /// The indices in the suite of its cases, at any depth.
    pub cases: Range<usize>,
}

pub enum Item {
    /// The index of a case in the suite.
    Case(usize),
    Folder(Folder),
}

impl Folder {
    pub fn subfolders(&self) -> impl Iterator<Item = &Self> {
        self.items.iter().filter_map(|item| match item {
            Item::Folder(folder) => Some(folder),
            Item::Case(_) => None,
        })
    }

    /// Whether its own settings file has one of these keys.
    pub fn sets_locally(&self, keys: &[&str]) -> bool {
        let Some(settings) = &self.local_settings else {
            return false;
        };
        keys.iter().any(|key| settings.contains_key(*key))
    }

    /// Whether its own settings file, or that of any folder below it, has one of these keys.
    pub fn sets_anywhere(&self, keys: &[&str]) -> bool {
        self.sets_locally(keys) || self.subfolders().any(|folder| folder.sets_anywhere(keys))
    }
}
