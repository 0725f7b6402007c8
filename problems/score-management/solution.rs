//! Ranks every participant, then lists those who are not hidden.

struct Participant<'a> {
    name: &'a str,
    score: u32,
    hidden: bool,
}

/// Reads a line such as `{"name":"cy","score":8,"isHidden":0},`, where keys and values alternate.
fn parse(line: &str) -> Participant<'_> {
    let words: Vec<&str> = line
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    Participant {
        name: words[1],
        score: words[3].parse().expect("a score"),
        hidden: words[5] == "1",
    }
}

pub fn solve(input: &str) -> String {
    let mut table: Vec<Participant> = input.split_ascii_whitespace().skip(1).map(parse).collect();
    table.sort_by(|a, b| b.score.cmp(&a.score).then(a.name.cmp(b.name)));

    let mut output = String::new();
    for row in table.iter().filter(|row| !row.hidden) {
        let rank = table.partition_point(|other| other.score > row.score) + 1;
        output += &format!("{rank} {} {}\n", row.name, row.score);
    }
    output
}
