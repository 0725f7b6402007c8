//! Reads the files that were chosen for a program among all that a student handed in.

use super::reading;
use super::request::Request;
use crate::build::error::BuildError;
use crate::build::sources::Sources;
use crate::files;
use crate::model::ChosenFiles;

/// The first file that is compiled becomes the main file.
pub fn add(
    sources: &mut Sources,
    chosen: &ChosenFiles,
    request: &Request<'_>,
) -> Result<(), BuildError> {
    for file in &chosen.files {
        let mut place = file.place.clone();
        if file.is_compiled {
            reading::lower_extension(&mut place);
            sources
                .compiled
                .push(files::relative_path(&chosen.base, &place));
        }
        sources.add_authored(&place, &file.path);
        match &file.text {
            Some(text) => drop(sources.files.insert(place, text.clone())),
            None => reading::read_to_place(sources, &file.path, place, request)?,
        }
    }
    sources.main = sources.compiled.first().cloned().unwrap_or_default();
    Ok(())
}
