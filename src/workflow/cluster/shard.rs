//! A *shard* is one of several parts of a command's work, which can run on different machines.

use crate::text::parse_number;
use std::str::FromStr;

pub const MAX_SHARDS: usize = 1000;

/// Shard number `index`, from 1, out of `count`.
#[derive(Clone, Copy, Debug)]
pub struct ShardId {
    pub index: usize,
    pub count: usize,
}

impl FromStr for ShardId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some((index, count)) = text.split_once('/')
            && let (Some(index), Some(count)) = (parse_number(index), parse_number(count))
            && (1..=count).contains(&index)
            && count <= MAX_SHARDS
        {
            return Ok(Self { index, count });
        }
        Err(format!(
            "expected K/N, with K from 1 to N and N at most {MAX_SHARDS}"
        ))
    }
}

impl ShardId {
    /// The shards take the items of a list in turn.
    pub fn owns(self, position: usize) -> bool {
        position % self.count + 1 == self.index
    }

    /// The positions of this shard's solutions, given the name of each solution's problem.
    ///
    /// The solutions are shared out one problem after another. So each shard gets as many of every
    /// problem as any other shard, give or take one.
    pub fn own_positions(self, problem_names: &[&str]) -> Vec<usize> {
        let mut by_problem: Vec<_> = (0..problem_names.len()).collect();
        by_problem.sort_by_key(|&position| problem_names[position]);
        let mut positions = Vec::new();
        for (turn, position) in by_problem.into_iter().enumerate() {
            if self.owns(turn) {
                positions.push(position);
            }
        }
        positions.sort_unstable();
        positions
    }
}
