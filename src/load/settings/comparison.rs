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
            // A tolerance applies to tokens, so asking for another layout drops an inherited one.
            if comparison.layout != Layout::Tokens {
                comparison.tolerance = None;
            }
        }
        if let Some(FloatTolerance(tolerance)) = self.float_tolerance {
            comparison.layout = Layout::Tokens;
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
