//! What `stress` and `mutate` add to a report.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Stress {
    pub seed: u32,
    /// How many were generated and judged, up to the first failure.
    pub inputs: usize,
    pub search_ms: f64,
    /// The size of the failing input as it was generated.
    pub found_bytes: Option<usize>,
    pub shrunk_bytes: Option<usize>,
    /// The failing input, shrunk.
    pub input: Option<String>,
    /// The command that makes the same search.
    pub repeat: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Mutants {
    pub caught: usize,
    pub survived: usize,
    /// Did not compile, or compiled to the same program as the reference or another mutant.
    pub unviable: usize,
    /// Survived, and declared harmless by the setter.
    pub equivalent: usize,
    pub problems: Vec<ProblemMutants>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct ProblemMutants {
    pub problem: String,
    pub caught: usize,
    pub unviable: usize,
    pub equivalent: usize,
    pub survivors: Vec<Survivor>,
    /// The input files that `--fix` added.
    pub added: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Survivor {
    pub path: String,
    pub line: usize,
    pub column: usize,
    pub from: String,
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
}

impl ProblemMutants {
    pub fn percent_caught(&self) -> Option<f64> {
        let counted = self.caught + self.survivors.len();
        (counted > 0).then(|| self.caught as f64 * 100.0 / counted as f64)
    }
}
