//! `generator SEED SIZE [SHAPE]` prints a Grade Sort input. SIZE 100 gives names of 99,999 letters.
//!
//! - `mixed` (default): shared grades, and names that differ by case, length or last letter.
//! - `short-names`: the same, with names of at most 12 letters.
//! - `last-letter`: three of the longest names share a grade and differ only in the last letter.
//! - `prefix`: the longest name shares a grade with itself less the last letter.

use std::process::ExitCode;

const SHAPES: &str = "mixed|short-names|last-letter|prefix";

/// The `(grade, name)` pairs of one test.
type Test = Vec<(usize, String)>;

fn generate(random: &mut Random, size: usize, shape: &str) -> Option<String> {
    let longest = scale(size, 99_999).max(2);
    let tests = match shape {
        "mixed" => mixed(random, size, longest),
        "short-names" => mixed(random, size, longest.min(12)),
        // The names are in neither the right order nor its reverse.
        "last-letter" => shared_stem(random, longest - 1, &["m", "z", "Z"]),
        "prefix" => shared_stem(random, (longest - 1).max(2), &["", "A"]),
        _ => return None,
    };
    let mut input = format!("{}\n", tests.len());
    for test in tests {
        input += &format!("{}\n", test.len());
        for (grade, name) in test {
            input += &format!("{grade} {name}\n");
        }
    }
    Some(input)
}

/// A test whose names are one stem with each of the `endings`, followed by a tiny test.
fn shared_stem(random: &mut Random, length: usize, endings: &[&str]) -> Vec<Test> {
    let stem = letters(random, length);
    let grade = random.between(2, 49);
    let tied = endings.iter().map(|end| (grade, format!("{stem}{end}")));
    vec![tied.collect(), test(random, 2, 2)]
}

fn mixed(random: &mut Random, size: usize, longest: usize) -> Vec<Test> {
    let count = |random: &mut Random, max: usize| match size {
        100 => max,
        _ if random.one_in(3) => max.min(size + 1),
        _ => random.between(2, max.min(size + 1)),
    };
    let mut tests = Vec::new();
    for _ in 0..count(random, 9) {
        let students = count(random, 49);
        tests.push(test(random, students, longest));
    }
    tests
}

fn test(random: &mut Random, count: usize, longest: usize) -> Test {
    let mut test = vec![(grade(random), letters(random, longest))];
    while test.len() < count {
        let (shared, mut name) = test[random.between(0, test.len() - 1)].clone();
        match random.between(1, 6) {
            1 => name += &letters(random, 1),
            2 => name.truncate(name.len() - 1),
            3 => name.replace_range(name.len() - 1.., &letters(random, 1)),
            4 if name.starts_with(char::is_lowercase) => name[..1].make_ascii_uppercase(),
            4 => name[..1].make_ascii_lowercase(),
            _ => {
                let length = random.between(2, longest.min(6));
                name = letters(random, length);
            }
        }
        if (2..=longest).contains(&name.len()) && test.iter().all(|(_, other)| *other != name) {
            let grade = if random.one_in(3) {
                grade(random)
            } else {
                shared
            };
            test.push((grade, name));
        }
    }
    random.shuffle(&mut test);
    test
}

fn grade(random: &mut Random) -> usize {
    if random.one_in(3) {
        random.between(2, 49)
    } else {
        random.pick(&[2, 3, 9, 10, 48, 49])
    }
}

fn letters(random: &mut Random, length: usize) -> String {
    let letter = |_| {
        let any = random.between(0, 25) as u8;
        char::from(random.pick(b"aA") + random.pick(&[0, 25, any, any]))
    };
    (0..length).map(letter).collect()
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
