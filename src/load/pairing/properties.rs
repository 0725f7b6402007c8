//! What must hold of the pairing, whatever the files are called.

use super::{Pairing, WordedPath, case_names, pair};
use proptest::prelude::*;
use std::collections::BTreeSet;
use std::path::Path;

/// Names that are made of few words, so that many of them fit each other.
const ANY_PATH: &str =
    "((in|out|ok|g)/){0,2}(in|out|Input|i|o|x|1|2)([._-]?(in|OUT|ans|a|ok|dat|txt|1)){0,2}";

/// An input and its expected file, with `*` for the case's name.
const LAYOUTS: [(&str, &str); 9] = [
    ("*.in", "*.out"),
    ("in/*.txt", "out/*.txt"),
    ("*", "*.a"),
    ("*.INP", "*.OUT"),
    ("in*.txt", "ans*.txt"),
    ("input/input*.txt", "output/output*.txt"),
    ("*_input.txt", "*_expected.txt"),
    ("i/*.dat", "o/*.dat"),
    ("in*.in", "out*.out"),
];

fn paired(names: &[String]) -> (Vec<WordedPath>, Pairing) {
    let paths: Vec<_> = names
        .iter()
        .map(|name| WordedPath::new(Path::new(name), ""))
        .collect();
    let pairing = pair(&paths, &|_| true);
    (paths, pairing)
}

fn pairs_by_name(names: &[String]) -> BTreeSet<(String, String)> {
    let mut pairs = BTreeSet::new();
    for input in paired(names).1.inputs {
        for expected in input.expected {
            pairs.insert((names[input.file].clone(), names[expected].clone()));
        }
    }
    pairs
}

proptest! {
    #![proptest_config(crate::proptest_config::seeded(1000))]

    #[test]
    fn no_file_is_in_two_cases_and_none_is_dropped(names in prop::collection::btree_set(ANY_PATH, 0..25)) {
        let names = Vec::from_iter(names);
        let (paths, pairing) = paired(&names);
        for name in case_names(&paths, &pairing) {
            prop_assert!(!name.is_empty() && !name.ends_with('/'), "{name:?}");
        }
        let mut files = [pairing.expected_without_input, pairing.without_role].concat();
        files.extend(pairing.ambiguities.concat());
        for input in pairing.inputs {
            files.push(input.file);
            files.extend(input.expected);
        }
        files.sort_unstable();
        prop_assert_eq!(files, Vec::from_iter(0..names.len()));
    }

    #[test]
    fn the_order_of_the_files_changes_no_pair(names in prop::collection::btree_set(ANY_PATH, 0..25)) {
        let mut names = Vec::from_iter(names);
        let is_clear = paired(&names).1.ambiguities.is_empty();
        let forwards = pairs_by_name(&names);
        names.reverse();
        prop_assert_eq!(paired(&names).1.ambiguities.is_empty(), is_clear);
        if is_clear {
            prop_assert_eq!(pairs_by_name(&names), forwards);
        }
    }

    #[test]
    fn cases_in_a_mix_of_layouts_are_all_found(layouts in prop::collection::vec(prop::sample::select(&LAYOUTS), 1..12)) {
        let mut wanted = BTreeSet::new();
        for (number, (input, expected)) in layouts.into_iter().enumerate() {
            let fill = |layout: &str| layout.replace('*', &number.to_string());
            wanted.insert((fill(input), fill(expected)));
        }
        let names: Vec<_> = wanted.iter().cloned().flat_map(<[String; 2]>::from).collect();
        prop_assert_eq!(pairs_by_name(&names), wanted);
    }

    #[test]
    fn a_standard_pair_is_named_by_its_stem_whatever_words_are_in_that(
        stems in prop::collection::btree_set("(in|out|ok|i|o|x)(-(in|out|ans|1)){0,2}", 1..12),
    ) {
        let names: Vec<_> = stems.iter().flat_map(|stem| [format!("{stem}.in"), format!("{stem}.out")]).collect();
        let (paths, pairing) = paired(&names);
        prop_assert_eq!(case_names(&paths, &pairing), Vec::from_iter(stems));
        prop_assert!(pairing.inputs.iter().all(|input| input.expected == [input.file + 1]));
    }
}
