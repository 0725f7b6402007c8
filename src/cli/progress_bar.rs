//! The progress bar, which is drawn on standard error if that is a terminal.

use super::log;
use crate::engine::{Progress, lock};
use crate::report::terminal::Verbosity;
use indicatif::ProgressStyle;
use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::time::Duration;

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

pub struct ProgressBar {
    is_enabled: bool,
    /// Set between `begin` and `end`.
    current: Mutex<Option<indicatif::ProgressBar>>,
}

impl ProgressBar {
    pub fn new(verbosity: Verbosity) -> Self {
        // The log goes to standard error too, and a bar would be drawn into its lines.
        let can_draw = io::stderr().is_terminal() && !log::is_on();
        Self {
            is_enabled: can_draw && verbosity != Verbosity::Quiet,
            current: Mutex::default(),
        }
    }
}

impl Progress for ProgressBar {
    fn begin(&self, label: &str, steps: usize) {
        if !self.is_enabled {
            return;
        }
        let template = if steps == 0 {
            "{msg} {pos}  {elapsed}"
        } else {
            "{msg} {bar:32} {pos}/{len}  {elapsed}"
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = indicatif::ProgressBar::new(steps as u64)
            .with_style(style.progress_chars("━╸ "))
            .with_message(label.to_owned());
        bar.enable_steady_tick(REDRAW_INTERVAL);
        *lock(&self.current) = Some(bar);
    }

    fn step(&self) {
        if let Some(bar) = &*lock(&self.current) {
            bar.inc(1);
        }
    }

    fn end(&self) {
        if let Some(bar) = lock(&self.current).take() {
            bar.finish_and_clear();
        }
    }
}
