//! A *destination* is a file that `--report` or `--gradescope` names, with its format.

use super::replaceable::check_replaceable;
use super::write::{write_file, write_json};
use crate::report::document::Report;
use crate::report::{csv, gradescope, html, junit, markdown};
use anyhow::Result;
use std::path::PathBuf;

#[derive(Clone)]
pub struct Destination {
    pub path: PathBuf,
    format: FileFormat,
}

#[derive(Clone, Copy)]
enum FileFormat {
    Json,
    Junit,
    Html,
    Markdown,
    Csv,
    Gradescope,
}

impl Destination {
    /// A file of `--report`, whose extension chooses its format.
    pub fn parse(path: &str) -> Result<Self, &'static str> {
        let extension = path.rsplit_once('.').map_or("", |(_, after_dot)| after_dot);
        let format = match extension.to_lowercase().as_str() {
            "json" => FileFormat::Json,
            "xml" => FileFormat::Junit,
            "html" | "htm" => FileFormat::Html,
            "md" => FileFormat::Markdown,
            "csv" => FileFormat::Csv,
            _ => return Err("the extension names the format: .json, .xml, .html, .md or .csv"),
        };
        Ok(Self {
            path: path.into(),
            format,
        })
    }

    pub fn gradescope(path: PathBuf) -> Self {
        Self {
            path,
            format: FileFormat::Gradescope,
        }
    }

    /// Whether the whole report can be read back from the file.
    pub fn keeps_everything(&self) -> bool {
        matches!(self.format, FileFormat::Json)
    }

    pub fn write(&self, report: &Report) -> Result<()> {
        check_replaceable(&self.path)?;
        write_file(&self.path, |out| match self.format {
            FileFormat::Json => write_json(report, out),
            FileFormat::Junit => junit::write(report, out),
            FileFormat::Html => html::write(report, out),
            FileFormat::Markdown => Ok(out.write_all(markdown::render(report).as_bytes())?),
            FileFormat::Csv => csv::write(report, out),
            FileFormat::Gradescope => write_json(&gradescope::render(report), out),
        })
    }
}
