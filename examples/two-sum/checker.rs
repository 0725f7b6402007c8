//! The testlib protocol: `checker INPUT OUTPUT ANSWER`; exit 0 accepts and 1 rejects.

use std::process::ExitCode;

fn check(input: &str, output: &str) -> Result<(), String> {
    let input: Vec<usize> = input
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect();
    let (target, numbers) = (input[1], &input[2..]);
    let position = |word: &str| {
        word.parse()
            .ok()
            .filter(|position| (1..=numbers.len()).contains(position))
    };
    let positions: Vec<_> = output.split_whitespace().map(position).collect();
    let [Some(first), Some(second)] = positions[..] else {
        return Err(format!(
            "expected two positions from 1 to {}",
            numbers.len()
        ));
    };
    let sum = numbers[first - 1] + numbers[second - 1];
    if first == second {
        Err(format!("position {first} is used twice"))
    } else if sum != target {
        Err(format!("the sum is {sum}, not {target}"))
    } else {
        Ok(())
    }
}

fn main() -> ExitCode {
    // The output may hold any bytes at all, and a checker must not crash on them.
    let read = |path| String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
    let files: Vec<_> = std::env::args_os().skip(1).map(read).collect();
    match check(&files[0], &files[1]) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("{why}");
            ExitCode::from(1)
        }
    }
}
