//! The ICPC protocol: `interactor INPUT ANSWER FEEDBACK_DIR/`; exit 42 accepts and 43 rejects.

use std::cmp::Ordering;
use std::process::ExitCode;

const GUESSES: usize = 10;

fn play(secret: u32) -> Result<(), String> {
    let mut lines = std::io::stdin().lines();
    for turn in 1..=GUESSES {
        let guess = lines
            .next()
            .and_then(|line| line.ok()?.trim().parse::<u32>().ok());
        match secret.cmp(&guess.ok_or(format!("guess {turn} is missing, or not a number"))?) {
            Ordering::Greater => println!("higher"),
            Ordering::Less => println!("lower"),
            Ordering::Equal => {
                println!("correct");
                return Ok(());
            }
        }
    }
    Err(format!("{secret} was not found in {GUESSES} guesses"))
}

fn main() -> ExitCode {
    let input = std::fs::read_to_string(std::env::args_os().nth(1).unwrap()).unwrap();
    match play(input.trim().parse().unwrap()) {
        Ok(()) => ExitCode::from(42),
        Err(why) => {
            eprintln!("{why}");
            ExitCode::from(43)
        }
    }
}
