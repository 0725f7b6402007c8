//! Reads the `[[generate]]` tables of `problem.toml`, which list the cases that `judge gen` writes.

use crate::load::names::is_case_name;
use crate::load::settings::{ProblemSettings, SettingsFile};
use crate::model::GeneratedCase;
use anyhow::Result;

pub fn read(settings: &ProblemSettings, file: &SettingsFile) -> Result<Vec<GeneratedCase>> {
    let mut generated: Vec<GeneratedCase> = Vec::new();
    for table in &settings.generate {
        let name = table.case.get_ref();
        if !is_case_name(name) {
            let message = "a case is named like \"large/max\", and lies within tests/";
            return Err(file.error(table.case.span(), message));
        }
        if generated.iter().any(|earlier| earlier.name == *name) {
            let message = "this case is generated twice; rename one";
            return Err(file.error(table.case.span(), message));
        }
        generated.push(GeneratedCase {
            name: name.clone(),
            args: table.args.iter().map(|word| word.0.clone()).collect(),
        });
    }
    Ok(generated)
}
