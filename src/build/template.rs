//! Fills the placeholders of a command. Each value stays one word, whatever it holds.

use std::ffi::{OsStr, OsString};

#[derive(Clone, Debug, Default)]
pub struct Values(Vec<(&'static str, Vec<OsString>)>);

impl Values {
    pub fn with(self, placeholder: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.with_all(placeholder, [value])
    }

    pub fn with_all(
        mut self,
        placeholder: &'static str,
        values: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Self {
        self.0.insert(
            0,
            (
                placeholder,
                values
                    .into_iter()
                    .map(|value| value.as_ref().to_owned())
                    .collect(),
            ),
        );
        self
    }

    pub fn fill(&self, words: &[String]) -> Vec<OsString> {
        let fill = |word: &String| match self.0.iter().find(|(placeholder, _)| placeholder == word)
        {
            Some((_, values)) => values.clone(),
            None => vec![self.fill_word(word)],
        };
        words.iter().flat_map(fill).collect()
    }

    pub fn fill_word(&self, mut word: &str) -> OsString {
        let mut filled = OsString::new();
        while let Some(open) = word.find('{') {
            filled.push(&word[..open]);
            word = &word[open..];
            match self
                .0
                .iter()
                .find(|(placeholder, _)| word.starts_with(placeholder))
            {
                Some((placeholder, values)) => {
                    filled.push(values.join(OsStr::new(" ")));
                    word = &word[placeholder.len()..];
                }
                None => {
                    filled.push("{");
                    word = &word[1..];
                }
            }
        }
        filled.push(word);
        filled
    }
}
