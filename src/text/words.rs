//! Writes counts, times, sizes and shell arguments for a person to read.

use std::time::Duration;

const KIB: u64 = 1024;
const MIB: u64 = 1024 * KIB;
const GIB: u64 = 1024 * MIB;
const MAX_NAMED: usize = 10;

/// `1 case` or `2 cases`. The noun must form its plural with an `s`.
pub fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// The first few names, separated by commas, and a count of the rest.
pub fn short_list(names: &[String]) -> String {
    let (named, rest) = names.split_at(names.len().min(MAX_NAMED));
    match rest.len() {
        0 => named.join(", "),
        more => format!("{}, and {more} more", named.join(", ")),
    }
}

/// `1.5 ms`, `150 ms` or `1.52 s`.
pub fn millis(milliseconds: f64) -> String {
    // Each bound is the point at which rounding would give `10.0 ms` or `1000 ms`.
    match milliseconds {
        ..9.95 => format!("{milliseconds:.1} ms"),
        ..999.5 => format!("{milliseconds:.0} ms"),
        _ => {
            let hundredths = (milliseconds / 10.0).round();
            format!("{} s", hundredths / 100.0)
        }
    }
}

pub fn duration(time: Duration) -> String {
    millis(time.as_secs_f64() * 1000.0)
}

/// `12 bytes`, `1.5 KiB` or `256 MiB`, with at most one decimal.
pub fn size(bytes: u64) -> String {
    let (unit, unit_name) = match bytes {
        ..KIB => return count(bytes as usize, "byte"),
        KIB..MIB => (KIB, "KiB"),
        MIB..GIB => (MIB, "MiB"),
        GIB.. => (GIB, "GiB"),
    };
    let tenths = (bytes as f64 * 10.0 / unit as f64).round();
    format!("{} {unit_name}", tenths / 10.0)
}

/// Quotes one argument, if it needs that, for a command that the user can paste into a shell.
pub fn shell_word(word: &str) -> String {
    let quoted = shlex::Quoter::new().allow_nul(true).quote(word);
    quoted
        .expect("quoting fails only on a NUL, and those are allowed")
        .into_owned()
}
