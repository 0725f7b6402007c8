//! Turns the keys `compare`, `ignore_case` and `float_tolerance` into a `Comparison`.
//!
//! A group inherits its comparison from its problem, and a problem from its workspace. Each of
//! them changes only what its own keys mention.

use super::file::SettingsFile;
use crate::load::units::FloatTolerance;
use crate::model::{Comparison, Layout, LetterCase, Tolerance};
use anyhow::Result;
use toml::Spanned;

/// The three keys, as one table of a settings file gives them.
pub struct ComparisonKeys<'a> {
    pub compare: Option<&'a Spanned<Layout>>,
    pub ignore_case: Option<bool>,
    pub float_tolerance: Option<FloatTolerance>,
}

impl ComparisonKeys<'_> {
    pub fn apply_to(&self, inherited: Comparison, file: &SettingsFile) -> Result<Comparison> {
        let mut comparison = inherited;
        if let Some(layout) = self.compare {
            comparison.layout = *layout.get_ref();
            if comparison.layout == Layout::Exact && self.float_tolerance.is_some() {
                return Err(file.error(
                    layout.span(),
                    "an exact comparison cannot have a float_tolerance; remove one of the two",
                ));
            }
            if comparison.layout == Layout::Pattern && self.float_tolerance.is_some() {
                return Err(file.error(
                    layout.span(),
                    "a pattern cannot have a float_tolerance; put [..] in place of the last \
                     digits, or use compare = \"numbers\"",
                ));
            }
            // Asking for a layout that has no use for a tolerance drops an inherited one.
            if !matches!(comparison.layout, Layout::Tokens | Layout::Numbers) {
                comparison.tolerance = None;
            }
        }
        if let Some(FloatTolerance(tolerance)) = self.float_tolerance {
            if comparison.layout != Layout::Numbers {
                comparison.layout = Layout::Tokens;
            }
            comparison.tolerance = Some(Tolerance {
                absolute: tolerance,
                relative: tolerance,
                exact_integers: true,
            });
        }
        match self.ignore_case {
            Some(true) => comparison.letter_case = LetterCase::Ignore,
            Some(false) => comparison.letter_case = LetterCase::Matters,
            None => {}
        }
        Ok(comparison)
    }
}
