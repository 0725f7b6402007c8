//! The settings of the built-in comparison of an output with its expected file.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Comparison {
    pub layout: Layout,
    pub letter_case: LetterCase,
    /// `None` compares numbers as text.
    pub tolerance: Option<Tolerance>,
}

impl Comparison {
    pub const EXACT: Self = Self {
        layout: Layout::Exact,
        letter_case: LetterCase::Matters,
        tolerance: None,
    };
}

// Which differences are ignored. Settings call this `compare`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    // Line by line, ignoring spaces at the ends of lines and blank lines at the end.
    #[default]
    Lines,
    // Word by word, ignoring all white space.
    Tokens,
    // Byte by byte.
    Exact,
    // Number by number, ignoring all other text.
    Numbers,
    // Like `Lines`, with the wildcards `[..]` and `...` in the expected file.
    Pattern,
    /// Word by word, and the white space between the words must be equal too.
    #[serde(skip_deserializing)]
    SpacedTokens,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum LetterCase {
    #[default]
    Matters,
    IgnoreAscii,
    Ignore,
}

/// Two numbers match if they are within either of the two tolerances.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// True if an expected integer that is printed as an integer must be equal.
    pub exact_integers: bool,
}
