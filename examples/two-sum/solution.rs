use std::collections::HashMap;

pub fn solve(input: &str) -> String {
    let mut numbers = input
        .split_whitespace()
        .skip(1)
        .map(|word| word.parse::<i64>().unwrap());
    let target = numbers.next().unwrap();
    let mut positions = HashMap::new();
    for (position, number) in (1..).zip(numbers) {
        if let Some(other) = positions.get(&(target - number)) {
            return format!("{other} {position}\n");
        }
        positions.insert(number, position);
    }
    unreachable!("the statement promises a pair")
}
