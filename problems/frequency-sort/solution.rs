//! Sorts each string's characters by falling frequency, then by kind, then in ascending order.

use std::cmp::Reverse;
use std::collections::BTreeMap;

fn rearrange(line: &str) -> String {
    let mut counts: BTreeMap<char, usize> = BTreeMap::new();
    for c in line.chars() {
        *counts.entry(c).or_default() += 1;
    }
    // ASCII already has uppercase before lowercase; only the digits must move to the end.
    let mut runs: Vec<(char, usize)> = counts.into_iter().collect();
    runs.sort_by_key(|&(c, count)| (Reverse(count), c.is_ascii_digit(), c));
    runs.into_iter()
        .flat_map(|(c, count)| std::iter::repeat_n(c, count))
        .collect()
}

pub fn solve(input: &str) -> String {
    input
        .split_ascii_whitespace()
        .skip(1)
        .map(|line| rearrange(line) + "\n")
        .collect()
}
