//! Spells out every character that a person could not see or that a terminal would obey.

use bstr::ByteSlice;
use std::fmt::Write;
use unicode_width::UnicodeWidthChar;

/// One line of data. Applying it twice changes nothing more.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in ByteSlice::utf8_chunks(bytes.as_ref()) {
        for character in chunk.valid().chars() {
            let _ = match character {
                '\t' => write!(text, "\\t"),
                '\n' => write!(text, "\\n"),
                '\r' => write!(text, "\\r"),
                '\0' => write!(text, "\\0"),
                _ if character.is_ascii_control() => write!(text, "\\x{:02x}", character as u32),
                _ if is_invisible(character) => write!(text, "{}", character.escape_unicode()),
                _ => write!(text, "{character}"),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// A message, where line ends and tabs are only layout.
pub fn visible_prose(bytes: impl AsRef<[u8]>) -> String {
    let lines = bytes
        .as_ref()
        .lines()
        .map(|line| visible(line.replace("\t", "    ")));
    lines.collect::<Vec<_>>().join("\n")
}

fn is_invisible(character: char) -> bool {
    if character.is_ascii() {
        return false;
    }
    // Combining marks have no width either, but show on the letter before them.
    let formatting = matches!(character, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{3164}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}' | '\u{fffe}' | '\u{ffff}' | '\u{e0000}'..='\u{e0fff}')
        || (('\u{2000}'..='\u{206f}').contains(&character) && character.width() == Some(0));
    formatting || character.is_control() || character.is_whitespace()
}
