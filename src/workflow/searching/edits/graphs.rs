//! The pass that takes a vertex out of a tree or a graph, and renumbers the others.
//!
//! A graph is guessed from a header whose first number could count its vertices. Its edges are
//! lines that start with two vertices, or else one line of each vertex's parent.

use super::cuts::CUTS_AT_EACH_END;
use super::edit::{Edit, Edits, Replacement};
use super::lines::{Header, Lines};
use super::tokens::Number;
use std::cmp::Ordering;
use std::collections::HashSet;
use std::ops::Range;

/// Each edit rewrites the whole graph, so a larger one is left to the other passes.
const MAX_VERTICES: usize = 2000;
/// How many lines, such as of weights, may stand between the header and the edges.
const MAX_LINES_BEFORE_EDGES: usize = 2;

struct Graph {
    vertex_count: Number,
    edge_count: Option<Number>,
    /// The number of the first vertex: 0 or 1.
    first_vertex: usize,
    edges: Vec<Edge>,
    /// The lines that have a word for each vertex, as the spans of those words.
    vertex_lists: Vec<Vec<Range<usize>>>,
    /// The places outside the edges that may name a vertex, such as in queries.
    mentions: Vec<Number>,
}

struct Edge {
    /// What is removed with it.
    span: Range<usize>,
    ends: [usize; 2],
    /// The ends that are written. In a list of parents, a word's place gives the other.
    written: Vec<Number>,
}

pub fn remove_vertices(text: &[u8]) -> Edits<'_> {
    let lines = Lines::of(text);
    let headers = 0..lines.headers.len().min(CUTS_AT_EACH_END);
    let graphs = headers.flat_map(move |index| graphs_after(&lines, &lines.headers[index]));
    Box::new(graphs.flat_map(|graph| {
        let edges = (0..graph.edges.len()).rev();
        edges.flat_map(move |edge| graph.removals_at(edge))
    }))
}

fn graphs_after(lines: &Lines<'_>, header: &Header) -> Vec<Graph> {
    let vertex_count = &header.numbers[0];
    let vertices = vertex_count.value;
    let mut graphs = Vec::new();
    if !(2..=MAX_VERTICES).contains(&vertices) {
        return graphs;
    }
    let first_line = header.line + 1;
    for start in (first_line..lines.len()).take(MAX_LINES_BEFORE_EDGES + 1) {
        let mut guesses = vec![(None, edge_lines(lines, start, vertices - 1))];
        if let Some(count) = header.numbers.get(1) {
            guesses.push((Some(count.clone()), edge_lines(lines, start, count.value)));
        }
        guesses.push((None, parent_list(lines, start, vertices)));
        for (edge_count, edges) in guesses {
            let Some(edges) = edges.filter(|edges| !edges.is_empty()) else {
                continue;
            };
            let ends = || edges.iter().flat_map(|edge| edge.ends);
            let first_vertex = usize::from(ends().all(|end| end > 0));
            if ends().any(|end| end >= first_vertex + vertices) {
                continue;
            }
            let is_parent_list = edges[0].written.len() == 1;
            let end = start + if is_parent_list { 1 } else { edges.len() };
            let around = (first_line..start).chain((end..lines.len()).take(1));
            let lists = around.map(|line| Vec::from_iter(lines.words(line)));
            let later_lines = (end..lines.len()).filter_map(|line| numbers_on(lines, line));
            let queries = later_lines.filter(|numbers| numbers.len() == 2).flatten();
            graphs.push(Graph {
                vertex_count: vertex_count.clone(),
                edge_count,
                first_vertex,
                edges,
                vertex_lists: lists.filter(|words| words.len() == vertices).collect(),
                mentions: header
                    .numbers
                    .iter()
                    .skip(2)
                    .cloned()
                    .chain(queries)
                    .collect(),
            });
        }
    }
    graphs
}

fn numbers_on(lines: &Lines<'_>, line: usize) -> Option<Vec<Number>> {
    let words = lines.words(line);
    words.map(|word| Number::parse(lines.text, word)).collect()
}

