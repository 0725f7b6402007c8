//! The pass that takes vertices out of a tree or a graph, and renumbers the others.

use super::cuts::{CUTS_AT_EACH_END, cuts};
use super::edit::{Edit, Edits, Replacement};
use super::graphs::{Edge, Graph, graphs_after};
use super::lines::Lines;
use super::tokens::Number;
use std::cmp::Reverse;
use std::collections::HashSet;

/// What becomes of each vertex, by its number.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Kept,
    /// It becomes a part of this lower vertex, which gets its edges.
    MergedInto(usize),
    /// It goes with all of its edges.
    Dropped,
}

pub fn remove_vertices(text: &[u8]) -> Edits<'_> {
    let lines = Lines::of(text);
    let headers = 0..lines.headers.len().min(CUTS_AT_EACH_END);
    let graphs: Vec<_> = headers
        .flat_map(|index| graphs_after(&lines, &lines.headers[index]))
        .collect();
    // Most guesses are wrong, so no graph has all its cuts tried before the others have had a turn.
    let mut all_cuts = Vec::new();
    for (index, graph) in graphs.iter().enumerate() {
        all_cuts.extend(cuts(graph.edges.len()).map(|cut| (index, cut)));
    }
    all_cuts.sort_by_key(|(_, cut)| Reverse(cut.len()));
    Box::new(
        all_cuts.into_iter().flat_map(move |(index, cut)| {
            edits_at(text, &graphs[index], &graphs[index].edges[cut])
        }),
    )
}

/// The edits that merge the ends of each of these edges, and that drop either end of each.
fn edits_at(text: &[u8], graph: &Graph, edges: &[Edge]) -> Vec<Edit> {
    let mut choices = vec![merging(graph, edges)];
    // A tree would fall apart.
    if graph.edge_count.is_some() {
        choices.extend([0, 1].map(|end| dropping(graph, edges, end)));
    }
    choices.retain(|fates| fates.iter().any(|&fate| fate != Fate::Kept));
    let mut edits = Vec::new();
    for fates in choices {
        let numbers = new_numbers(graph, &fates);
        let mut replacements = without_vertices(text, graph, &fates, &numbers);
        edits.push(Edit::of(replacements.clone()));
        if !graph.mentions.is_empty() {
            replacements.extend(
                graph
                    .mentions
                    .iter()
                    .filter_map(|one| renumbered(one, &numbers)),
            );
            edits.push(Edit::of(replacements));
        }
    }
    edits
}

fn merging(graph: &Graph, edges: &[Edge]) -> Vec<Fate> {
    let mut fates = vec![Fate::Kept; graph.vertices.end];
    for edge in edges {
        let [one, other] = edge.ends.map(|end| kept_vertex(&mut fates, end));
        if one != other {
            fates[one.max(other)] = Fate::MergedInto(one.min(other));
        }
    }
    fates
}

/// The vertex that this one is a part of. The way there is shortened for the next time.
fn kept_vertex(fates: &mut [Fate], mut vertex: usize) -> usize {
    while let Fate::MergedInto(lower) = fates[vertex] {
        if fates[lower] != Fate::Kept {
            fates[vertex] = fates[lower];
        }
        vertex = lower;
    }
    vertex
}

fn dropping(graph: &Graph, edges: &[Edge], end: usize) -> Vec<Fate> {
    let mut fates = vec![Fate::Kept; graph.vertices.end];
    for edge in edges {
        fates[edge.ends[end]] = Fate::Dropped;
    }
    fates
}

/// The new number of each vertex, by its old one.
fn new_numbers(graph: &Graph, fates: &[Fate]) -> Vec<Option<usize>> {
    let mut numbers = vec![None; fates.len()];
    let mut unused = graph.vertices.clone();
    for vertex in graph.vertices.clone() {
        numbers[vertex] = match fates[vertex] {
            Fate::Kept => unused.next(),
            Fate::MergedInto(lower) => numbers[lower],
            Fate::Dropped => None,
        };
    }
    numbers
}

fn renumbered(vertex: &Number, numbers: &[Option<usize>]) -> Option<Replacement> {
    let number = (*numbers.get(vertex.value)?)?;
    Some(Replacement::with_number(vertex.span.clone(), number))
}

fn without_vertices(
    text: &[u8],
    graph: &Graph,
    fates: &[Fate],
    numbers: &[Option<usize>],
) -> Vec<Replacement> {
    let (first, last) = (&graph.edges[0], &graph.edges[graph.edges.len() - 1]);
    let edges = remaining_edges(text, graph, numbers);
    let separator: &[u8] = if first.is_in_parent_list() { b" " } else { b"" };
    let kept: Vec<_> = graph
        .vertices
        .clone()
        .filter(|&vertex| fates[vertex] == Fate::Kept)
        .collect();

    let mut replacements = vec![
        Replacement::with_number(graph.vertex_count.span.clone(), kept.len()),
        Replacement::new(first.span.start..last.span.end, edges.join(separator)),
    ];
    if let Some(count) = &graph.edge_count {
        replacements.push(Replacement::with_number(count.span.clone(), edges.len()));
    }
    for words in &graph.vertex_lists {
        let word_of = |vertex: &usize| &text[words[vertex - graph.vertices.start].clone()];
        let span = words[0].start..words[words.len() - 1].end;
        replacements.push(Replacement::new(
            span,
            bstr::join(" ", kept.iter().map(word_of)),
        ));
    }
    replacements
}

/// The new text of each edge, but for those that would be a loop or a second edge.
fn remaining_edges(text: &[u8], graph: &Graph, numbers: &[Option<usize>]) -> Vec<Vec<u8>> {
    let mut pairs = HashSet::new();
    let mut remaining = Vec::new();
    for edge in &graph.edges {
        if let [Some(one), Some(other)] = edge.ends.map(|end| numbers[end])
            && one != other
            && pairs.insert((one.min(other), one.max(other)))
        {
            let ends = edge
                .written
                .iter()
                .filter_map(|end| renumbered(end, numbers));
            remaining.push(Edit(ends.collect()).apply_within(text, edge.span.clone()));
        }
    }
    remaining
}
