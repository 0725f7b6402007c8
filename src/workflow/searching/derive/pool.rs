//! The valid inputs from which new ones are derived.

use super::Aim;
use fastrand::Rng;
use std::collections::VecDeque;
use std::sync::Arc;

/// Up to this size, an input is *small*.
pub const SMALL_BYTES: usize = 300;
/// Beyond this size, an input is *large*. It took long to make, so it is worth changing further.
const MEDIUM_BYTES: usize = 64 << 10;
/// Of each size, only this many of the newest inputs are kept.
const MAX_INPUTS: usize = 300;
const MAX_LARGE_INPUTS: usize = 12;

#[derive(Default)]
pub struct Pool {
    own: VecDeque<Arc<[u8]>>,
    small: VecDeque<Arc<[u8]>>,
    medium: VecDeque<Arc<[u8]>>,
    large: VecDeque<Arc<[u8]>>,
}

impl Pool {
    pub fn new(own_inputs: Vec<Arc<[u8]>>) -> Self {
        Self {
            own: own_inputs.into(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, input: &Arc<[u8]>) {
        let (inputs, most) = match input.len() {
            length if length <= SMALL_BYTES => (&mut self.small, MAX_INPUTS),
            length if length <= MEDIUM_BYTES => (&mut self.medium, MAX_INPUTS),
            _ => (&mut self.large, MAX_LARGE_INPUTS),
        };
        inputs.push_front(input.clone());
        inputs.truncate(most);
    }

    pub fn choose(&self, aim: Aim, rng: &mut Rng) -> Option<&[u8]> {
        let preferred = match (aim, rng.usize(..8)) {
            (_, 0) => &self.own,
            (Aim::Small, _) | (_, 1 | 2) => &self.small,
            (Aim::Bounds(max_bytes), 5..) if max_bytes > MEDIUM_BYTES && !self.large.is_empty() => {
                &self.large
            }
            _ => &self.medium,
        };
        let in_order = [preferred, &self.own, &self.small, &self.medium, &self.large];
        let inputs = in_order.into_iter().find(|inputs| !inputs.is_empty())?;
        // Short inputs are quick to judge, and full of ties.
        let draws = if aim == Aim::Small {
            rng.usize(1..=3)
        } else {
            1
        };
        let drawn = (0..draws).filter_map(|_| rng.choice(inputs));
        let shortest = drawn.min_by_key(|input| input.len())?;
        Some(shortest)
    }
}
