//! Finds out which files of a solution's build are its author's, and which the problem added.

use crate::build::{Builder, Role};
use crate::model::{Problem, Source};
use crate::text::authorship::{Authorship, MixedFiles};
use tracing::debug;

pub fn authorship(builder: &Builder, problem: &Problem, source: &Source) -> Authorship {
    let settings = &problem.build_settings;
    if settings.includes.is_empty() {
        return Authorship::AllOwn;
    }
    let mut files = MixedFiles::default();
    let sources = match builder.sources(source, Role::Solution, settings) {
        Ok(sources) => sources,
        Err(error) => {
            // With no file known to be the author's, nothing is shown that could be secret.
            debug!(source = ?source.path, ?error, "cannot list the files of a build");
            return Authorship::Mixed(files);
        }
    };
    let Some(included_folder) = settings.includes.for_language(sources.language.family()) else {
        return Authorship::AllOwn;
    };
    for (place, text) in &sources.files {
        let name = place.strip_prefix(&sources.base).unwrap_or(place);
        // A file that is only imported may be one that the driver took from a library.
        let is_authored = sources.authored.iter().any(|file| file.name == name);
        let is_handed_in = place.is_file() && !place.starts_with(included_folder);
        let is_included = name.is_relative() && included_folder.join(name).exists();
        if !is_included && (is_authored || is_handed_in) {
            files.add_own(name, text);
        } else {
            files.add_foreign(name, text);
        }
    }
    Authorship::Mixed(files)
}
