//! The *subject* of `mutate`: one problem whose reference has passed.

use crate::model::{Judgement, Limits, Problem, Source};

pub struct Subject<'a> {
    pub problem: &'a Problem,
    /// The solution's, with the time limit settled.
    pub limits: Limits,
    pub reference: &'a Source,
    pub reference_judgement: &'a Judgement,
}
