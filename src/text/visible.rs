//! Makes a program's bytes safe and clear to print.
//!
//! A character that a person could not see, or that a terminal would take as a command, is replaced
//! by an escape such as `\t`, `\x1b` or `\u{a0}`. So is a byte that is not valid UTF-8.

use bstr::ByteSlice;
use unicode_width::UnicodeWidthChar;

/// Escapes data so that it prints as one line. Backslashes are not escaped, so applying this to its
/// own result changes nothing.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in ByteSlice::utf8_chunks(bytes.as_ref()) {
        for character in chunk.valid().chars() {
            match character {
                '\t' => text.push_str("\\t"),
                '\n' => text.push_str("\\n"),
                '\r' => text.push_str("\\r"),
                '\0' => text.push_str("\\0"),
                _ if character.is_ascii_control() => text.extend(escape_byte(character as u8)),
                _ if is_invisible(character) => text.extend(character.escape_unicode()),
                _ => text.push(character),
            }
        }
        for &byte in chunk.invalid() {
            text.extend(escape_byte(byte));
        }
    }
    text
}

/// Like `visible`, for a message such as a compiler's. There, line ends and tabs are only layout,
/// so line ends are kept and tabs become spaces.
pub fn visible_prose(bytes: impl AsRef<[u8]>) -> String {
    let lines: Vec<_> = bytes
        .as_ref()
        .lines()
        .map(|line| visible(line.replace("\t", "    ")))
        .collect();
    lines.join("\n")
}

/// The escape, such as `\x1b`, for a control character or a byte that is not ASCII.
fn escape_byte(byte: u8) -> impl Iterator<Item = char> {
    byte.escape_ascii().map(char::from)
}

/// Whether a character beyond ASCII prints as nothing, or could be mistaken for a plain space.
fn is_invisible(character: char) -> bool {
    !character.is_ascii()
        && (is_formatting(character) || character.is_control() || character.is_whitespace())
}

/// Having no width is not a good enough test: a combining accent has none either, but it shows on
/// the letter before it.
fn is_formatting(character: char) -> bool {
    match character {
        '\u{ad}' // soft hyphen
        | '\u{34f}' // combining grapheme joiner
        | '\u{61c}' // Arabic letter mark
        | '\u{180e}' // Mongolian vowel separator
        | '\u{3164}' // Hangul filler
        | '\u{feff}' // byte-order mark
        | '\u{fff9}'..='\u{fffb}' // interlinear annotation marks
        | '\u{fffe}'..='\u{ffff}' // noncharacters
        | '\u{e0000}'..='\u{e0fff}' => true, // tags and variation selectors
        // The General Punctuation block mixes dashes and quotes with joiners and direction marks.
        '\u{2000}'..='\u{206f}' => character.width() == Some(0),
        _ => false,
    }
}
