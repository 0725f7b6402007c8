//! Loads a *native* problem: a folder in `judge`'s own layout.
//!
//! Files become cases in these steps, which `cases` takes in turn:
//!
//! 1. `case_files` lists the files that may belong to cases.
//! 2. `pairs` has them paired, and `case_parts` adds each case's `.toml`, `.files` and `.outfiles`.
//! 3. `case_settings` supplies the fields that all cases share.
//!
//! A program may also have `saved_cases`, which a tool keeps in one file.
//!
//! `completeness` then checks that none is missing, and `groups` says how they are scored. The rest
//! of the problem comes from `limits`, `programs`, `submissions` and `generated`.
//!
//! What is left over must be harmless. `strays` reports what could be a test, and `foreign` what
//! could be settings or a helper, unless `ignore` covers it.

mod case_files;
mod case_parts;
mod case_settings;
mod cases;
mod completeness;
mod foreign;
mod generated;
mod groups;
mod ignore;
mod limits;
mod pair;
mod pairs;
mod part_paths;
mod programs;
mod requirements;
mod resemblance;
mod saved_cases;
mod stated_results;
mod strays;
mod submissions;

pub use resemblance::{can_be_data, is_named_as_no_test};

use super::discover::ProblemFolder;
use super::errors::{Mistakes, Unsupported};
use super::names::PROBLEM_FILE;
use super::purpose::Purpose;
use super::settings::{ProblemSettings, SettingsFile, locate_among};
use super::workspace::Workspace;
use crate::model::{
    Authoring, BuildSettings, Deciders, LoadNote, Policies, Problem, ReferenceMust, References,
    Submission, Suite, TimeRules, UnavailableLanguage,
};
use anyhow::Result;
use case_settings::SettingsSources;
use cases::CaseSearch;
use completeness::Inventory;
use foreign::HelperSearch;
use ignore::Ignored;
use programs::Programs;
use saved_cases::SavedCases;
use std::path::PathBuf;
use strays::StraySearch;

/// `children` is what lies directly in the folder.
pub fn load(
    workspace: &Workspace,
    folder: &ProblemFolder,
    children: &[PathBuf],
    purpose: Purpose,
    mistakes: &mut Mistakes,
) -> Result<Problem> {
    let dir = &folder.dir;
    let with_inherited = folder.with_inherited(children);
    let settings_path = locate_among(&with_inherited, PROBLEM_FILE)?;
    let (settings, file) = SettingsFile::read::<ProblemSettings>(settings_path.as_deref())?;
    if settings_path.is_none() {
        foreign::report_settings(children, mistakes);
    }
    let ignored = Ignored::read(dir, &settings, &file)?;
    let programs = Programs {
        folder,
        children: &with_inherited,
        workspace,
    };
    let deciders = programs.deciders(settings.protocol.unwrap_or_default())?;

    let saved_paths = folder
        .program
        .as_ref()
        .map_or(&[][..], |program| &program.saved_cases);
    let saved = match saved_cases::read(saved_paths) {
        // The user can play the part of an interactor or a checker.
        Err(error) if purpose == Purpose::Try && error.is::<Unsupported>() => SavedCases::default(),
        result => result?,
    };
    let sources = SettingsSources {
        workspace,
        folder,
        saved: &saved,
        settings: &settings,
        file: &file,
    };
    let validation = programs.validation()?;
    let case_settings = sources.case_settings(&deciders, &validation)?;
    let limits = limits::resolve(&sources);
    let case_search = CaseSearch {
        folder,
        children,
        languages: &workspace.languages,
        ignored: &ignored,
        settings: &case_settings,
    };
    let (cases, mut leftovers) = case_search.find(saved.cases, mistakes)?;
    cases::refuse_giving_answers(&cases, &case_settings)?;
    cases::refuse_demands_if_interactive(&cases, &deciders)?;
    leftovers.leave_out(saved_paths.iter().map(PathBuf::as_path));
    leftovers.leave_out(
        case_settings
            .files
            .iter()
            .filter_map(|file| file.data.path()),
    );

    let mut strays = Vec::new();
    // A folder with no cases that is searched for a failing input may hold anything at all.
    let is_plain_folder = purpose.accepts_plain_folder() && cases.is_empty();
    if !is_plain_folder && purpose != Purpose::Try {
        let helper_search = HelperSearch {
            children,
            languages: &workspace.languages,
            ignored: &ignored,
        };
        helper_search.report(&deciders, mistakes);
        let stray_search = StraySearch {
            workspace,
            folder,
            children,
            ignored: &ignored,
            cases: &cases,
            deciders: &deciders,
            leftovers: &leftovers,
        };
        strays = stray_search.report(mistakes);
    }
    let unpaired = leftovers.all();
    let generated = generated::read(&settings, &file, &programs)?;
    if purpose.needs_all_cases() {
        let inventory = Inventory {
            folder,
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
    notes.extend(
        folder
            .program
            .as_ref()
            .and_then(|program| program.note(cases.len())),
    );
    let references = programs.references();
    let max_score = scoring.max.unwrap_or(0.0);
    let mut submissions = submissions::find(dir, workspace, max_score, &mut notes)?;
    if purpose == Purpose::Check {
        stated_results::add_rules(&mut submissions, &cases, &settings, &file)?;
    }
    let authoring = Authoring {
        case_settings,
        tests_folder: folder.tests_folder(),
        prefix_of_new_cases: folder.prefix_of_new_cases(),
        shares_cases: folder
            .program
            .as_ref()
            .is_some_and(|program| program.shares_cases()),
        point_sharing: groups::point_sharing(&settings),
        generator: programs.helper("generator")?,
        generated,
        equivalents: settings.equivalent.clone(),
    };
    let build_settings = BuildSettings {
        includes: programs.includes()?,
        private_sources: private_sources(&references, &submissions, &deciders),
        languages: programs.allowed_languages(&settings, &file)?,
        ..BuildSettings::default()
    };
    Ok(Problem {
        name: folder.name.clone(),
        title: settings.title.clone(),
        dir: dir.clone(),
        selector: folder.selector().to_owned(),
        format_name: None,
        limits,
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
        omitted_files: None,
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
