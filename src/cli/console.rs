//! Standard output, standard error and the progress bar.

use crate::engine::{Progress, lock};
use crate::files;
use crate::model::{FileChange, Written};
use crate::report::diff_text;
use crate::report::github::defuse;
use crate::report::style::{self, GREEN, RED, YELLOW};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::Duration;

pub fn set_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
}

pub fn is_github_actions() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|set| set == "true")
}

pub fn print(text: &str) -> Result<()> {
    written(anstream::stdout().write_all(defuse(text).as_bytes()))
}

/// For data, which must not pass through the filter that strips colours.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut stdout = io::BufWriter::new(io::stdout().lock());
    written(write(&mut stdout).and_then(|()| stdout.flush()))
}

/// A reader that has seen enough, as `head` does, changes nothing about the result.
fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub fn aside(text: &str) {
    let _ = anstream::stderr().write_all(defuse(text).as_bytes());
}

pub fn error(message: &str) {
    aside(&style::labelled(RED, "error", message));
}

pub fn print_written(written: &Written) -> Result<()> {
    const DIFFS: usize = 5;
    let mut text = String::new();
    let mut diffs = 0;
    for (files, colour, word) in [
        (&written.files, GREEN, "wrote"),
        (&written.kept, YELLOW, "differs"),
    ] {
        for FileChange { path, diff } in files {
            text += &style::labelled(colour, word, &crate::text::visible(files::shown(path)));
            if let Some(diff) = diff.as_ref().filter(|_| word == "wrote" || diffs < DIFFS) {
                text += &format!(
                    "    {}  {}\n{}",
                    style::paint(GREEN, "- old"),
                    style::paint(RED, "+ new"),
                    diff_text(&diff.into())
                );
                diffs += 1;
            }
        }
    }
    if written.files.is_empty() && written.kept.is_empty() {
        text += "nothing to write: every file is up to date\n";
    }
    let kept = (!written.kept.is_empty()).then(|| {
        "files that differ were left as they are; pass --overwrite to replace them".to_owned()
    });
    text.extend(
        written
            .scoring_effect
            .iter()
            .map(ToString::to_string)
            .chain(kept)
            .map(|note| style::labelled(YELLOW, "note", &note)),
    );
    print(&text)
}

pub struct Bar {
    shown: bool,
    current: Mutex<Option<ProgressBar>>,
}

impl Bar {
    pub fn new(quiet: bool) -> Self {
        Self {
            shown: !quiet && io::stderr().is_terminal(),
            current: Mutex::default(),
        }
    }
}

impl Progress for Bar {
    fn begin(&self, label: &str, steps: usize) {
        if self.shown {
            let style = ProgressStyle::with_template(if steps == 0 {
                "{msg} {pos}  {elapsed}"
            } else {
                "{msg} {bar:32} {pos}/{len}  {elapsed}"
            })
            .expect("the template is valid");
            let bar = ProgressBar::new(steps as u64)
                .with_style(style.progress_chars("━╸ "))
                .with_message(label.to_owned());
            bar.enable_steady_tick(Duration::from_millis(100));
            *lock(&self.current) = Some(bar);
        }
    }

    fn step(&self) {
        lock(&self.current).iter().for_each(|bar| bar.inc(1));
    }

    fn end(&self) {
        lock(&self.current)
            .take()
            .iter()
            .for_each(ProgressBar::finish_and_clear);
    }
}
