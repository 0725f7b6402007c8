//! The valid inputs from which new ones are derived.

use super::Aim;
use fastrand::Rng;
use std::collections::VecDeque;
use std::sync::Arc;

/// Up to this size, an input is *small*.
pub const SMALL_BYTES: usize = 300;
/// A larger input is judged, but nothing is derived from it unless it is one of the problem's own.
const MAX_BYTES: usize = 64 << 10;
/// Of the small inputs and of the others, only this many of the newest are kept.
const MAX_INPUTS: usize = 300;

pub struct Pool {
    own: VecDeque<Arc<[u8]>>,
    small: VecDeque<Arc<[u8]>>,
    large: VecDeque<Arc<[u8]>>,
}

impl Pool {
    pub fn new(own_inputs: Vec<Arc<[u8]>>) -> Self {
        Self {
            own: own_inputs.into(),
            small: VecDeque::new(),
            large: VecDeque::new(),
        }
    }

    pub fn add(&mut self, input: &Arc<[u8]>) {
        let inputs = match input.len() {
            length if length <= SMALL_BYTES => &mut self.small,
            length if length <= MAX_BYTES => &mut self.large,
            _ => return,
        };
        inputs.push_front(input.clone());
        inputs.truncate(MAX_INPUTS);
    }

    /// Short inputs are preferred, since they are quick to judge and full of ties.
    pub fn choose(&self, aim: Aim, rng: &mut Rng) -> Option<&[u8]> {
        let preferred = match (aim, rng.usize(..8)) {
            (Aim::Small, 1..) | (_, 2..5) => &self.small,
            (_, 5..) => &self.large,
            _ => &self.own,
        };
        let in_order = [preferred, &self.own, &self.small, &self.large];
        let inputs = in_order.into_iter().find(|inputs| !inputs.is_empty())?;
        let drawn = (0..rng.usize(1..=3)).filter_map(|_| rng.choice(inputs));
        let shortest = drawn.min_by_key(|input| input.len())?;
        Some(shortest)
    }
}
