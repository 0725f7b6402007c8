//! Decides whose each hand-in is: by its group, else by its id, else by its name.
//!
//! A mark for the wrong student is worse than none. So a hand-in that could be two people's, or
//! one of two that could be the same person's, is left unmatched.

use super::people::Person;
use crate::class::download::HandIn;
use crate::class::person_names::{orders_of_name, share_a_word};
use crate::text::folded;
use std::collections::{BTreeSet, HashMap};

/// The numbers are indices into the people.
#[derive(Clone, PartialEq)]
pub enum Owner {
    Person(usize),
    /// The id is this person's, but the name is quite another.
    PersonOfOtherName(usize),
    Group(Vec<usize>),
    /// It could be any of these people's.
    Uncertain(Vec<usize>),
    Nobody,
}

pub struct Matches {
    /// One for each hand-in.
    pub owners: Vec<Owner>,
    /// The index of the people's ids that the download uses too.
    pub id_column: Option<usize>,
}

/// The people who have each key.
#[derive(Default)]
struct Index(HashMap<String, Vec<usize>>);

/// The ways to look a person up.
struct Directory<'a> {
    people: &'a [Person],
    by_name: Index,
    by_group: Index,
    /// One for each column of ids.
    by_id: Vec<Index>,
    id_column: Option<usize>,
}

pub fn match_hand_ins(hand_ins: &[HandIn], people: &[Person]) -> Matches {
    let by_name = Index::of(people, |person| orders_of_name(&person.name));
    let id_columns = 0..people.first().map_or(0, |person| person.ids.len());
    let by_id: Vec<_> = id_columns.map(|c| Index::of_ids(people, c)).collect();
    let directory = Directory {
        people,
        id_column: best_id_column(hand_ins, &by_id, &by_name),
        by_group: Index::of(people, |person| vec![folded(&person.group)]),
        by_name,
        by_id,
    };
    let mut owners: Vec<_> = hand_ins.iter().map(|one| directory.owner_of(one)).collect();
    doubt_double_matches(&mut owners, people.len());
    Matches {
        owners,
        id_column: directory.id_column,
    }
}

impl Directory<'_> {
    fn owner_of(&self, hand_in: &HandIn) -> Owner {
        let with_name = self.with_name_of(hand_in);
        let members = self.by_group.find(&folded(&hand_in.name));
        if hand_in.may_be_of_group && with_name.is_empty() && !members.is_empty() {
            return Owner::Group(members.to_vec());
        }
        let with_id = self.with_id_of(hand_in);
        if let [person] = with_id[..]
            && has_other_name(hand_in, &self.people[person])
        {
            // A group's number may well be some participant's too.
            return match hand_in.may_be_of_group {
                true => Owner::Uncertain(with_id),
                false => Owner::PersonOfOtherName(person),
            };
        }
        let candidates = if with_id.is_empty() {
            with_name
        } else {
            with_id
        };
        match candidates[..] {
            [] => Owner::Nobody,
            [person] => Owner::Person(person),
            _ => Owner::Uncertain(candidates),
        }
    }

    fn with_name_of(&self, hand_in: &HandIn) -> Vec<usize> {
        let mut people = self.by_name.find(&folded(&hand_in.name)).to_vec();
        if let (Some(column), Some(_)) = (self.id_column, &hand_in.id) {
            // Someone with another id only has the same name.
            people.retain(|&person| self.people[person].ids[column].is_empty());
        }
        people
    }

    /// Students who name their own files use whichever of their ids they think of.
    fn with_id_of(&self, hand_in: &HandIn) -> Vec<usize> {
        let usual_ids = self.id_column.map(|column| &self.by_id[column]);
        let people = usual_ids.map_or(&[][..], |ids| ids.find_id(hand_in));
        if !people.is_empty() || hand_in.id.is_some() {
            return people.to_vec();
        }
        let in_any_column = self.by_id.iter().flat_map(|ids| ids.find_id(hand_in));
        Vec::from_iter(BTreeSet::from_iter(in_any_column.copied()))
    }
}

/// The column that has the most of the hand-ins' ids. Numbers of another kind may match by chance,
/// which shows in the names.
fn best_id_column(hand_ins: &[HandIn], by_ids: &[Index], by_name: &Index) -> Option<usize> {
    let mut best = None;
    let mut most_matches = 0;
    for (column, by_id) in by_ids.iter().enumerate() {
        let (mut matches, mut contradictions) = (0, 0);
        for hand_in in hand_ins {
            let with_name = by_name.find(&folded(&hand_in.name));
            match (by_id.find_id(hand_in), with_name) {
                ([], [_]) if hand_in.id.is_some() => contradictions += 1,
                ([person], [_, ..]) if !with_name.contains(person) => contradictions += 1,
                ([_], _) => matches += 1,
                _ => {}
            }
        }
        if matches > most_matches && matches >= contradictions {
            (best, most_matches) = (Some(column), matches);
        }
    }
    best
}

/// Only a download that has both ids and real names can show this.
fn has_other_name(hand_in: &HandIn, person: &Person) -> bool {
    let id = hand_in.id.as_ref();
    let has_real_name = id.is_some_and(|id| !hand_in.name.ends_with(id.as_str()))
        && !hand_in.name.eq_ignore_ascii_case("participant");
    has_real_name && !person.name.is_empty() && !share_a_word(&person.name, &hand_in.name)
}

fn doubt_double_matches(owners: &mut [Owner], people: usize) {
    let mut hand_ins_of = vec![0; people];
    for &person in owners.iter().flat_map(Owner::certain_people) {
        hand_ins_of[person] += 1;
    }
    for owner in owners {
        let people = owner.certain_people();
        if people.iter().any(|&person| hand_ins_of[person] > 1) {
            *owner = Owner::Uncertain(people.to_vec());
        }
    }
}

impl Owner {
    pub fn certain_people(&self) -> &[usize] {
        match self {
            Self::Person(person) | Self::PersonOfOtherName(person) => std::slice::from_ref(person),
            Self::Group(members) => members,
            Self::Uncertain(_) | Self::Nobody => &[],
        }
    }
}

impl Index {
    fn of(people: &[Person], keys_of: impl Fn(&Person) -> Vec<String>) -> Self {
        let mut index = Self::default();
        for (position, person) in people.iter().enumerate() {
            for key in keys_of(person).into_iter().filter(|key| !key.is_empty()) {
                let with_key = index.0.entry(key).or_default();
                if with_key.last() != Some(&position) {
                    with_key.push(position);
                }
            }
        }
        index
    }

    /// An email address stands for the user name before its `@` too.
    fn of_ids(people: &[Person], column: usize) -> Self {
        Self::of(people, |person| {
            let id = &person.ids[column];
            let user = id.split('@').next().unwrap_or(id);
            vec![id_key(id), id_key(user)]
        })
    }

    fn find(&self, key: &str) -> &[usize] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }

    /// In a plain download, a folder may be named after its student's id.
    fn find_id(&self, hand_in: &HandIn) -> &[usize] {
        let id = hand_in.id.as_ref().unwrap_or(&hand_in.name);
        let ids = [Some(id), hand_in.email.as_ref()].into_iter().flatten();
        let mut found = ids.map(|id| self.find(&id_key(id)));
        found.find(|people| !people.is_empty()).unwrap_or_default()
    }
}

/// A spreadsheet drops the zeros in front of a number.
fn id_key(id: &str) -> String {
    id.trim_start_matches('0').to_lowercase()
}
