//! The fewest cases that between them kill every mutant that any of them kills.

/// The search is exact unless it takes more steps than this, and then gives the best so far.
const STEPS: usize = 200_000;

/// `kills[case][mutant]`.
pub fn fewest(kills: &[Vec<bool>]) -> Vec<usize> {
    let mut best = (0..kills.len()).collect();
    extend(kills, &mut Vec::new(), &mut best, &mut { STEPS });
    best.sort_unstable();
    best
}

fn extend(kills: &[Vec<bool>], chosen: &mut Vec<usize>, best: &mut Vec<usize>, steps: &mut usize) {
    if chosen.len() >= best.len() || *steps == 0 {
        return;
    }
    *steps -= 1;
    let killers = |mutant: usize| {
        (0..kills.len())
            .filter(move |&case| kills[case][mutant])
            .collect::<Vec<_>>()
    };
    let alive =
        (0..kills[0].len()).filter(|&mutant| !chosen.iter().any(|&case| kills[case][mutant]));
    // Some killer of the hardest mutant must be among them.
    let Some(options) = alive
        .map(killers)
        .filter(|killers| !killers.is_empty())
        .min_by_key(Vec::len)
    else {
        return best.clone_from(chosen);
    };
    for case in options {
        chosen.push(case);
        extend(kills, chosen, best, steps);
        chosen.pop();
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
