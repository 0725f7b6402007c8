//! Sorts each test's `(grade, name)` pairs in descending order. Rust compares strings by bytes.

pub fn solve(input: &str) -> String {
    let mut words = input.split_ascii_whitespace();
    let mut word = || words.next().expect("more input");

    let mut output = String::new();
    for _ in 0..number(word()) {
        let mut students: Vec<(u32, &str)> = (0..number(word()))
            .map(|_| (number(word()), word()))
            .collect();
        students.sort();
        for (_, name) in students.iter().rev() {
            output.push_str(name);
            output.push('\n');
        }
    }
    output
}

fn number(word: &str) -> u32 {
    word.parse().expect("a number")
}
