//! The log that `JUDGE_LOG=debug` turns on. It has one line on standard error for each `tracing`
//! event.

use super::console;
use crate::text::visible;
use anyhow::{Result, bail};
use std::io::{self, Write};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::fmt::time::uptime;

const VARIABLE: &str = "JUDGE_LOG";

pub fn start_if_requested() -> Result<()> {
    let level = requested_level()?;
    if level == LevelFilter::OFF {
        return Ok(());
    }
    let subscriber = tracing_subscriber::fmt()
        .with_max_level(level)
        .with_timer(uptime())
        .with_writer(LogLine::default)
        .finish();
    Ok(tracing::subscriber::set_global_default(subscriber)?)
}

pub fn is_on() -> bool {
    LevelFilter::current() != LevelFilter::OFF
}

/// `LevelFilter`'s own parser is not used, because it reads `1` as "errors only". Someone who
/// wrote `JUDGE_LOG=1` to turn the log on would get neither a log nor an explanation.
fn requested_level() -> Result<LevelFilter> {
    let value = std::env::var_os(VARIABLE).unwrap_or_default();
    Ok(match value.to_string_lossy().to_lowercase().as_str() {
        "" | "off" => LevelFilter::OFF,
        "error" => LevelFilter::ERROR,
        "warn" => LevelFilter::WARN,
        "info" => LevelFilter::INFO,
        "debug" => LevelFilter::DEBUG,
        "trace" => LevelFilter::TRACE,
        _ => bail!(
            "{VARIABLE} is \"{}\", which is not a log level; write {VARIABLE}=debug for the log, \
             or unset it",
            visible(value.as_encoded_bytes())
        ),
    })
}

/// Collects the text of one event, and prints it when dropped.
///
/// An event may quote a file's name, which can hold any character. So the text is escaped, and can
/// neither control the terminal nor start a line of its own.
#[derive(Default)]
struct LogLine(Vec<u8>);

impl Write for LogLine {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for LogLine {
    fn drop(&mut self) {
        let text = self.0.strip_suffix(b"\n").unwrap_or(&self.0);
        console::print_to_stderr(&(visible(text.trim_ascii_start()) + "\n"));
    }
}
