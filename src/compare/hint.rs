//! Recognises the kinds of difference that are easy to overlook in a diff.

use super::matching::first_mismatch;
use crate::model::{Comparison, Hint, Layout, LetterCase};

/// For an output that does not match under `comparison`.
pub fn hint(comparison: &Comparison, expected: &[u8], output: &[u8]) -> Option<Hint> {
    let ignoring_white_space = Comparison {
        layout: Layout::Tokens,
        ..*comparison
    };
    let ignoring_case = Comparison {
        letter_case: LetterCase::Ignore,
        ..*comparison
    };
    if output.is_empty() {
        Some(Hint::PrintedNothing)
    } else if first_mismatch(&ignoring_white_space, expected, output).is_none() {
        Some(Hint::OnlyWhiteSpaceDiffers)
    } else if first_mismatch(&ignoring_case, expected, output).is_none() {
        Some(Hint::OnlyLetterCaseDiffers)
    } else {
        None
    }
}
