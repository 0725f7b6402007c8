//! Picks the line of a compiler's message that best says what is wrong.
//!
//! This is the one place where a report's text is searched for its meaning. `judge`'s own facts
//! travel as types. A compiler is another program, which any workspace can choose, and its exit
//! code and its text are all that it gives. A poor pick changes one line of a summary, and never
//! a verdict.

/// What to look for, best first. A linker's phrases come before "error", because the only line of
/// a failed link that has that word is often "error: ld returned 1 exit status".
const ERROR_PHRASES: [&str; 3] = ["undefined reference", "multiple definition", "error"];

/// Falls back to the first line if no line looks like an error.
pub fn main_line(lines: &[String]) -> Option<&String> {
    for phrase in ERROR_PHRASES {
        for line in lines {
            if line.to_lowercase().contains(phrase) {
                return Some(line);
            }
        }
    }
    lines.first()
}
