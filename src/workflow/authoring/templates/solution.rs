//! A module with `solve`, as here, or a whole program with `fn main`.

pub fn solve(input: &str) -> String {
    let numbers = input.split_whitespace().map(|word| word.parse::<i64>());
    let sum: i64 = numbers.map(Result::unwrap).sum();
    format!("{sum}\n")
}
