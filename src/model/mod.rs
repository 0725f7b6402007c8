//! The types that the other modules pass to each other, and the pure rules of scoring.
//!
//! Nothing here does I/O. Results are types rather than sentences: `report::wording` puts them
//! into words. In the order in which they come about:
//!
//! | Type | Says |
//! |---|---|
//! | [`Problem`], [`Case`] | What is to be judged |
//! | [`Observation`] | What happened when one program ran once |
//! | [`Outcome`] | The verdict of one solution on one case, and the reason for it |
//! | [`Judgement`] | The outcomes of one solution on all of its cases |
//! | [`SolutionScore`] | The verdict and the points that those outcomes add up to |
//! | [`GateResult`] | Whether that score is what the command demands |

mod authoring;
mod case;
mod case_settings;
mod class;
mod comparison;
mod evidence;
mod expectation;
mod fault;
mod gate;
mod health;
mod judgement;
mod limits;
mod load_note;
mod notice;
mod observation;
mod outcome;
mod output;
mod problem;
mod run_failure;
mod scoring;
mod solution_score;
mod source;
mod time_rules;
mod unbuildable;
mod unmet_rule;
mod verdict;
mod written;

pub use authoring::*;
pub use case::*;
pub use case_settings::*;
pub use class::*;
pub use comparison::*;
pub use evidence::*;
pub use expectation::*;
pub use fault::*;
pub use gate::*;
pub use health::*;
pub use judgement::*;
pub use limits::*;
pub use load_note::*;
pub use notice::*;
pub use observation::*;
pub use outcome::*;
pub use output::*;
pub use problem::*;
pub use run_failure::*;
pub use scoring::*;
pub use solution_score::*;
pub use source::*;
pub use time_rules::*;
pub use unbuildable::*;
pub use unmet_rule::*;
pub use verdict::*;
pub use written::*;
