//! Which inputs a search asks the generator for, and when it gives up.
//!
//! A generator is run with a seed and a *size*. The sizes go from the smallest to the largest in a
//! *sweep*, which is repeated with new seeds.

use std::str::FromStr;
use std::time::Duration;

/// The largest size that a generator is ever asked for.
pub const MAX_SIZE: usize = 100;
const INPUTS_PER_SWEEP: usize = 200;

#[derive(Clone, Copy)]
pub struct Budget {
    pub seed: u32,
    /// How many of the first inputs are left out. They still count towards `count`.
    pub skip: usize,
    /// The search ends after this many inputs or after this time, whichever comes first.
    pub count: Option<usize>,
    pub time: Option<Duration>,
    pub max_size: usize,
}

/// The arguments of one run of the generator.
#[derive(Clone, Copy)]
pub struct GeneratorArgs {
    pub seed: u32,
    pub size: usize,
}

impl Budget {
    /// The arguments for the search's input number `index`.
    pub fn args(&self, index: usize) -> GeneratorArgs {
        GeneratorArgs {
            seed: self.nth_seed(index),
            size: self.nth_size(index),
        }
    }

    /// It is kept within what a signed 32-bit integer holds, so that any language can read it.
    pub fn nth_seed(&self, index: usize) -> u32 {
        self.seed.wrapping_add(index as u32) & i32::MAX as u32
    }

    fn nth_size(&self, index: usize) -> usize {
        let step = match self.count {
            // A short search still goes through one whole sweep.
            Some(count) if count < INPUTS_PER_SWEEP => index % count * INPUTS_PER_SWEEP / count,
            _ => index % INPUTS_PER_SWEEP,
        };
        // Most of a sweep is spent on small sizes, where inputs are cheap and ties are likely.
        let size = match step {
            0..120 => 1 + step / 12,
            120..180 => 11 + (step - 120) / 2,
            _ => 43 + (step - 180) * 3,
        };
        if size > self.max_size {
            1 + index % self.max_size
        } else {
            size
        }
    }
}

/// A generator's arguments, in which `{seed}` and `{size}` stand for their values.
#[derive(Clone)]
pub struct ArgsTemplate {
    /// As the user typed it.
    pub text: String,
    words: Vec<String>,
}

impl FromStr for ArgsTemplate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self {
            words: shlex::split(text).ok_or("a quote in it is never closed")?,
            text: text.into(),
        })
    }
}

impl GeneratorArgs {
    pub fn words(self, template: Option<&ArgsTemplate>) -> Vec<String> {
        let (seed, size) = (self.seed.to_string(), self.size.to_string());
        let Some(template) = template else {
            return vec![seed, size];
        };
        let fill = |word: &String| word.replace("{seed}", &seed).replace("{size}", &size);
        template.words.iter().map(fill).collect()
    }
}
