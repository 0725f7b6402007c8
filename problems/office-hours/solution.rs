//! Simulates the queue with a deque, so that joining and leaving take constant time.

use std::collections::VecDeque;

struct Student<'a> {
    /// `NAME AGE GRADE`, as it was read and as it is printed.
    line: &'a str,
    age: u32,
    grade: u32,
}

fn parse(line: &str) -> Student<'_> {
    let mut numbers = line
        .split_ascii_whitespace()
        .skip(1)
        .map(|word| word.parse().expect("a number"));
    Student {
        line,
        age: numbers.next().expect("an age"),
        grade: numbers.next().expect("a grade"),
    }
}

pub fn solve(input: &str) -> String {
    let mut queue: VecDeque<Student> = VecDeque::new();
    for line in input
        .lines()
        .map(str::trim_end)
        .take_while(|&line| line != "end")
    {
        if line == "next" {
            queue.pop_front();
            continue;
        }
        let student = parse(line);
        match queue.back() {
            Some(ahead) if student.age < ahead.age || student.grade < ahead.grade => {
                queue.insert(queue.len() - 1, student);
            }
            _ => queue.push_back(student),
        }
    }

    if queue.is_empty() {
        return "empty\n".to_owned();
    }
    queue.iter().flat_map(|s| [s.line, "\n"]).collect()
}
