use super::session::{is_interrupted, start_engine};
use super::{Common, console};
use crate::load::Workspace;
use crate::report::document::Status;
use crate::report::style::{self, BOLD, DIM, GREEN, PLAIN, RED, YELLOW, cell};
use crate::text::size;
use crate::workflow::running::doctor::{self, Health};
use anyhow::Result;
use std::path::PathBuf;
use std::sync::Arc;

pub fn execute(common: &Common) -> Result<Status> {
    let workspace = Workspace::find(&[])?;
    let engine = start_engine(common, &workspace, &[], &[], Arc::new(is_interrupted))?;
    let (cache, isolation) = (
        &engine.builder.cache,
        crate::report::document::Isolation::from(&engine.sandbox),
    );
    let row = |name: &str, colour, state: &str, detail: &str| {
        vec![
            cell(BOLD, name),
            cell(colour, state),
            cell(PLAIN, detail.lines().next().unwrap_or_default()),
        ]
    };
    let mut rows = vec![
        if isolation.sandboxed {
            row("sandbox", GREEN, "on", &isolation.detail)
        } else {
            row("sandbox", YELLOW, "off", &isolation.detail)
        },
        row(
            "cache",
            PLAIN,
            &size(cache.size()),
            &format!(
                "{} (at most {})",
                cache.dir().display(),
                size(workspace.cache_limit())
            ),
        ),
    ];
    let listed = |programs: &[PathBuf]| {
        programs
            .iter()
            .map(|path| path.display().to_string())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let mut broken = Vec::new();
    for doctor::LanguageHealth { language, health } in doctor::examine(&engine)? {
        rows.push(match health {
            Health::Works(programs) => row(&language, GREEN, "works", &listed(&programs)),
            Health::Untried(programs) => row(&language, GREEN, "found", &listed(&programs)),
            Health::Missing(why) => row(&language, DIM, "missing", &why.to_string()),
            Health::Broken(why) => {
                broken.push(format!("{language}: {why:#}"));
                row(&language, RED, "broken", "")
            }
        });
    }
    console::print(&style::table(&rows).concat())?;
    broken.iter().for_each(|why| console::error(why));
    Ok(if broken.is_empty() {
        Status::Passed
    } else {
        Status::Broken
    })
}
