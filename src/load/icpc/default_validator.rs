//! Expresses the format's default output validator, with its flags, as a built-in comparison.

use super::version::Version;
use crate::compare::parse_float;
use crate::model::{Comparison, Layout, LetterCase, Tolerance};
use anyhow::{Result, bail};

pub fn comparison(flags: &[String], version: Version) -> Result<Comparison> {
    let mut comparison = Comparison {
        layout: Layout::Tokens,
        letter_case: LetterCase::IgnoreAscii,
        tolerance: None,
    };
    // Every value that is given for each kind of tolerance. The last one counts.
    let mut absolute = Vec::new();
    let mut relative = Vec::new();
    let mut words = flags.iter();
    while let Some(flag) = words.next() {
        match flag.as_str() {
            "case_sensitive" => comparison.letter_case = LetterCase::Matters,
            "space_change_sensitive" => comparison.layout = Layout::SpacedTokens,
            "float_absolute_tolerance" => absolute.push(tolerance_after(flag, words.next())?),
            "float_relative_tolerance" => relative.push(tolerance_after(flag, words.next())?),
            "float_tolerance" => {
                let tolerance = tolerance_after(flag, words.next())?;
                absolute.push(tolerance);
                relative.push(tolerance);
            }
            _ => bail!(
                "the default output validator has no flag \"{flag}\"; \
                 correct it in the package's settings"
            ),
        }
        if version == Version::Modern && (absolute.len() > 1 || relative.len() > 1) {
            bail!("{flag} sets a tolerance that is already set; give each once");
        }
    }
    if !absolute.is_empty() || !relative.is_empty() {
        comparison.tolerance = Some(Tolerance {
            absolute: absolute.pop().unwrap_or(0.0),
            relative: relative.pop().unwrap_or(0.0),
            exact_integers: false,
        });
    }
    Ok(comparison)
}

fn tolerance_after(flag: &str, next_word: Option<&String>) -> Result<f64> {
    match next_word.and_then(|word| parse_float(word.as_bytes())) {
        Some(tolerance) if tolerance >= 0.0 => Ok(tolerance),
        _ => bail!("{flag} must be followed by a number that is not negative"),
    }
}
