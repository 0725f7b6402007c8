//! The people on a roster.

use super::Roster;
use super::headings::Meaning;
use super::table::Row;
use crate::class::download::HandIn;
use crate::class::person_names::orders_of_name;
use crate::text::folded;
use anyhow::{Result, ensure};
use std::collections::{HashMap, HashSet};

/// Rows with one of these in place of a name are not about a person. They are folded.
const SUMMARY_ROWS: [&str; 4] = ["total", "totals", "average", "mean"];

pub struct Person {
    /// It is empty if the roster has only ids.
    pub name: String,
    /// One for each column of ids. Some may be empty.
    pub ids: Vec<String>,
    pub group: String,
    pub late: Option<bool>,
    /// The indices of this person's rows. One who is in two sections may be listed twice.
    pub rows: Vec<usize>,
}

impl Roster {
    /// Where the headings do not say which columns have the names, the `hand_ins` show it.
    pub(in crate::class) fn people(&self, hand_ins: &[HandIn]) -> Result<Vec<Person>> {
        let name_columns = self.name_columns(hand_ins);
        let id_columns = self.id_columns(&name_columns);
        let group_column = self.columns_meaning(Meaning::Group).first().copied();
        let headings = self.headings();

        let mut people = Vec::<Person>::new();
        let mut position_by_ids = HashMap::<_, usize>::new();
        for (index, row) in self.body() {
            let mut name = joined(row, &name_columns);
            let ids: Vec<_> = id_columns.iter().map(|&c| id(row.value(c))).collect();
            // GitHub Classroom's `identifier` is often the only place for a real name.
            if name.is_empty() {
                name.extend(ids.iter().find(|id| id.contains(' ')).cloned());
            }
            let has_id = ids.iter().any(|id| !folded(id).is_empty());
            let is_blank = folded(&name).is_empty() && !has_id;
            if is_blank || is_summary(row) || row.values().eq(headings.clone()) {
                continue;
            }
            let identity = (name.clone(), ids.clone());
            // Without an id, two rows of one name may be two people.
            if let Some(&earlier) = position_by_ids.get(&identity).filter(|_| has_id) {
                people[earlier].rows.push(index);
                continue;
            }
            position_by_ids.insert(identity, people.len());
            people.push(Person {
                name,
                ids,
                group: group_column.map_or("", |c| row.value(c)).into(),
                late: self.is_late(row),
                rows: vec![index],
            });
        }
        ensure!(
            !people.is_empty(),
            "{} lists nobody; it needs a column of names or ids, with a row for each student",
            self.name
        );
        Ok(people)
    }

    /// The columns that make up a name, in order.
    fn name_columns(&self, hand_ins: &[HandIn]) -> Vec<usize> {
        let first_with = |meaning| self.columns_meaning(meaning).first().copied();
        let name = first_with(Meaning::Name);
        match (
            first_with(Meaning::FirstName),
            first_with(Meaning::LastName),
        ) {
            (Some(first), Some(last)) => vec![first, last],
            // Beside one half of a name, `Name` is the other half.
            (Some(first), None) => [first].into_iter().chain(name).collect(),
            (None, Some(last)) => name.into_iter().chain([last]).collect(),
            (None, None) if name.is_some() => Vec::from_iter(name),
            (None, None) => self.columns_with_names_of(hand_ins),
        }
    }

    /// The one column, or the two side by side, that have the most of the hand-ins' names.
    fn columns_with_names_of(&self, hand_ins: &[HandIn]) -> Vec<usize> {
        let names: HashSet<_> = hand_ins.iter().map(|one| folded(&one.name)).collect();
        let count_names = |columns: &[usize]| {
            let has_name = |(_, row): &(usize, &Row)| {
                let orders = orders_of_name(&joined(row, columns));
                orders.iter().any(|order| names.contains(order))
            };
            self.body().filter(has_name).count()
        };
        let id_columns = self.columns_meaning(Meaning::Id);
        let others: Vec<_> = (0..self.width())
            .filter(|column| !id_columns.contains(column))
            .collect();
        let mut best = (0, Vec::new());
        for columns in others.chunks(1).chain(others.windows(2)) {
            let count = count_names(columns);
            if count > best.0 {
                best = (count, columns.to_vec());
            }
        }
        best.1
    }

    /// Without any known heading, each column that has no names may have the ids.
    fn id_columns(&self, name_columns: &[usize]) -> Vec<usize> {
        if self.has_known_headings() {
            return self.columns_meaning(Meaning::Id);
        }
        let has_distinct_values = |column: &usize| {
            let values = self.body().map(|(_, row)| row.value(*column));
            let filled: Vec<_> = values.filter(|value| !value.is_empty()).collect();
            HashSet::<_>::from_iter(&filled).len() == filled.len()
        };
        let others = (0..self.width()).filter(|column| !name_columns.contains(column));
        others.filter(has_distinct_values).collect()
    }

    fn is_late(&self, row: &Row) -> Option<bool> {
        let value_under = |meaning| Some(row.value(*self.columns_meaning(meaning).first()?));
        if let Some(lateness) = value_under(Meaning::Lateness) {
            return Some(lateness.contains(|digit| ('1'..='9').contains(&digit)));
        }
        // Such as "Submitted for grading - 2 hours late".
        let status =
            value_under(Meaning::Status).filter(|status| status.starts_with("Submitted"))?;
        Some(status.split(' ').any(|word| word == "late"))
    }
}

/// Mean is a surname too, but that row has more words.
fn is_summary(row: &Row) -> bool {
    let has_more_words = row
        .values()
        .skip(1)
        .any(|v| v.contains(char::is_alphabetic));
    let has_label = SUMMARY_ROWS.contains(&folded(row.value(0)).as_str());
    row.has_points_possible() || (has_label && !has_more_words)
}

fn joined(row: &Row, columns: &[usize]) -> String {
    let values: Vec<_> = columns.iter().map(|&column| row.value(column)).collect();
    values.join(" ").trim().into()
}

/// A spreadsheet may guard a number as `="007"` or `'007`, and Moodle writes `Participant 7`.
fn id(value: &str) -> String {
    let value = value.trim_start_matches(['=', '\'']).trim_matches('"');
    let whole_number = value.strip_suffix(".0").filter(|number| is_number(number));
    whole_number
        .or(participant_number(value))
        .unwrap_or(value)
        .into()
}

/// The 7 of Moodle's `Participant 7`. The word is translated, as in `Teilnehmer/in7` or `参加者7`.
pub(super) fn participant_number(value: &str) -> Option<&str> {
    let (word, number) = value.split_at(value.find(|c: char| c.is_ascii_digit())?);
    let is_word = word.contains([' ', '/']) || !word.is_ascii();
    (is_word && is_number(number)).then_some(number)
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
