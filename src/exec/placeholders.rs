//! Fills the placeholders of a command, such as `{exe}`.
//!
//! No shell is involved, so a value stays one word whatever characters it holds.

use std::ffi::{OsStr, OsString};

#[derive(Clone, Debug, Default)]
pub struct Placeholders(Vec<Placeholder>);

#[derive(Clone, Debug)]
struct Placeholder {
    /// With its braces.
    name: &'static str,
    values: Vec<OsString>,
}

impl Placeholders {
    pub fn with(self, name: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.with_list(name, [value])
    }

    /// A placeholder that stands for several words, such as `{sources}`.
    pub fn with_list(
        mut self,
        name: &'static str,
        values: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Self {
        let values = values.into_iter().map(|value| value.as_ref().to_owned());
        self.0.push(Placeholder {
            name,
            values: values.collect(),
        });
        self
    }

    pub(super) fn fill(&self, words: &[String]) -> Vec<OsString> {
        let mut filled = Vec::new();
        for word in words {
            match self.0.iter().find(|placeholder| placeholder.name == word) {
                Some(placeholder) => filled.extend_from_slice(&placeholder.values),
                None => filled.push(self.fill_word(word)),
            }
        }
        filled
    }

    /// Reads the word once from left to right, so that braces within a value are left alone.
    pub(super) fn fill_word(&self, word: &str) -> OsString {
        let mut filled = OsString::new();
        let mut rest = word;
        while let Some(brace) = rest.find('{') {
            filled.push(&rest[..brace]);
            rest = &rest[brace..];
            match self.0.iter().find(|known| rest.starts_with(known.name)) {
                Some(placeholder) => {
                    filled.push(placeholder.values.join(OsStr::new(" ")));
                    rest = &rest[placeholder.name.len()..];
                }
                None => {
                    filled.push("{");
                    rest = &rest[1..];
                }
            }
        }
        filled.push(rest);
        filled
    }
}
