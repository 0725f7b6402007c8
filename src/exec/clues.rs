//! Gathers the facts about a run that may explain its failure to a person.

use super::program::Program;
use crate::model::Clues;
use bstr::ByteSlice;
use std::fs::File;
use std::io::Seek;

/// `stderr` is the start of standard error, with the build's folder removed from its paths.
pub fn of_run(program: &Program, stderr: &[u8], file_bytes: Option<u64>) -> Clues {
    Clues {
        looked_for_input_file: false,
        wrote_files: file_bytes.is_some_and(|bytes| bytes > 0),
        could_be_debugged: program.has_debug_build,
        crash_site: crash_site(stderr, &program.debugged_files),
    }
}

/// `judge` shares the position in `stdin` with the program. Since a program can also read without
/// moving it, as through `/dev/stdin`, its source has to point the same way.
pub fn looked_for_input_file(program: &Program, mut stdin: &File) -> bool {
    program.names_input_file
        && stdin.stream_position().is_ok_and(|position| position == 0)
        && stdin.metadata().is_ok_and(|file| file.len() > 0)
}

/// The first word such as `./a.cpp:12:5` that names one of `files`, as `a.cpp:12`.
fn crash_site(stderr: &[u8], files: &[String]) -> Option<String> {
    let places = files.iter().flat_map(|name| {
        stderr.find_iter(name).filter_map(move |start| {
            let after = stderr[start + name.len()..].strip_prefix(b":")?;
            let digits = after
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
            let before = &stderr[..start];
            let before = before.strip_suffix(b"./").unwrap_or(before);
            let is_whole_name = before.last().is_none_or(u8::is_ascii_whitespace);
            let place = format!("{name}:{}", after[..digits].as_bstr());
            (is_whole_name && digits > 0).then_some((start, place))
        })
    });
    places.min().map(|(_, place)| place)
}
