//! `generator SEED SIZE [SHAPE]` prints a Score Management input of 1 to 1000 participants.
//!
//! - `mixed` (default): similar names, shared and neighbouring scores, some participants hidden.
//! - `distinct`: nobody is hidden and no score is shared, so every rank appears.
//! - `tied`: nobody is hidden and all have one score, so the names alone decide.

use std::process::ExitCode;

const SHAPES: &str = "mixed|distinct|tied";
const MAX_SCORE: usize = 1_000_000_000;

fn generate(random: &mut Random, size: usize, shape: &str) -> Option<String> {
    let count = scale(size, 1000);
    let (mut scores, hidden_percent) = match shape {
        "mixed" => (scores(random, count), random.pick(&[0, 30, 30, 70])),
        "distinct" => ((0..count).map(|i| MAX_SCORE - i).collect(), 0),
        "tied" => (vec![random.between(1, 9); count], 0),
        _ => return None,
    };
    random.shuffle(&mut scores);
    let shown = random.between(0, count - 1);

    let mut rows = Vec::new();
    for (index, (name, score)) in names(random, count).iter().zip(scores).enumerate() {
        let hidden = u8::from(index != shown && random.between(1, 100) <= hidden_percent);
        rows.push(format!(
            r#"{{"name":"{name}","score":{score},"isHidden":{hidden}}}"#
        ));
    }
    Some(format!("{count}\n[{}]\n", rows.join(",\n")))
}

fn scores(random: &mut Random, count: usize) -> Vec<usize> {
    let mut scores = Vec::new();
    while scores.len() < count {
        let score = match random.between(1, 6) {
            1..=2 if !scores.is_empty() => random.pick(&scores),
            3 if !scores.is_empty() => random.pick(&scores) + random.between(0, 2) - 1,
            4 => random.between(1, MAX_SCORE),
            _ => random.pick(&[1, 2, 9, 10, 99, 100, 65_536, MAX_SCORE - 1, MAX_SCORE]),
        };
        scores.push(score.clamp(1, MAX_SCORE));
    }
    scores
}

/// Unique names, many of which start like an earlier one or spell a key.
fn names(random: &mut Random, count: usize) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    while names.len() < count {
        let mut name = match random.between(1, 6) {
            1 => random.pick(&["name", "score", "ishidden"]).to_owned(),
            2..=4 if !names.is_empty() => names[random.between(0, names.len() - 1)].clone(),
            _ => String::new(),
        };
        if name.is_empty() || names.contains(&name) {
            let any = random.between(1, 10);
            let length = random.pick(&[1, 2, 10, any]);
            name.truncate(length - usize::from(random.one_in(2)));
            while name.len() < length {
                let any = b'a' + random.between(0, 25) as u8;
                name.push(random.pick(&[b'a', b'z', any, any]).into());
            }
        }
        if !names.contains(&name) {
            names.push(name);
        }
    }
    random.shuffle(&mut names);
    names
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
