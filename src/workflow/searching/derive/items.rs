//! Makes new items for a list, from copies of those that it has.

use super::fields::{Field, fields_in};
use super::lists::{ItemKind, List};
use super::numbers::range_of;
use crate::workflow::searching::edits::{Edit, Replacement};
use fastrand::Rng;
use std::ops::Range;

/// A list may have a million items, and only this many are looked at.
const MAX_MODELS: usize = 50;

pub struct ItemMaker<'a> {
    text: &'a [u8],
    rng: Rng,
    /// The items that are copied, with their fields.
    models: Vec<(Range<usize>, Vec<Field>)>,
    /// What becomes of each field of a copy.
    fillings: Vec<Filling>,
}

#[derive(Clone, Copy)]
enum Filling {
    Copied,
    Between(i128, i128),
    /// It starts after this number, and goes in steps of the second.
    Counting(i128, i128),
    /// A word that no other item has. It starts with this character.
    NewName(u8),
    /// A word as long as the model's, of only this character.
    Background(u8),
    /// One of the vertices from the first number to the second, or of those added since.
    Parent(i128, i128, TreeShape),
}

#[derive(Clone, Copy)]
enum TreeShape {
    Path,
    Star,
    Random,
}

impl<'a> ItemMaker<'a> {
    /// With `adds_vertices`, each new item is an edge to a new vertex. With a `background`, new
    /// words and characters have only that, since a grid may allow just one start and one goal.
    pub fn new(
        text: &'a [u8],
        list: &List,
        mut rng: Rng,
        adds_vertices: bool,
        background: Option<u8>,
    ) -> Self {
        // The first and the last line may have a bracket that the others lack.
        let mut items = &list.items[..];
        if let ([_, inner @ .., _], ItemKind::Line) = (items, list.kind)
            && !inner.is_empty()
        {
            items = inner;
        }
        if rng.usize(..4) == 0 {
            items = std::slice::from_ref(&items[rng.usize(..items.len())]);
        }
        let with_fields = |item: &Range<usize>| (item.clone(), fields_in(text, item.clone()));
        let mut fillings = Vec::new();
        if matches!(list.kind, ItemKind::Word | ItemKind::Line) {
            let all: Vec<_> = list.items.iter().map(|item| with_fields(item).1).collect();
            fillings = choose_fillings(text, &all, &mut rng, adds_vertices);
        }
        let models: Vec<_> = items.iter().take(MAX_MODELS).map(with_fields).collect();
        if let Some(character) = background
            && let [only] = &models[0].1[..]
            && (list.kind == ItemKind::Character
                || (list.kind == ItemKind::Line && only.number.is_none()))
        {
            fillings = vec![Filling::Background(character)];
        }
        Self {
            text,
            rng,
            models,
            fillings,
        }
    }

    /// `index` counts the new items, from 0.
    pub fn make(&mut self, index: usize) -> Vec<u8> {
        let (span, fields) = &self.models[self.rng.usize(..self.models.len())];
        let added = index as i128;
        let mut replacements = Vec::new();
        for (field, filling) in fields.iter().zip(&self.fillings) {
            replacements.push(match *filling {
                Filling::Copied => continue,
                Filling::Between(low, high) => field.replaced_by(self.rng.i128(low..=high)),
                Filling::Counting(last, step) => field.replaced_by(last + step * (added + 1)),
                Filling::NewName(first) => {
                    Replacement::new(field.span.clone(), new_name(first, index))
                }
                Filling::Background(character) => {
                    Replacement::new(field.span.clone(), vec![character; field.span.len()])
                }
                Filling::Parent(low, high, shape) => field.replaced_by(match shape {
                    TreeShape::Path => high + added,
                    TreeShape::Star => low,
                    TreeShape::Random => self.rng.i128(low..=high + added),
                }),
            });
        }
        Edit(replacements).apply_within(self.text, span.clone())
    }
}

fn choose_fillings(
    text: &[u8],
    items: &[Vec<Field>],
    rng: &mut Rng,
    adds_vertices: bool,
) -> Vec<Filling> {
    let width = items.iter().map(Vec::len).min().unwrap_or(0);
    let column = |position: usize| items.iter().map(move |fields| &fields[position]);
    let only_copies = rng.usize(..5) == 0;
    let mut fillings = Vec::new();
    for position in 0..width {
        let first = &text[items[0][position].span.clone()];
        let varies =
            items.len() == 1 || column(position).any(|field| text[field.span.clone()] != *first);
        let numbers: Option<Vec<_>> = column(position).map(|field| field.number).collect();
        fillings.push(match (numbers.as_deref().map(range_of), rng.usize(..8)) {
            _ if only_copies => Filling::Copied,
            // A column of two values is likely to be a flag or a kind, which cannot count on.
            (Some((low, high)), 0..3) if high - low > 1 => Filling::Counting(high, 1),
            (Some((low, high)), 3) if high - low > 1 => Filling::Counting(low, -1),
            (Some((low, high)), 0..6) => Filling::Between(low, high),
            (None, 0..6) if varies => Filling::NewName(first[0]),
            _ => Filling::Copied,
        });
    }
    if adds_vertices && width > 0 {
        let ends = (0..width.min(2))
            .flat_map(column)
            .filter_map(|field| field.number);
        let (low, high) = range_of(&Vec::from_iter(ends));
        let shape = [TreeShape::Path, TreeShape::Star, TreeShape::Random][rng.usize(..3)];
        if width == 1 {
            // Each vertex but the first has a word, which is its parent.
            fillings[0] = Filling::Parent(low, low + items.len() as i128, shape);
        } else {
            fillings[0] = Filling::Parent(low, high, shape);
            fillings[1] = Filling::Counting(high, 1);
        }
    }
    fillings
}

/// `index` is written in letters of the same case as `first`.
fn new_name(first: u8, mut index: usize) -> Vec<u8> {
    let letter_a = if first.is_ascii_uppercase() {
        b'A'
    } else {
        b'a'
    };
    let mut name = vec![first];
    loop {
        name.push(letter_a + (index % 26) as u8);
        index /= 26;
        if index == 0 {
            return name;
        }
    }
}
