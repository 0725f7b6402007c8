//! The cases that each group requires: those of the groups that it names, of the groups that they
//! name in turn, and so on.

use crate::load::settings::{GroupSettings, SettingsFile};
use anyhow::Result;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

/// Indices in the suite, in order.
type Cases = Vec<Range<usize>>;

/// By the name of each group that requires any case. A group is worked out only once, after those
/// that it names. That is done without recursion, since a chain of groups may be very long.
pub fn required_cases<'a>(
    tables: &BTreeMap<&'a str, &'a GroupSettings>,
    own_cases: &HashMap<&str, Range<usize>>,
    file: &SettingsFile,
) -> Result<HashMap<&'a str, Cases>> {
    let mut finished = HashMap::<&str, Cases>::new();
    let mut started = HashSet::new();
    let mut pending = Vec::from_iter(tables.keys().rev().copied());
    while let Some(&name) = pending.last() {
        let mentions = tables.get(name).map_or(&[][..], |table| &table.requires);
        if started.insert(name) {
            for mention in mentions {
                let other = mention.get_ref().as_str();
                if started.contains(other) && !finished.contains_key(other) {
                    let message = format!("the group \"{other}\" ends up requiring itself");
                    return Err(file.error(mention.span(), &message));
                }
                pending.push(other);
            }
            continue;
        }
        pending.pop();
        if !finished.contains_key(name) {
            let mut cases = Vec::new();
            for other in mentions.iter().map(|mention| mention.get_ref().as_str()) {
                cases.extend(own_cases.get(other).cloned());
                cases.extend_from_slice(&finished[other]);
            }
            finished.insert(name, joined(cases));
        }
    }
    finished.retain(|_, cases| !cases.is_empty());
    Ok(finished)
}

fn joined(mut ranges: Cases) -> Cases {
    ranges.sort_by_key(|range| range.start);
    let mut joined = Cases::new();
    for range in ranges {
        match joined.last_mut() {
            Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
            _ => joined.push(range),
        }
    }
    joined
}
