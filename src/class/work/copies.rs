//! Gives a *numbered copy* its original name back.
//!
//! Canvas renames a second upload of `sum.py` to `sum-1.py`, and a browser saves a second download
//! as `sum (1).py`. The student's other files still import it as `sum`.

use super::WorkFile;
use super::listing::Files;
use crate::class::ProblemNames;
use crate::files;
use crate::model::{MIB, Review};
use crate::text::parse_number;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The copy with the highest number takes the place of the original, and of the other copies.
pub fn keep_latest(files: &mut Files, problem_names: &ProblemNames) -> Vec<Review> {
    let mut copies_by_original = BTreeMap::<PathBuf, BTreeMap<u8, PathBuf>>::new();
    for name in files.keys() {
        // `lab-2.py` is no copy if there is a problem `lab2`.
        if let Some((original, number)) = original_and_number(name)
            && !problem_names.any_matches(name)
        {
            let copies = copies_by_original.entry(original).or_default();
            copies.insert(number, name.clone());
        }
    }

    let mut review = Vec::new();
    for (original, copies) in copies_by_original {
        let mut names: Vec<_> = copies.into_values().collect();
        // With nothing else to go by, `part-1.py` and `part-2.py` may be two programs.
        let are_copies = names.len() == 1
            || files.contains_key(&original)
            || problem_names.any_matches(&original);
        let Some(latest) = names.pop().and_then(|name| files.get_mut(&name)) else {
            continue;
        };
        latest.is_alias = are_copies;
        let restored = WorkFile {
            name: original.clone(),
            is_alias: !are_copies,
            ..latest.clone()
        };
        if are_copies {
            names.push(original.clone());
            for earlier in names.iter().filter_map(|name| files.remove(name)) {
                if !have_same_content(&earlier, &restored) {
                    review.push(Review::LaterCopy {
                        later: restored.shown_name(),
                        earlier: earlier.shown_name(),
                    });
                }
            }
        }
        files.insert(original, restored);
    }
    review
}

fn original_and_number(name: &Path) -> Option<(PathBuf, u8)> {
    let stem = name.file_stem()?.to_str()?;
    let (original, digits) = match stem.strip_suffix(')') {
        Some(rest) => rest.rsplit_once('(')?,
        None => stem.rsplit_once('-')?,
    };
    let original = original.trim_end();
    // A longer number, or one with a zero in front, is the student's own.
    if original.is_empty() || digits.len() > 2 || digits.starts_with('0') {
        return None;
    }
    let file_name = format!("{original}.{}", name.extension()?.to_str()?);
    Some((name.with_file_name(file_name), parse_number(digits)?))
}

fn have_same_content(left: &WorkFile, right: &WorkFile) -> bool {
    let (Some(left), Some(right)) = (&left.content, &right.content) else {
        // Neither is code, so a difference could not change a mark.
        return true;
    };
    match (files::read(left, MIB), files::read(right, MIB)) {
        (Ok(left), Ok(right)) => left == right,
        // They may differ, which is worth a look.
        _ => false,
    }
}
