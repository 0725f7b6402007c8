//! Where a report goes.

use super::{Common, console};
use crate::files::{self, Draft, Existing};
use crate::report::document::{Report, Status};
use crate::report::{csv, github, gradescope, html, junit, markdown, terminal};
use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use std::io::Write;
use std::path::{Path, PathBuf};

/// GitHub drops a summary of more than 1 MiB.
const MAX_SUMMARY: usize = 1_000_000;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Json,
}

type Renderer = fn(&Report, &mut dyn Write) -> Result<()>;

#[derive(Clone)]
struct ReportFile {
    path: PathBuf,
    render: Renderer,
}

#[derive(Args)]
#[command(next_help_heading = "Reports")]
pub struct Output {
    /// What goes to standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also write a .json, .xml (JUnit), .html, .md or .csv file; may be repeated
    #[arg(long = "report", value_name = "FILE", value_parser = report_file)]
    reports: Vec<ReportFile>,
    /// Also write Gradescope's results.json, for one student
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Reports")]
pub struct Feedback {
    /// Write one page for each student here, showing the data of public groups only
    #[arg(long = "feedback", value_name = "DIR")]
    pub dir: Option<PathBuf>,
}

fn report_file(path: &str) -> Result<ReportFile, &'static str> {
    let render: Renderer = match path
        .rsplit_once('.')
        .unwrap_or_default()
        .1
        .to_lowercase()
        .as_str()
    {
        "json" => write_json,
        "xml" => junit::write,
        "html" | "htm" => html::write,
        "md" => |report, out| Ok(out.write_all(markdown::render(report).as_bytes())?),
        "csv" => csv::write,
        _ => return Err("the extension names the format: .json, .xml, .html, .md or .csv"),
    };
    Ok(ReportFile {
        path: path.into(),
        render,
    })
}

impl Output {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.reports
            .iter()
            .map(|file| &file.path)
            .chain(&self.gradescope)
    }

    /// So that a long run does not end in a report that cannot be written.
    pub fn check_writable(&self) -> Result<()> {
        self.paths().try_for_each(|path| {
            ensure!(
                !path.is_dir(),
                "{} is a folder; name a file for the report",
                path.display()
            );
            Draft::of(path, b"").map(drop)
        })
    }

    pub fn check_students(&self, students: usize) -> Result<()> {
        ensure!(
            self.gradescope.is_none() || students <= 1,
            "--gradescope writes one student's results, and there are {students} students; use --report FILE.csv for a class"
        );
        Ok(())
    }

    pub fn is_for_people(&self) -> bool {
        self.format == Format::Human
    }

    pub fn deliver(&self, report: &Report, common: &Common) -> Result<Status> {
        self.deliver_as(report, || terminal::render(report, common.verbosity()))
    }

    /// One output that fails does not keep the others from being written.
    pub fn deliver_as(
        &self,
        report: &Report,
        for_people: impl FnOnce() -> String,
    ) -> Result<Status> {
        let mut written: Vec<_> = self
            .reports
            .iter()
            .map(|file| write_file(&file.path, |out| (file.render)(report, out)))
            .collect();
        written.extend(self.gradescope.iter().map(|path| {
            self.check_students(
                report
                    .results
                    .iter()
                    .filter_map(|result| result.student.as_ref())
                    .collect::<std::collections::HashSet<_>>()
                    .len(),
            )?;
            write_file(path, |out| write_json(&gradescope::render(report), out))
        }));
        written.push(match self.format {
            Format::Human => console::print(&for_people()),
            Format::Json => print_json(report),
        });
        if console::is_github_actions() {
            written.push(self.tell_github(report));
        }
        written.into_iter().collect::<Result<()>>()?;
        Ok(report.status())
    }

    fn tell_github(&self, report: &Report) -> Result<()> {
        let top = std::env::var_os("GITHUB_WORKSPACE")
            .map_or(files::normalized(".".as_ref()), PathBuf::from);
        let annotations = github::annotations(report, |path| {
            files::name_within(&top, &files::normalized(path.as_ref()))
        });
        match self.format {
            Format::Human => console::print_with(|out| out.write_all(annotations.as_bytes()))?,
            Format::Json => std::io::stderr().write_all(annotations.as_bytes())?,
        }
        let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty())
        else {
            return Ok(());
        };
        let summary = markdown::render(report) + "\n";
        let file = std::fs::File::options()
            .append(true)
            .create(true)
            .open(path);
        file.and_then(|mut file| {
            file.write_all(&summary.as_bytes()[..summary.floor_char_boundary(MAX_SUMMARY)])
        })
        .context("cannot write the job summary")
    }
}

impl Feedback {
    /// A student whose grading was cut short keeps the page that was there.
    pub fn write(&self, report: &Report) -> Result<()> {
        let Some(dir) = &self.dir else { return Ok(()) };
        ensure!(
            report.results.iter().all(|result| result.student.is_some()),
            "--feedback needs a report of `judge grade`"
        );
        let mut outcome = Ok(());
        for (student, results) in report
            .by_student()
            .into_iter()
            .filter(|(_, results)| results.iter().all(|result| result.finished))
        {
            let own = Report {
                results: results.into_iter().cloned().collect(),
                ..Report::new(report.command, report.isolation.clone())
            };
            // A merged report is a file, and could name a student anything.
            let page = dir.join(format!("{}.html", student.replace('/', "_")));
            outcome = outcome.and(write_file(&page, |out| html::write_feedback(&own, out)));
        }
        outcome
    }
}

pub fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    Draft::new(path, fill)?.publish(Existing::Replace)
}

pub fn write_json(value: &impl serde::Serialize, out: &mut dyn Write) -> Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    Ok(writeln!(out)?)
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    console::print_with(|out| {
        if console::is_github_actions() {
            // The same JSON, spelled so that the runner finds no command in it.
            return writeln!(
                out,
                "{}",
                serde_json::to_string_pretty(value)?.replace("##[", "##\\u005b")
            );
        }
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
}
