//! Recognises the kinds of difference that are easy to overlook in a diff.

use super::stream::matches;
use crate::model::{Comparison, Data, Hint, Layout, LetterCase};
use anyhow::Result;

/// For an output that does not match under `comparison`.
pub fn hint(comparison: &Comparison, expected: &Data, output: &Data) -> Result<Option<Hint>> {
    let ignoring_white_space = Comparison {
        layout: Layout::Tokens,
        ..*comparison
    };
    let ignoring_case = Comparison {
        letter_case: LetterCase::Ignore,
        ..*comparison
    };
    Ok(if matches(&ignoring_white_space, expected, output)? {
        Some(Hint::OnlyWhiteSpaceDiffers)
    } else if matches(&ignoring_case, expected, output)? {
        Some(Hint::OnlyLetterCaseDiffers)
    } else {
        None
    })
}
