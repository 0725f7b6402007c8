//! `generator SEED SIZE [SHAPE]` prints a Frequency Sort input, from 6 strings of 2 characters at
//! SIZE 1 to 19 strings of 399 at SIZE 100.
//!
//! - `mixed` (default): equal and neighbouring frequencies, often of `A`, `Z`, `a`, `z`, `0` and `9`.
//! - `uniform`: every character is equally likely.
//! - `skewed`: one character fills most of each string.

use std::process::ExitCode;

const SHAPES: &str = "mixed|uniform|skewed";
const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

fn generate(random: &mut Random, size: usize, shape: &str) -> Option<String> {
    let string = match shape {
        "mixed" => mixed,
        "uniform" => uniform,
        "skewed" => skewed,
        _ => return None,
    };
    // Even the largest input is small, so both limits are within reach from SIZE 40.
    let count = bounded(random, size, 6, (6 + size / 3).min(19));
    let longest = (1 + size + size * size / 4).min(399);

    let mut input = format!("{count}\n");
    for _ in 0..count {
        let length = bounded(random, size, 2, longest);
        let mut bytes = string(random, length);
        random.shuffle(&mut bytes);
        input.extend(bytes.into_iter().map(char::from));
        input.push('\n');
    }
    Some(input)
}

/// A number from `low` to `high` that is often `high`, and always so at SIZE 100.
fn bounded(random: &mut Random, size: usize, low: usize, high: usize) -> usize {
    if size == 100 || random.one_in(3) {
        high
    } else {
        random.between(low, high)
    }
}

fn mixed(random: &mut Random, length: usize) -> Vec<u8> {
    if random.one_in(5) {
        return skewed(random, length);
    }
    let run = (length / random.between(2, 12)).max(1);
    let mut bytes = Vec::new();
    while bytes.len() < length {
        let byte = if random.one_in(2) {
            random.pick(b"AZaz09")
        } else {
            random.pick(ALPHABET)
        };
        let count = run + usize::from(random.one_in(4));
        bytes.extend(std::iter::repeat_n(byte, count));
    }
    bytes.truncate(length);
    bytes
}

fn uniform(random: &mut Random, length: usize) -> Vec<u8> {
    (0..length).map(|_| random.pick(ALPHABET)).collect()
}

fn skewed(random: &mut Random, length: usize) -> Vec<u8> {
    let others = random.between(0, length / 2);
    let mut bytes = uniform(random, others);
    bytes.resize(length, random.pick(ALPHABET));
    bytes
}

/// SplitMix64, so that a seed gives the same input on every machine.
struct Random(u64);

impl Random {
    /// A number from `low` to `high`, both included.
    fn between(&mut self, low: usize, high: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut z = self.0;
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + ((z ^ (z >> 31)) % (high - low + 1) as u64) as usize
    }

    fn one_in(&mut self, chances: usize) -> bool {
        self.between(1, chances) == 1
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.between(0, items.len() - 1)]
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.between(0, last));
        }
    }
}

fn from_arguments(arguments: &[String]) -> Option<String> {
    let (seed, size, shape) = match arguments {
        [seed, size] => (seed, size, "mixed"),
        [seed, size, shape] => (seed, size, shape.as_str()),
        _ => return None,
    };
    let size = size.parse().ok().filter(|size| (1..=100).contains(size))?;
    generate(&mut Random(seed.parse().ok()?), size, shape)
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some(input) = from_arguments(&arguments) else {
        eprintln!("usage: generator SEED SIZE [{SHAPES}], with SIZE from 1 to 100");
        return ExitCode::from(2);
    };
    print!("{input}");
    ExitCode::SUCCESS
}