fn edge_lines(lines: &Lines<'_>, start: usize, count: usize) -> Option<Vec<Edge>> {
    let edge = |line: usize| {
        let mut numbers = lines
            .words(line)
            .map(|word| Number::parse(lines.text, word));
        let written = vec![numbers.next()??, numbers.next()??];
        (numbers.count() <= 2).then(|| Edge {
            span: lines.span(line..line + 1),
            ends: [written[0].value, written[1].value],
            written,
        })
    };
    (count <= lines.len() - start).then(|| (start..start + count).map(edge).collect())?
}

/// The parents of all vertices but the first.
fn parent_list(lines: &Lines<'_>, line: usize, vertices: usize) -> Option<Vec<Edge>> {
    let parents =
        numbers_on(lines, line).filter(|all| all.len() == vertices - 1 && all.len() > 1)?;
    let second_vertex = 1 + usize::from(parents.iter().all(|parent| parent.value > 0));
    let spans: Vec<_> = parents.iter().map(|parent| parent.span.clone()).collect();
    let edge = |(position, parent): (usize, Number)| Edge {
        span: word_with_space(&spans, position),
        ends: [parent.value, second_vertex + position],
        written: vec![parent],
    };
    Some(parents.into_iter().enumerate().map(edge).collect())
}

fn word_with_space(words: &[Range<usize>], position: usize) -> Range<usize> {
    match position {
        0 => words[0].start..words[1].start,
        _ => words[position - 1].end..words[position].end,
    }
}

impl Graph {
    /// The edits that merge the ends of this edge, and that drop either end with all its edges.
    fn removals_at(&self, edge: usize) -> Vec<Edit> {
        let [one, other] = self.edges[edge].ends;
        let mut edits = Vec::new();
        for renumbers_mentions in [false, true] {
            if one != other && !(renumbers_mentions && self.mentions.is_empty()) {
                let (kept, removed) = (one.min(other), one.max(other));
                edits.push(self.without(removed, Some(kept), renumbers_mentions));
                if self.edge_count.is_some() {
                    edits.extend(
                        [one, other].map(|end| self.without(end, None, renumbers_mentions)),
                    );
                }
            }
        }
        edits
    }

    /// The edges of `removed` go to `heir`, unless that makes a loop or a second edge.
    fn without(&self, removed: usize, heir: Option<usize>, renumbers_mentions: bool) -> Edit {
        let renumbered = |vertex: usize| match vertex.cmp(&removed) {
            Ordering::Less => Some(vertex),
            Ordering::Equal => heir,
            Ordering::Greater => Some(vertex - 1),
        };
        let renumber = |number: &Number| {
            let vertex = renumbered(number.value).filter(|&vertex| vertex != number.value)?;
            Some(Replacement::with_number(number.span.clone(), vertex))
        };
        let mut replacements = Vec::new();
        let mut pairs = HashSet::new();
        let mut edges_removed = 0;
        for edge in &self.edges {
            match edge.ends.map(renumbered) {
                [Some(one), Some(other)]
                    if one != other && pairs.insert((one.min(other), one.max(other))) =>
                {
                    replacements.extend(edge.written.iter().filter_map(renumber));
                }
                _ => {
                    replacements.push(Replacement::delete(edge.span.clone()));
                    edges_removed += 1;
                }
            }
        }
        let lower = |count: &Number, by: usize| {
            Replacement::with_number(count.span.clone(), count.value - by)
        };
        replacements.push(lower(&self.vertex_count, 1));
        replacements.extend(
            self.edge_count
                .iter()
                .map(|count| lower(count, edges_removed)),
        );
        for words in &self.vertex_lists {
            let position = removed - self.first_vertex;
            replacements.push(Replacement::delete(word_with_space(words, position)));
        }
        if renumbers_mentions {
            replacements.extend(self.mentions.iter().filter_map(renumber));
        }
        Edit::of(replacements)
    }
}
