//! Shares a search's time between small inputs and those that are pushed to their bounds.
//!
//! It goes by the sizes of the inputs and never by the clock, so that a seed repeats a search.

use super::derive::{Aim, MAX_DERIVED_BYTES};

/// Large inputs are slow, so the first batches have the lower of these limits.
const BYTE_LIMITS: [usize; 3] = [4 << 10, 256 << 10, MAX_DERIVED_BYTES];
/// A fault at a bound tends to show soon, so this many batches look for bounds more often.
const EARLY_BATCHES: usize = 8;
/// Making and judging this much of large inputs takes about as long as a batch of small ones.
const BYTES_PER_SMALL_BATCH: usize = 3 << 20;

#[derive(Default)]
pub struct Aims {
    /// Set if no input may grow beyond this many bytes.
    max_bytes: Option<usize>,
    batches_with_bounds: usize,
    /// The bytes of the inputs so far that no batch of small inputs has made up for.
    unmatched_bytes: usize,
    is_batch_small: bool,
}

impl Aims {
    pub fn new(max_bytes: Option<usize>) -> Self {
        Self {
            max_bytes,
            ..Self::default()
        }
    }

    /// `bytes` is the size of the inputs that were made since the last call.
    pub fn start_batch(&mut self, bytes: usize) {
        self.unmatched_bytes += bytes;
        self.is_batch_small = self.unmatched_bytes >= BYTES_PER_SMALL_BATCH;
        if self.is_batch_small {
            self.unmatched_bytes -= BYTES_PER_SMALL_BATCH;
        } else {
            self.batches_with_bounds += 1;
        }
    }

    /// Looking for bounds takes many runs of the validator, so most inputs of any batch are small.
    pub fn of(&self, attempt: usize) -> Aim {
        let period = if self.batches_with_bounds <= EARLY_BATCHES {
            3
        } else {
            8
        };
        if self.is_batch_small || !(attempt + 1).is_multiple_of(period) {
            return Aim::Small;
        }
        let turn = self.batches_with_bounds.clamp(1, BYTE_LIMITS.len()) - 1;
        Aim::Bounds(self.max_bytes.unwrap_or(BYTE_LIMITS[turn]))
    }
}
