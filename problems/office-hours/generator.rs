//! `generator SEED SIZE [SHAPE]` prints an Office Hours input of 1 to 200,000 lines.
//!
//! - `mixed` (default): joins and `next`, with equal, neighbouring and extreme ages and grades.
//! - `joins`: nobody leaves, so the queue is as long as it can be.
//! - `drain`: a long queue forms, then all but a few leave.
//!
//! `joins` and `drain` use the shortest lines possible, to keep their files small.

use std::process::ExitCode;

const SHAPES: &str = "mixed|joins|drain";

fn generate(random: &mut Random, size: usize, shape: &str) -> Option<String> {
    let events = scale(size, 200_000) - 1;
    let body = match shape {
        "mixed" => mixed(random, events),
        "joins" => short_joins(random, events),
        "drain" => {
            let leaving = (events / 2).saturating_sub(10);
            short_joins(random, events - leaving) + &"next\n".repeat(leaving)
        }
        _ => return None,
    };
    Some(body + "end\n")
}

fn short_joins(random: &mut Random, count: usize) -> String {
    let mut lines = String::new();
    for _ in 0..count {
        let (age, grade) = (random.between(0, 9), random.between(0, 9));
        lines += &format!("{} {age} {grade}\n", letter(random));
    }
    lines
}

fn mixed(random: &mut Random, events: usize) -> String {
    let next_percent = random.pick(&[10, 25, 40, 55]);
    let (mut age, mut grade) = (random.between(0, 249), random.between(0, 100));
    let mut lines = String::new();
    for _ in 0..events {
        if random.between(1, 100) <= next_percent {
            lines += "next\n";
        } else {
            age = follow(random, age, 249);
            grade = follow(random, grade, 100);
            lines += &format!("{} {age} {grade}\n", name(random));
        }
    }
    lines
}

/// A value from 0 to `max` that is often equal or next to the one before it, or at a boundary.
fn follow(random: &mut Random, previous: usize, max: usize) -> usize {
    let value = match random.between(1, 8) {
        1..=3 => previous,
        4 => previous + 1,
        5 => previous.saturating_sub(1),
        6 => random.between(0, max),
        _ => random.pick(&[0, 9, 10, 99, 100, 127, 128, max]),
    };
    value.min(max)
}

fn name(random: &mut Random) -> String {
    if random.one_in(5) {
        let lookalikes = [
            "nextdoor", "endre", "Next", "END", "nex", "en", "empty", "42", "O'Neil",
        ];
        return random.pick(&lookalikes).to_owned();
    }
    let length = if random.one_in(16) {
        99
    } else {
        random.between(1, 2)
    };
    (0..length).map(|_| letter(random)).collect()
}

fn letter(random: &mut Random) -> char {
    char::from(b'a' + random.between(0, 25) as u8)
}

/// Equals `size` up to 50, then climbs steeply to reach `max` at 100.
fn scale(size: usize, max: usize) -> usize {
    let steep = size.saturating_sub(50).pow(3) as u64;
    size + (steep * (max as u64 - 100) / 50u64.pow(3)) as usize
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
