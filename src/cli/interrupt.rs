//! Ctrl-C, and the other signals that ask `judge` to stop.
//!
//! Until [`catch_interrupts`] is called, such a signal ends the process at once. After that it only
//! sets a flag, so that the command can stop its programs and report what has finished.

use anyhow::Result;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

static INTERRUPTED: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// A second signal does not force an exit, because `timeout` always sends two.
pub fn catch_interrupts() -> Result<()> {
    let flag = Arc::new(AtomicBool::new(false));
    let is_already_catching = INTERRUPTED.set(flag.clone()).is_err();
    if is_already_catching {
        return Ok(());
    }
    let mut signals = vec![SIGINT, SIGTERM];
    // Under `nohup`, standard error is not a terminal, and a hang-up is meant to be ignored.
    if io::stderr().is_terminal() {
        signals.push(SIGHUP);
    }
    for signal in signals {
        signal_hook::flag::register(signal, flag.clone())?;
    }
    Ok(())
}

pub fn is_interrupted() -> bool {
    INTERRUPTED
        .get()
        .is_some_and(|flag| flag.load(Ordering::Relaxed))
}
