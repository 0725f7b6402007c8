//! Gives a conversation one core to itself.
//!
//! Only one of its two programs runs at a time, and waking the other costs far less on the same
//! core than on another. That cost is charged to the programs as CPU time.

use crate::exec::platform;
use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

static RESERVED: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());

/// No other conversation of this process gets the core until this is dropped.
pub struct ReservedCore(pub usize);

impl ReservedCore {
    /// `None` if all are taken.
    pub fn any() -> Option<Self> {
        let cores = platform::cores();
        let mut reserved = reserved_cores();
        let free = cores.into_iter().find(|&core| reserved.insert(core))?;
        Some(Self(free))
    }
}

impl Drop for ReservedCore {
    fn drop(&mut self) {
        reserved_cores().remove(&self.0);
    }
}

fn reserved_cores() -> MutexGuard<'static, BTreeSet<usize>> {
    RESERVED.lock().unwrap_or_else(PoisonError::into_inner)
}
