//! The numbers and words that are likely to matter: those in the reference, and the usual limits.

use super::fields::MAX_NUMBER;
use crate::text::parse_number;
use regex::bytes::Regex;
use std::collections::BTreeSet;
use std::sync::LazyLock;

static CONSTANT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r#"(?-u)\b(?<number>[0-9][0-9_']*(?:e[0-9]+)?)|["'](?<word>[!#-&(-\[\]-~]{1,20})["']"#;
    Regex::new(pattern).expect("the pattern is fixed, and valid")
});

pub struct Hints {
    pub numbers: BTreeSet<i128>,
    pub words: Vec<Vec<u8>>,
}

impl Hints {
    pub fn from_sources<'a>(sources: impl Iterator<Item = &'a [u8]>) -> Self {
        let powers_of_ten = (0..=18).map(|exponent| 10i128.pow(exponent));
        let limits_of_types = [7, 8, 15, 16, 31, 32, 63].map(|bits| 1 << bits);
        let mut numbers: BTreeSet<_> = powers_of_ten.chain(limits_of_types).chain([0]).collect();
        let mut words = BTreeSet::new();
        for constant in sources.flat_map(|text| CONSTANT.captures_iter(text)) {
            numbers.extend(constant.name("number").and_then(|n| value_of(n.as_bytes())));
            words.extend(constant.name("word").map(|word| word.as_bytes().to_vec()));
        }
        let words = words.into_iter().collect();
        Self { numbers, words }
    }
}

/// Such as `1_000`, `1'000` or `2e5`.
fn value_of(literal: &[u8]) -> Option<i128> {
    let literal = String::from_utf8_lossy(literal).replace(['_', '\''], "");
    let (digits, exponent) = literal.split_once('e').unwrap_or((&literal, "0"));
    let scale = 10i128.checked_pow(parse_number(exponent)?)?;
    let value = parse_number::<i128>(digits)?.checked_mul(scale)?;
    (value < MAX_NUMBER).then_some(value)
}
