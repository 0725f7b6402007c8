//! Loads a *native* problem: a folder in `judge`'s own layout.
//!
//! Files become cases in three steps:
//!
//! 1. `case_files` finds the inputs and the expected files.
//! 2. `pairing` decides which of them belong together, and names each case.
//! 3. `cases` gives each case its fields, from its files and from the settings.
//!
//! `completeness` then checks that none is missing, and `groups` says how they are scored. The rest
//! of the problem comes from `limits`, `programs`, `submissions` and `generated`.
//!
//! What is left over must be harmless. `strays` reports what could be a test, and `foreign` what
//! could be settings or a helper, unless `ignore` covers it.

mod case_files;
mod cases;
mod completeness;
mod foreign;
mod generated;
mod groups;
mod ignore;
mod limits;
mod pairing;
mod programs;
mod resemblance;
mod strays;
mod submissions;

use super::discover::ProblemFolder;
use super::errors::Mistakes;
use super::names::PROBLEM_FILE;
use super::purpose::Purpose;
use super::settings::{ProblemSettings, SettingsFile, locate};
use super::workspace::Workspace;
use crate::model::{
    Authoring, BuildSettings, Deciders, LoadNote, Policies, Problem, ReferenceMust, References,
    Submission, Suite, TimeRules, UnavailableLanguage,
};
use anyhow::Result;
use completeness::Inventory;
use foreign::HelperSearch;
use ignore::Ignored;
use programs::Programs;
use std::path::PathBuf;
use strays::StraySearch;

pub fn load(
    workspace: &Workspace,
    folder: &ProblemFolder,
    purpose: Purpose,
    mistakes: &mut Mistakes,
) -> Result<Problem> {
    let dir = &folder.dir;
    let settings_path = locate(dir, PROBLEM_FILE)?;
    let (settings, file) = SettingsFile::read::<ProblemSettings>(settings_path.as_deref())?;
    if settings_path.is_none() {
        foreign::report_settings(dir, mistakes)?;
    }
    let ignored = Ignored::read(dir, &settings, &file)?;
    let programs = Programs::in_folder(dir, workspace)?;
    let deciders = programs.deciders(settings.protocol.unwrap_or_default())?;

    let case_settings = cases::case_settings(workspace, &settings, &file)?;
    let pairing = pairing::pair_files(dir, case_settings.data_kind, &ignored)?;
    mistakes.add_sorted(pairing.mistakes);
    let mut cases = Vec::new();
    for pair in pairing.pairs {
        cases.push(cases::load_case(&case_settings, pair));
    }
    let mut strays = Vec::new();
    // A folder with no cases that is searched for a failing input may hold anything at all.
    let is_plain_folder = purpose.accepts_plain_folder() && cases.is_empty();
    if !is_plain_folder {
        let helper_search = HelperSearch {
            dir,
            languages: &workspace.languages,
            ignored: &ignored,
        };
        helper_search.report(&deciders, mistakes)?;
        let stray_search = StraySearch {
            workspace,
            dir,
            ignored: &ignored,
            cases: &cases,
            deciders: &deciders,
            leftovers: &pairing.leftovers,
        };
        strays = stray_search.report(mistakes);
    }
    let unpaired = pairing.leftovers.all();
    let generated = generated::read(&settings, &file)?;
    if purpose.needs_all_cases() {
        let inventory = Inventory {
            dir,
            cases: &cases,
            unpaired: &unpaired,
            strays: &strays,
            generated: &generated,
            deciders: &deciders,
            settings: &settings,
            file: &file,
        };
        inventory.report_missing(mistakes);
    }
    let scoring = groups::scoring_tree(&cases, &settings, &file)?;

    let mut notes = Vec::new();
    if !unpaired.is_empty() {
        notes.push(LoadNote::UnpairedFiles(unpaired));
    }
    let references = programs.references();
    let max_score = scoring.max.unwrap_or(0.0);
    let submissions = submissions::find(dir, workspace, max_score, &mut notes)?;
    let validation = programs.validation()?;
    let authoring = Authoring {
        case_settings,
        point_sharing: groups::point_sharing(&settings),
        generator: programs.helper("generator")?,
        generated,
        equivalents: settings.equivalent.clone(),
    };
    let build_settings = BuildSettings {
        includes: programs.includes()?,
        private_sources: private_sources(&references, &submissions, &deciders),
        ..BuildSettings::default()
    };
    Ok(Problem {
        name: folder.name.clone(),
        title: settings.title.clone(),
        dir: dir.clone(),
        format_name: None,
        limits: limits::resolve(&settings, &workspace.settings),
        time_rules: TimeRules::NATIVE,
        suite: Suite {
            cases,
            scoring,
            is_pass_fail: false,
        },
        deciders,
        references,
        submissions,
        validation,
        build_settings,
        policies: Policies {
            reference_must: ReferenceMust::EarnFullMarks,
            unavailable_language: UnavailableLanguage::IsError,
        },
        authoring: Some(authoring),
        notes,
    })
}

/// The programs that would give the answer away to a solution that imported them.
fn private_sources(
    references: &References,
    submissions: &[Submission],
    deciders: &Deciders,
) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for solution in references.candidates().iter().chain(submissions) {
        paths.push(solution.source.path.clone());
    }
    for helper in deciders.programs() {
        paths.push(helper.path.clone());
    }
    paths
}
