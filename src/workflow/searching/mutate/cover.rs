//! Chooses the fewest cases that together kill every mutant that any case kills.
//!
//! A case *kills* a mutant if the mutant fails on it. This is the set cover problem, solved by a
//! depth-first search that abandons a branch once it is as large as the best answer so far.

/// After this many steps the search stops and gives its best answer, which may not be the smallest.
const MAX_STEPS: usize = 200_000;

/// The indices of the chosen cases, in order. `kills[case][mutant]` is true if that case kills that
/// mutant.
pub fn fewest(kills: &[Vec<bool>]) -> Vec<usize> {
    let mut search = Search {
        kills,
        chosen: Vec::new(),
        best: (0..kills.len()).collect(),
        steps_left: MAX_STEPS,
    };
    search.explore();
    search.best.sort_unstable();
    search.best
}

struct Search<'a> {
    kills: &'a [Vec<bool>],
    /// The cases on the current branch.
    chosen: Vec<usize>,
    /// The smallest complete answer so far.
    best: Vec<usize>,
    steps_left: usize,
}

impl Search<'_> {
    /// Tries the ways to complete `chosen`, and leaves it as it was.
    fn explore(&mut self) {
        if self.chosen.len() >= self.best.len() || self.steps_left == 0 {
            return;
        }
        self.steps_left -= 1;
        let Some(killers) = self.killers_of_hardest_mutant() else {
            self.best.clone_from(&self.chosen);
            return;
        };
        // Every complete answer includes one of these cases.
        for case in killers {
            self.chosen.push(case);
            self.explore();
            self.chosen.pop();
        }
    }

    /// Of the mutants that `chosen` leaves alive, takes the one that the fewest cases kill, because
    /// it gives the fewest branches. Returns `None` if no case kills any of them.
    fn killers_of_hardest_mutant(&self) -> Option<Vec<usize>> {
        let mutant_count = self.kills[0].len();
        (0..mutant_count)
            .filter(|&mutant| self.is_alive(mutant))
            .map(|mutant| self.killers(mutant))
            .filter(|killers| !killers.is_empty())
            .min_by_key(Vec::len)
    }

    fn is_alive(&self, mutant: usize) -> bool {
        !self.chosen.iter().any(|&case| self.kills[case][mutant])
    }

    fn killers(&self, mutant: usize) -> Vec<usize> {
        (0..self.kills.len())
            .filter(|&case| self.kills[case][mutant])
            .collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_case_that_kills_most_is_not_always_needed() {
        let kills = ["xxx....", "...xxx.", ".xxxx..", "x......"]
            .map(|row| row.chars().map(|mark| mark == 'x').collect());
        assert_eq!(super::fewest(&kills), [0, 1]);
        assert_eq!(super::fewest(&[]), [0; 0]);
    }
}
