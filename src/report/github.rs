//! Workflow commands for GitHub Actions, and keeping other text from being taken for one.

use super::{failure, style};
use crate::model::{Severity, Verdict};
use crate::report::document::{Command, Report};
use crate::text::{visible, visible_prose};

/// GitHub shows no more than this from one step.
const ANNOTATIONS: usize = 10;

/// `locate` turns a report's path into one from the top of the repository.
pub fn annotations(report: &Report, locate: impl Fn(&str) -> String) -> String {
    let results = || {
        report.results.iter().filter(|result| {
            if report.command == Command::Grade {
                result.verdict == Verdict::Je
            } else {
                !result.passed
            }
        })
    };
    let error = |path: Option<&str>, title: String, message: &str| {
        let file = path
            .filter(|path| !path.is_empty())
            .map(|path| format!("file={},", property(&locate(path))));
        format!(
            "::error {}title={}::{}\n",
            file.unwrap_or_default(),
            property(title.trim()),
            data(message.trim_end())
        )
    };
    let findings = report
        .findings
        .iter()
        .filter(|finding| finding.severity > Severity::Note)
        .map(|finding| error(None, "judge".into(), &visible_prose(finding.text())));
    let solutions = results().filter_map(|result| {
        let text = style::plain(&failure::solution_text(result));
        (!text.is_empty()).then(|| {
            error(
                Some(&result.path),
                style::plain(&failure::heading(result.verdict, result, None)),
                &text,
            )
        })
    });
    // Each solution's first failure comes before any solution's second.
    let cases = (0..ANNOTATIONS)
        .flat_map(|nth| {
            results().filter_map(move |result| Some((result, result.failures().nth(nth)?)))
        })
        .map(|(result, case)| {
            let title = style::plain(&failure::heading(case.verdict, result, Some(&case.name)));
            error(
                case.path.as_deref(),
                title,
                &style::plain(&failure::case_text(result, case)),
            )
        });
    findings
        .chain(solutions)
        .chain(cases)
        .take(ANNOTATIONS)
        .collect()
}

fn data(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(&visible(text)).replace(':', "%3A").replace(',', "%2C")
}

/// A runner obeys a line that starts with `::`, and `##[` anywhere in one.
pub fn defuse(text: &str) -> String {
    let line = |line: &str| {
        if line.contains("::") && style::plain(line).trim_start().starts_with("::") {
            line.replacen(':', "\\x3a", 1)
        } else {
            line.to_owned()
        }
    };
    text.split_inclusive('\n')
        .map(line)
        .collect::<String>()
        .replace("##[", "##\\x5b")
}
