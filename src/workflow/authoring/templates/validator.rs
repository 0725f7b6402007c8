//! Exits with 0 if the input is valid. A group's `validator_args` arrive as arguments.

const LIMIT: i64 = 10i64.pow(18);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let mut words = text.split_whitespace();
    let mut number = || words.next().and_then(|word| word.parse().ok());
    let (a, b): (i64, i64) = number().zip(number()).ok_or("expected two integers")?;
    if text != format!("{a} {b}\n") {
        return Err("expected one line with two integers".into());
    }
    if !(-LIMIT..=LIMIT).contains(&a) || !(-LIMIT..=LIMIT).contains(&b) {
        return Err("a number is beyond 10^18".into());
    }
    Ok(())
}
