//! The steps that change words. A word whose length a count gives is a list, which `resizing` has.

use super::fields::{Field, Fields, Targets};
use super::step::Step;
use crate::workflow::searching::edits::{Edit, Replacement};
use anyhow::Result;
use fastrand::Rng;

/// The first and the last of each kind of character, where a range of them is off by one.
const EDGE_CHARACTERS: &[u8] = b"azAZ09!~";

pub fn change(
    step: &mut Step<'_>,
    input: &Fields<'_>,
    targets: &Targets<'_>,
) -> Result<Option<Vec<u8>>> {
    if step.wants_bound() {
        return push_length(step, input, &targets.chosen);
    }
    let rng = &mut step.rng;
    let any_field = input.choose_field(rng);
    let in_column = targets.column[rng.usize(..targets.column.len())];
    let other_word = match rng.usize(..4) {
        0 => rng.choice(&step.hints.words).map(Vec::as_slice),
        1 => any_field.map(|field| input.text_of(field)),
        _ => None,
    };
    let other_word = other_word.unwrap_or(input.text_of(in_column));
    if other_word.len() * targets.chosen.len() > step.max_bytes {
        return Ok(None);
    }
    let alphabet = choose_alphabet(rng, other_word);

    let kind = rng.usize(..9);
    let new_word = |field: &&Field| {
        let own = input.text_of(field);
        match kind {
            0 => other_word.to_vec(),
            1 | 2 => with_small_change(rng, other_word, &alphabet),
            3 => with_small_change(rng, own, &alphabet),
            4 => random_word(rng, own.len(), &alphabet),
            // Words that overlap each other or themselves are where matching goes wrong.
            5 => piece_of(rng, other_word).to_vec(),
            6 | 7 => [&other_word[..rng.usize(1..=other_word.len())], other_word].concat(),
            _ => {
                let length = rng.usize(1..=own.len().min(other_word.len()) + 4);
                random_word(rng, length, &alphabet)
            }
        }
    };
    let words: Vec<_> = targets.chosen.iter().map(new_word).collect();
    step.if_valid(with_words(input, &targets.chosen, words))
}

/// A few characters, so that they repeat. They are mostly from `word`, and so likely to be valid.
fn choose_alphabet(rng: &mut Rng, word: &[u8]) -> Vec<u8> {
    let size = rng.usize(1..=4);
    let mut choose = || {
        let own = word[rng.usize(..word.len())];
        match rng.usize(..8) {
            0 => EDGE_CHARACTERS[rng.usize(..EDGE_CHARACTERS.len())],
            1 => in_other_case(own),
            2 if own.is_ascii_digit() => rng.u8(b'0'..=b'9'),
            2 if own.is_ascii_lowercase() => rng.u8(b'a'..=b'z'),
            2 if own.is_ascii_uppercase() => rng.u8(b'A'..=b'Z'),
            _ => own,
        }
    };
    (0..size).map(|_| choose()).collect()
}

fn random_word(rng: &mut Rng, length: usize, alphabet: &[u8]) -> Vec<u8> {
    let choose = |_| alphabet[rng.usize(..alphabet.len())];
    (0..length).map(choose).collect()
}

fn piece_of<'a>(rng: &mut Rng, word: &'a [u8]) -> &'a [u8] {
    let start = rng.usize(..word.len());
    &word[start..rng.usize(start + 1..=word.len())]
}

fn with_small_change(rng: &mut Rng, word: &[u8], alphabet: &[u8]) -> Vec<u8> {
    let mut word = word.to_vec();
    let character = alphabet[rng.usize(..alphabet.len())];
    let position = if rng.bool() {
        word.len() - 1
    } else {
        rng.usize(..word.len())
    };
    match rng.usize(..8) {
        0 => word.truncate(position.max(1)),
        1 | 2 => word.push(character),
        3 | 4 => word[position] = character,
        5 => word[position] = in_other_case(word[position]),
        6 => word.reverse(),
        _ => word.sort(),
    }
    word
}

fn in_other_case(character: u8) -> u8 {
    match character.is_ascii_lowercase() {
        true => character.to_ascii_uppercase(),
        false => character.to_ascii_lowercase(),
    }
}

/// What is kept of each word when it gets another length.
#[derive(Clone, Copy)]
enum Kept {
    Start,
    End,
    /// So that the words differ only at their very end.
    LastCharacter,
    Nothing,
}

fn push_length(
    step: &mut Step<'_>,
    input: &Fields<'_>,
    chosen: &[&Field],
) -> Result<Option<Vec<u8>>> {
    let rng = &mut step.rng;
    let kept = [Kept::Start, Kept::End, Kept::LastCharacter, Kept::Nothing][rng.usize(..4)];
    let mut alphabet = choose_alphabet(rng, input.text_of(chosen[0]));
    alphabet.truncate(if rng.bool() { 1 } else { alphabet.len() });
    let seed = rng.u64(..);
    let with_length = |length: i128| {
        let length = length as usize;
        let filling = random_word(&mut Rng::with_seed(seed), length, &alphabet);
        let resized = |field: &&Field| {
            let word = input.text_of(field);
            let count = length.min(match kept {
                Kept::Start | Kept::End => word.len(),
                Kept::LastCharacter => 1,
                Kept::Nothing => 0,
            });
            match kept {
                Kept::Start => [&word[..count], &filling[count..]].concat(),
                _ => [&filling[count..], &word[word.len() - count..]].concat(),
            }
        };
        with_words(input, chosen, chosen.iter().map(resized))
    };
    let longest = chosen
        .iter()
        .map(|field| field.span.len())
        .max()
        .unwrap_or(1);
    if longest * chosen.len() > step.max_bytes {
        return Ok(None);
    }
    let room = step.max_bytes.saturating_sub(input.text.len()) / chosen.len();
    let limit = if rng.usize(..4) == 0 {
        1
    } else {
        longest + room
    };
    let bound = step.push(input, longest as i128, limit as i128, with_length)?;
    Ok(bound.map(|bound| bound.input))
}

fn with_words(
    input: &Fields<'_>,
    fields: &[&Field],
    words: impl IntoIterator<Item = Vec<u8>>,
) -> Vec<u8> {
    let replace = |(field, word): (&&Field, Vec<u8>)| Replacement::new(field.span.clone(), word);
    Edit(fields.iter().zip(words).map(replace).collect()).apply(input.text)
}
