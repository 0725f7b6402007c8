//! What `stress` and `mutate` add to a report.
//!
//! A *mutant* is the reference solution with one small change. The cases *catch* it if it fails
//! one of them, and otherwise it *survives*.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// The search of `judge stress` for an input on which a solution fails.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Stress {
    /// The value of `--seed` that generates the same inputs again.
    pub seed: u32,
    /// How many inputs were generated and judged, up to the first failure.
    pub inputs: usize,
    /// How long the search took, in milliseconds.
    pub search_ms: f64,
    /// The size of the failing input as it was generated. Null if none was found.
    pub found_bytes: Option<usize>,
    /// The size of the failing input after shrinking. Null if none was found.
    pub shrunk_bytes: Option<usize>,
    /// The failing input after shrinking. Null if none was found.
    pub input: Option<String>,
    /// The command that repeats this search.
    pub repeat: String,
}

/// The counts of `judge mutate`, over all problems. A mutant is the reference solution with one
/// small change.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Mutants {
    /// How many mutants failed at least one case.
    pub caught: usize,
    /// How many mutants passed every case, apart from the equivalent ones.
    pub survived: usize,
    /// How many mutants did not compile, or compiled to the same program as the reference or
    /// another mutant.
    pub unviable: usize,
    /// How many mutants passed every case, but are declared harmless under `[[equivalent]]` in
    /// problem.toml.
    pub equivalent: usize,
    pub problems: Vec<ProblemMutants>,
}

/// The mutants of one problem. The counts mean the same as those over all problems.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct ProblemMutants {
    pub problem: String,
    /// Whether it is an ICPC or a Polygon package, which cannot mark a mutant as equivalent.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_package: bool,
    pub caught: usize,
    pub unviable: usize,
    pub equivalent: usize,
    pub survivors: Vec<Survivor>,
    /// The input files that `--fix` added.
    pub added: Vec<String>,
}

/// A mutant that passed every case.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Survivor {
    /// The reference's source file.
    pub path: String,
    /// The line of the change, from 1.
    pub line: usize,
    /// The column of the change, from 1.
    pub column: usize,
    /// The line as it is in the reference, with one space between its words.
    pub from: String,
    /// The same line in the mutant.
    pub to: String,
}

impl Mutants {
    pub fn add(&mut self, problem: ProblemMutants) {
        self.caught += problem.caught;
        self.survived += problem.survivors.len();
        self.unviable += problem.unviable;
        self.equivalent += problem.equivalent;
        self.problems.push(problem);
    }

    pub fn survivors(&self) -> impl Iterator<Item = &Survivor> {
        self.problems.iter().flat_map(|problem| &problem.survivors)
    }
}

impl ProblemMutants {
    /// Unviable and equivalent mutants do not count, since no case could catch them.
    pub fn counted(&self) -> usize {
        self.caught + self.survivors.len()
    }

    pub fn percent_caught(&self) -> Option<f64> {
        match self.counted() {
            0 => None,
            counted => Some(self.caught as f64 * 100.0 / counted as f64),
        }
    }
}

impl Survivor {
    /// `path:line:column`, which editors and terminals can open.
    pub fn location(&self) -> String {
        format!("{}:{}:{}", self.path, self.line, self.column)
    }
}
