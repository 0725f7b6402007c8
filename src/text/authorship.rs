//! Picks the lines of a compiler's message or a stack trace that are about a student's own files.
//!
//! A *foreign* file is one that the problem adds to the build, such as a driver. A *location* is a
//! file's name with a line number. A line is left out unless one of these rules keeps it:
//!
//! - It has a location in an own file.
//! - It is a *detail* of such a line: the quoted source and the notes that follow it.
//! - It is the message of an error that was raised in an own file. Java, Node and the Rust compiler
//!   print that before the location. Python and a Rust panic print it after.
//!
//! Of any other line, only a `HARMLESS` phrase is kept.

use super::visible_prose;
use regex::Regex;
use std::path::Path;
use std::sync::LazyLock;

/// Any shorter line of source, such as `return 0;`, is too common to be recognised.
const LEAST_QUOTE_BYTES: usize = 12;

static LOCATION: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\.\w+:\d|:\d+:\d|", line \d"#));
static DETAIL: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(\s|\d+ +\|)"));
static FRAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s+(at|-->) "));
/// Phrases that name a missing function or a kind of error, and hold no values. A function with
/// the wrong name is a student's commonest mistake, and it is reported in the driver.
static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)
        (undefined\ reference\ to | multiple\ definition\ of)\ `[\w:]+
        | (cannot\ import\ name | has\ no\ attribute | No\ module\ named)\ '\w+'
        | cannot\ find\ (symbol | function\ `\w+`)
        | symbol:\ +(method|class)\ \w+
        | undefined:\ \w+
        | \w+\ is\ not\ a\ function
        | ^panic:\ runtime\ error:(\ [a-z]+)+
        | ^terminate\ called\ after\ throwing\ an\ instance\ of\ '[\w:]+'
        | ^(Exception\ in\ thread\ \S+\ )?[\w.]+(Error|Exception)\b",
    )
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Who wrote the files that a solution was built from.
pub enum Authorship {
    AllOwn,
    Mixed(MixedFiles),
}

/// Names are without their folders, since each tool prints those in its own way.
#[derive(Default)]
pub struct MixedFiles {
    own_names: Vec<String>,
    foreign_names: Vec<String>,
    own_text: String,
    foreign_lines: Vec<String>,
}

/// Whose file a line names.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Own,
    Foreign,
    /// Neither, such as a file of the standard library.
    Library,
}

impl MixedFiles {
    pub fn add_own(&mut self, name: &Path, text: &[u8]) {
        static PUBLIC_CLASS: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"\bpublic\s+(?:final\s+)?class\s+(\w+)"));
        let text = visible_prose(text);
        self.own_names.push(file_name(name));
        // Java's stack traces call a file by the name of its public class.
        if let Some(class) = PUBLIC_CLASS.captures(&text) {
            self.own_names.push(format!("{}.java", &class[1]));
        }
        self.own_text += &text;
    }

    pub fn add_foreign(&mut self, name: &Path, text: &[u8]) {
        self.foreign_names.push(file_name(name));
        for line in visible_prose(text).lines().map(str::trim) {
            if line.len() >= LEAST_QUOTE_BYTES {
                self.foreign_lines.push(line.to_owned());
            }
        }
    }

    /// `lines` must already have been made visible.
    pub fn own_lines(&self, lines: &[String]) -> Vec<String> {
        let mut kept = Vec::new();
        // Whether the lines since the last location are all details of an own line.
        let mut in_own_details = false;
        // Whether the next line that is no detail is the message of an own error.
        let mut own_message_follows = false;
        for (index, line) in lines.iter().enumerate() {
            let is_own = match self.place(line) {
                Some(place) => {
                    in_own_details = place == Place::Own;
                    if place != Place::Library {
                        own_message_follows = in_own_details && comes_before_message(line);
                    }
                    in_own_details
                }
                None if DETAIL.is_match(line) => in_own_details,
                None if in_own_details && self.is_own_source(line) => true,
                None => {
                    in_own_details = false;
                    std::mem::take(&mut own_message_follows)
                        || self.frames_start_in_own_file(&lines[index + 1..])
                }
            };
            if is_own && !self.quotes_foreign_file(line) {
                kept.push(line.clone());
            } else if let Some(phrase) = self.harmless_phrases(line) {
                kept.push(phrase);
            }
        }
        kept
    }

    fn place(&self, line: &str) -> Option<Place> {
        let names_any = |names: &[String]| names.iter().any(|name| names_file(line, name));
        if names_any(&self.foreign_names) {
            Some(Place::Foreign)
        } else if names_any(&self.own_names) {
            Some(Place::Own)
        } else if LOCATION.is_match(line) {
            Some(Place::Library)
        } else {
            None
        }
    }

    /// Whether `lines` start with frames, of which the first outside a library is in an own file.
    fn frames_start_in_own_file(&self, lines: &[String]) -> bool {
        for frame in lines.iter().take_while(|line| FRAME.is_match(line)) {
            match self.place(frame) {
                Some(Place::Own) => return true,
                Some(Place::Foreign) => return false,
                Some(Place::Library) | None => {}
            }
        }
        false
    }

    /// Java and Node quote a line of source with no indent.
    fn is_own_source(&self, line: &str) -> bool {
        !line.is_empty() && self.own_text.lines().any(|own| own.trim_end() == line)
    }

    /// A line of the driver can pass for an own line, as when it has a location in a comment.
    fn quotes_foreign_file(&self, line: &str) -> bool {
        self.foreign_lines
            .iter()
            .any(|foreign| line.contains(foreign) && !self.own_text.contains(foreign))
    }

    fn harmless_phrases(&self, line: &str) -> Option<String> {
        let phrases: Vec<_> = HARMLESS
            .find_iter(line)
            .map(|phrase| phrase.as_str().replace('`', ""))
            .collect();
        if phrases.is_empty() || self.quotes_foreign_file(line) {
            return None;
        }
        Some(phrases.join(": "))
    }
}

fn file_name(path: &Path) -> String {
    visible_prose(path.file_name().unwrap_or_default().as_encoded_bytes())
}

/// Whether the line has `name` as a location, and not as the end of a longer name.
fn names_file(line: &str, name: &str) -> bool {
    line.match_indices(name).any(|(start, _)| {
        let (before, after) = (&line[..start], &line[start + name.len()..]);
        (before.is_empty() || before.ends_with([' ', '/', '"', '(']))
            && (after.starts_with(':') || after.starts_with("\", line "))
    })
}

/// True for a frame of Python's, and for the first line of a Rust panic.
fn comes_before_message(line: &str) -> bool {
    line.trim_start().starts_with("File \"") || line.contains(" panicked at ")
}
