//! The numbers and words that are likely to matter: those in the reference, and the usual limits.

use super::fields::MAX_NUMBER;
use crate::text::parse_number;
use fastrand::Rng;
use regex::bytes::Regex;
use std::collections::BTreeSet;
use std::sync::LazyLock;

static CONSTANT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r#"(?-u)\b(?<number>[0-9][0-9_']*(?:e[0-9]+)?)|["'](?<word>[!#-&(-\[\]-~]{1,20})["']"#;
    Regex::new(pattern).expect("the pattern is fixed, and valid")
});

pub struct Hints {
    /// The numbers in the reference.
    constants: Vec<i128>,
    /// Those, the usual limits, and the bounds that were found.
    pub numbers: BTreeSet<i128>,
    pub words: Vec<Vec<u8>>,
}

impl Hints {
    pub fn from_sources<'a>(sources: impl Iterator<Item = &'a [u8]>) -> Self {
        let (mut constants, mut words) = (BTreeSet::new(), BTreeSet::new());
        for found in sources.flat_map(|text| CONSTANT.captures_iter(text)) {
            constants.extend(found.name("number").and_then(|n| value_of(n.as_bytes())));
            words.extend(found.name("word").map(|word| word.as_bytes().to_vec()));
        }
        let mut numbers = constants.clone();
        numbers.extend((0..=18).map(|exponent| 10i128.pow(exponent)));
        numbers.extend([7, 8, 15, 16, 31, 32, 63].map(|bits| 1 << bits));
        numbers.insert(0);
        Self {
            // Other steps make small numbers often enough.
            constants: constants.range(5..).copied().collect(),
            numbers,
            words: words.into_iter().collect(),
        }
    }

    /// Most often one from the reference, since that may treat it specially.
    pub fn choose_number(&self, rng: &mut Rng) -> i128 {
        let constant = rng.choice(&self.constants).filter(|_| rng.usize(..3) > 0);
        *constant.or(rng.choice(&self.numbers)).unwrap_or(&0)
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
