use std::collections::BTreeSet;
use std::process::ExitCode;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().collect();
    let Ok(text) = std::fs::read_to_string(&args[1]) else {
        println!("Cannot read {}", args[1]);
        return ExitCode::FAILURE;
    };
    println!("Reading {}", args[1]);
    println!("There are {} words", text.split_whitespace().count());

    let distinct: BTreeSet<&str> = text.split_whitespace().collect();
    let report: String = distinct.iter().map(|word| format!("{word}\n")).collect();
    std::fs::write(&args[2], report).expect("the report cannot be written");
    ExitCode::SUCCESS
}
