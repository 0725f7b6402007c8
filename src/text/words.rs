//! Quantities and arguments as a person reads them.

use std::time::Duration;

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn millis(ms: f64) -> String {
    match ms {
        ..9.95 => format!("{ms:.1} ms"),
        ..999.5 => format!("{ms:.0} ms"),
        _ => format!("{} s", (ms / 10.0).round() / 100.0),
    }
}

pub fn duration(time: Duration) -> String {
    millis(time.as_secs_f64() * 1000.0)
}

pub fn size(bytes: u64) -> String {
    let scaled = |unit: u64| (bytes as f64 * 10.0 / unit as f64).round() / 10.0;
    match bytes {
        ..0x400 => count(bytes as usize, "byte"),
        0x400..0x10_0000 => format!("{} KiB", scaled(1 << 10)),
        0x10_0000..0x4000_0000 => format!("{} MiB", scaled(1 << 20)),
        _ => format!("{} GiB", scaled(1 << 30)),
    }
}

/// One argument of a command that the user can paste into a shell.
pub fn shell_word(word: &str) -> String {
    let quoted = shlex::Quoter::new().allow_nul(true).quote(word);
    quoted.expect("only NUL cannot be quoted").into_owned()
}
