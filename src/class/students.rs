//! Lists the students of a class: everyone who is on the roster, or who handed something in.

use super::download::{Download, HandIn};
use super::person_names::{appearance, resembles};
use super::roster::{Owner, Person, Roster, match_hand_ins};
use crate::files;
use crate::model::{ClassNote, Review};
use crate::text::visible;
use anyhow::{Result, ensure};
use std::collections::{HashMap, HashSet};

pub struct Student {
    /// No other student's name looks the same.
    pub name: String,
    pub id: Option<String>,
    pub late: Option<bool>,
    pub review: Vec<Review>,
    pub(super) hand_in: Option<HandIn>,
    /// The indices of this student's rows in the roster.
    pub(super) roster_rows: Vec<usize>,
}

impl Student {
    fn of_hand_in(hand_in: &HandIn) -> Self {
        Self {
            name: hand_in.name.clone(),
            id: hand_in.id.clone(),
            late: hand_in.late,
            review: hand_in.review.clone(),
            hand_in: Some(hand_in.clone()),
            roster_rows: Vec::new(),
        }
    }

    fn of_person(person: &Person, id_column: Option<usize>) -> Self {
        let ids = id_column.map(|column| &person.ids[column]).into_iter();
        let id = ids.chain(&person.ids).find(|id| !id.is_empty()).cloned();
        let name = Some(person.name.clone()).filter(|name| !name.is_empty());
        Self {
            name: name.or(id.clone()).unwrap_or_default(),
            id,
            late: person.late,
            review: Vec::new(),
            hand_in: None,
            roster_rows: person.rows.clone(),
        }
    }

    /// The name under which the LMS takes this student's page of feedback back.
    pub fn feedback_name(&self) -> Option<&str> {
        self.hand_in.as_ref()?.feedback_name.as_deref()
    }

    /// The file or folder that is named after this student, unless a roster confirms the name.
    pub fn unconfirmed_entry(&self) -> Option<&str> {
        let hand_in = self
            .hand_in
            .as_ref()
            .filter(|_| self.roster_rows.is_empty())?;
        hand_in.own_entry.as_deref()
    }
}

/// Sorted by name.
pub fn list_students(
    download: &Download,
    roster: Option<&Roster>,
    notes: &mut Vec<ClassNote>,
) -> Result<Vec<Student>> {
    let mut students = match roster {
        Some(roster) => students_with_roster(&download.hand_ins, roster, notes)?,
        None => download.hand_ins.iter().map(Student::of_hand_in).collect(),
    };
    make_names_distinct(&mut students);
    students.sort_by(|left, right| files::natural(&left.name, &right.name));
    Ok(students)
}

fn students_with_roster(
    hand_ins: &[HandIn],
    roster: &Roster,
    notes: &mut Vec<ClassNote>,
) -> Result<Vec<Student>> {
    let people = roster.people(hand_ins)?;
    let matches = match_hand_ins(hand_ins, &people);
    ensure!(
        hand_ins.len() < 2 || matches.owners.iter().any(|owner| *owner != Owner::Nobody),
        "none of the hand-ins, such as {}, matches a name or an id in {}; is it this class's roster?",
        with_id(&hand_ins[0]),
        roster.name
    );
    let has_hand_in: HashSet<_> = matches
        .owners
        .iter()
        .flat_map(Owner::certain_people)
        .collect();
    let of_person = |person| Student::of_person(person, matches.id_column);
    let mut students: Vec<_> = people.iter().map(of_person).collect();

    let mut unmatched = Vec::new();
    let mut uncertain_by_person = HashMap::<usize, Vec<String>>::new();
    for (hand_in, owner) in hand_ins.iter().zip(&matches.owners) {
        let is_of_group = matches!(owner, Owner::Group(_));
        for &person in owner.certain_people() {
            give_hand_in(&mut students[person], &people[person], hand_in, is_of_group);
        }
        let label = hand_in
            .own_entry
            .clone()
            .unwrap_or_else(|| with_id(hand_in));
        let possible_owners = match owner {
            Owner::Person(_) | Owner::Group(_) => continue,
            Owner::PersonOfOtherName(person) => {
                let review = Review::NameDiffers(hand_in.name.clone());
                students[*person].review.push(review);
                continue;
            }
            Owner::Uncertain(candidates) => candidates.clone(),
            // `ann.py` may be the work of Ann Lee, who must not get 0 for handing in nothing.
            Owner::Nobody if hand_in.id.is_none() || matches.id_column.is_none() => {
                let absent = (0..people.len()).filter(|person| !has_hand_in.contains(person));
                let alike = absent.filter(|&person| resembles(&people[person].name, &hand_in.name));
                alike.collect()
            }
            Owner::Nobody => Vec::new(),
        };
        for person in possible_owners {
            let labels = uncertain_by_person.entry(person).or_default();
            labels.push(label.clone());
        }
        let student = students.push_mut(Student::of_hand_in(hand_in));
        student.review.push(Review::NotOnRoster);
        unmatched.push(label);
    }
    for (person, labels) in uncertain_by_person {
        students[person]
            .review
            .push(Review::UncertainHandIns(labels));
    }
    if !unmatched.is_empty() {
        notes.push(ClassNote::NotOnRoster(unmatched));
    }
    Ok(students)
}

fn give_hand_in(student: &mut Student, person: &Person, hand_in: &HandIn, is_of_group: bool) {
    if !is_of_group {
        student.id = hand_in.id.clone().or(student.id.take());
        if person.name.is_empty() {
            student.name.clone_from(&hand_in.name);
        }
    }
    student.late = hand_in.late.or(student.late);
    student.review.extend(hand_in.review.iter().cloned());
    student.hand_in = Some(hand_in.clone());
}

fn with_id(hand_in: &HandIn) -> String {
    match &hand_in.id {
        Some(id) if *id != hand_in.name => format!("{} ({id})", hand_in.name),
        _ => hand_in.name.clone(),
    }
}

/// Students whose names look alike get their ids, or else their files' extensions, as with `ann.c`
/// and `ann.py`. Any that still look alike are numbered.
fn make_names_distinct(students: &mut [Student]) {
    let mut counts = HashMap::<String, usize>::new();
    for student in students.iter_mut() {
        student.name = visible(&student.name);
        *counts.entry(appearance(&student.name)).or_default() += 1;
    }
    let mut taken = HashSet::new();
    for student in students {
        if counts[&appearance(&student.name)] > 1 {
            if let Some(id) = student.id.as_ref().filter(|id| **id != student.name) {
                student.name = format!("{} ({})", student.name, visible(id));
            } else if let Some(entry) = student.unconfirmed_entry() {
                student.name = entry.into();
            }
        }
        let plain_name = student.name.clone();
        let mut number = 1;
        while !taken.insert(appearance(&student.name)) {
            number += 1;
            student.name = format!("{plain_name} ({number})");
        }
    }
}
