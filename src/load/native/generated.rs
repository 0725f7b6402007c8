//! Reads the `[[generate]]` tables of `problem.toml`, which list the cases that `judge gen` writes.

use super::programs::Programs;
use crate::load::names::is_case_name;
use crate::load::settings::{ProblemSettings, SettingsFile};
use crate::model::GeneratedCase;
use anyhow::Result;
use std::collections::HashSet;

pub fn read(
    settings: &ProblemSettings,
    file: &SettingsFile,
    programs: &Programs<'_>,
) -> Result<Vec<GeneratedCase>> {
    let mut generated = Vec::new();
    let mut names = HashSet::new();
    for table in &settings.generate {
        let name = table.case.get_ref();
        if !is_case_name(name) {
            let message = "a case is named like \"large/max\", and lies within tests/";
            return Err(file.error(table.case.span(), message));
        }
        if !names.insert(name) {
            let message = "this case is generated twice; rename one";
            return Err(file.error(table.case.span(), message));
        }
        let mut generator = None;
        if let Some(wanted) = &table.generator {
            let message = format!("there is no program generators/{}.EXT", wanted.get_ref());
            let found = programs.named_generator(wanted.get_ref())?;
            generator = Some(found.ok_or_else(|| file.error(wanted.span(), &message))?);
        }
        generated.push(GeneratedCase {
            name: name.clone(),
            generator,
            args: table.args.iter().map(|word| word.0.clone()).collect(),
        });
    }
    Ok(generated)
}
