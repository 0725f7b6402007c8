//! Picks the line of a compiler's message that best says what is wrong.
//!
//! This is the one place where a report's text is searched for its meaning. `judge`'s own facts
//! travel as types. A compiler is another program, which any workspace can choose, and its exit
//! code and its text are all that it gives. A poor pick changes one line of a summary, and never
//! a verdict.

use regex::Regex;
use std::sync::LazyLock;

/// What to look for, best first.
static ERROR_PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        // After a failed link, the line that says "error" often gives only the exit status.
        "undefined reference|multiple definition",
        // The word must be a label, and not part of a name such as `print_error`.
        r"(^|\s)(error|[A-Z]\w*Error|ERROR)(\[\w+\]| \w+\d)?:",
        // Go gives only a file and a line.
        r"^\S+:\d+:",
    ]
    .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
});

/// How GCC and Clang report a header that they cannot find.
static MISSING_HEADER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"fatal error: (?:(\S+): No such file or directory|'(\S+)' file not found)")
        .expect("the pattern is valid")
});

/// The setting that may mend the error, if there is one.
pub fn advice(lines: &[String]) -> Option<String> {
    let (_, [header]) = lines
        .iter()
        .find_map(|line| MISSING_HEADER.captures(line))?
        .extract();
    Some(format!(
        "if {header} belongs to a library, list that library's folder under include_paths in judge.toml"
    ))
}

/// Falls back to the first line if no line looks like an error.
pub fn main_line(lines: &[String]) -> Option<&String> {
    for pattern in ERROR_PATTERNS.iter() {
        for line in lines {
            let quotes_source = line.starts_with(' ');
            if !quotes_source && pattern.is_match(line) {
                return Some(line);
            }
        }
    }
    lines.first()
}
