//! Reads the elements of `problem.xml`, with errors that name the line.

use crate::files;
use crate::load::names::POLYGON_FILE;
use crate::text::parse_number;
use anyhow::{Error, Result, anyhow};
use roxmltree::{Document, Node};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
    pub package_dir: &'a Path,
}

impl<'a> Element<'a> {
    pub fn root(document: &'a Document<'a>, package_dir: &'a Path) -> Self {
        let node = document.root_element();
        Self { node, package_dir }
    }

    pub fn children(self, name: &str) -> impl Iterator<Item = Self> {
        let named = self
            .node
            .children()
            .filter(move |node| node.has_tag_name(name));
        named.map(move |node| Self { node, ..self })
    }

    /// The elements that these names lead to, each from a child to its own children.
    pub fn below(self, names: &[&str]) -> Vec<Self> {
        let mut elements = vec![self];
        for name in names {
            elements = elements.iter().flat_map(|one| one.children(name)).collect();
        }
        elements
    }

    pub fn required_child(self, name: &str) -> Result<Self> {
        let child = self.children(name).next();
        child.ok_or_else(|| self.error(&format!("has no <{name}>")))
    }

    /// Polygon writes an empty value for one that is not set.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name).filter(|value| !value.is_empty())
    }

    pub fn required_attribute(self, name: &str) -> Result<&'a str> {
        let value = self.attribute(name);
        value.ok_or_else(|| self.error(&format!("has no {name}")))
    }

    pub fn number<T: FromStr>(self, attribute: &str) -> Result<Option<T>> {
        let not_a_number = || self.error(&format!("must have a number as its {attribute}"));
        let parse = |value| parse_number(value).ok_or_else(not_a_number);
        self.attribute(attribute).map(parse).transpose()
    }

    /// 0 if it states none.
    pub fn points(self) -> Result<f64> {
        match self.number::<f64>("points")?.unwrap_or(0.0) {
            points if points.is_finite() && points >= 0.0 => Ok(points),
            _ => Err(self.error("must have 0 points or more")),
        }
    }

    pub fn text(self) -> &'a str {
        self.node.text().unwrap_or_default().trim()
    }

    /// Its text, as a number.
    pub fn number_in(self, range: RangeInclusive<u64>) -> Result<u64> {
        let number = parse_number(self.text()).filter(|number| range.contains(number));
        let (low, high) = range.into_inner();
        number.ok_or_else(|| self.error(&format!("must hold a number from {low} to {high}")))
    }

    /// The file that this element names as `name`. A package may come from anyone, so it must not
    /// lead out of its folder.
    pub fn path_of(self, name: &str) -> Result<PathBuf> {
        match files::is_inner_path(Path::new(name)) {
            true => Ok(self.package_dir.join(name)),
            false => Err(self.error(&format!("names {name}, which is outside the package"))),
        }
    }

    /// The whole of `problem.xml`.
    pub fn document_text(self) -> &'a str {
        self.node.document().input_text()
    }

    /// `fault` follows the element's name.
    pub fn error(self, fault: &str) -> Error {
        let file = files::shown(&self.package_dir.join(POLYGON_FILE));
        let line = self
            .node
            .document()
            .text_pos_at(self.node.range().start)
            .row;
        anyhow!("{file}:{line}: <{}> {fault}", self.node.tag_name().name())
    }
}
