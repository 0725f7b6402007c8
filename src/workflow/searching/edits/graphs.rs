//! Guesses where an input has a tree or a graph.
//!
//! It starts with a header whose first number could count its vertices. Its edges are lines that
//! start with two vertices, or else one line of each vertex's parent.

use super::lines::{Header, Lines};
use super::tokens::Number;
use std::ops::Range;

/// How many lines, such as of weights, may stand between the header and the edges.
const MAX_LINES_BEFORE_EDGES: usize = 2;

pub struct Graph {
    pub vertex_count: Number,
    pub edge_count: Option<Number>,
    /// The numbers that its vertices have, from 0 or from 1.
    pub vertices: Range<usize>,
    /// At least one.
    pub edges: Vec<Edge>,
    /// The lines that have a word for each vertex, as the spans of those words.
    pub vertex_lists: Vec<Vec<Range<usize>>>,
    /// The places outside the edges that may name a vertex, such as in queries.
    pub mentions: Vec<Number>,
}

pub struct Edge {
    /// Its line, or its word in a list of parents.
    pub span: Range<usize>,
    pub ends: [usize; 2],
    /// The ends that are written. In a list of parents, a word's place gives the other.
    pub written: Vec<Number>,
}

impl Edge {
    pub fn is_in_parent_list(&self) -> bool {
        self.written.len() == 1
    }
}

pub fn graphs_after(lines: &Lines<'_>, header: &Header) -> Vec<Graph> {
    let vertex_count = header.numbers[0].value;
    let mut graphs = Vec::new();
    // A table with a place for each vertex must not be much larger than the input.
    if !(2..=lines.text.len().max(1 << 20)).contains(&vertex_count) {
        return graphs;
    }
    for start in (header.line + 1..lines.len()).take(MAX_LINES_BEFORE_EDGES + 1) {
        let edge_lines = |count| edge_lines(lines, start, count, vertex_count);
        let mut guesses = vec![(None, edge_lines(vertex_count - 1))];
        if let Some(count) = header.numbers.get(1) {
            guesses.push((Some(count.clone()), edge_lines(count.value)));
        }
        guesses.push((None, parent_list(lines, start, vertex_count)));
        for (edge_count, edges) in guesses {
            graphs
                .extend(edges.and_then(|edges| graph_of(lines, header, start, edge_count, edges)));
        }
    }
    graphs
}

/// `start` is the line of the first edge.
fn graph_of(
    lines: &Lines<'_>,
    header: &Header,
    start: usize,
    edge_count: Option<Number>,
    edges: Vec<Edge>,
) -> Option<Graph> {
    let vertex_count = header.numbers[0].clone();
    let ends = || edges.iter().flat_map(|edge| edge.ends);
    let first_vertex = ends().min()?.min(1);
    let vertices = first_vertex..first_vertex + vertex_count.value;
    if !ends().all(|end| vertices.contains(&end)) {
        return None;
    }
    let end = start
        + if edges[0].is_in_parent_list() {
            1
        } else {
            edges.len()
        };
    let around = (header.line + 1..start).chain((end..lines.len()).take(1));
    let lists = around.map(|line| Vec::from_iter(lines.words(line)));
    let later_lines = (end..lines.len()).filter_map(|line| numbers_on(lines, line));
    let queries = later_lines.filter(|numbers| numbers.len() == 2).flatten();
    let in_header = header.numbers.iter().skip(2).cloned();
    Some(Graph {
        vertex_lists: lists
            .filter(|words| words.len() == vertices.len())
            .collect(),
        mentions: in_header.chain(queries).collect(),
        vertex_count,
        edge_count,
        vertices,
        edges,
    })
}

fn numbers_on(lines: &Lines<'_>, line: usize) -> Option<Vec<Number>> {
    let words = lines.words(line);
    words.map(|word| Number::parse(lines.text, word)).collect()
}

fn edge_lines(
    lines: &Lines<'_>,
    start: usize,
    count: usize,
    vertex_count: usize,
) -> Option<Vec<Edge>> {
    let as_vertex = |word| Number::parse(lines.text, word).filter(|end| end.value <= vertex_count);
    let edge = |line: usize| {
        let mut words = lines.words(line);
        let written = vec![as_vertex(words.next()?)?, as_vertex(words.next()?)?];
        (words.count() <= 2).then(|| Edge {
            span: lines.span(line..line + 1),
            ends: [written[0].value, written[1].value],
            written,
        })
    };
    (count <= lines.len() - start).then(|| (start..start + count).map(edge).collect())?
}

/// The parents of all vertices but the first.
fn parent_list(lines: &Lines<'_>, line: usize, vertex_count: usize) -> Option<Vec<Edge>> {
    let parents = numbers_on(lines, line).filter(|all| all.len() == vertex_count - 1)?;
    let second_vertex = 1 + usize::from(parents.iter().all(|parent| parent.value > 0));
    let edge = |(child, parent): (usize, Number)| Edge {
        span: parent.span.clone(),
        ends: [parent.value, child],
        written: vec![parent],
    };
    Some((second_vertex..).zip(parents).map(edge).collect())
}
