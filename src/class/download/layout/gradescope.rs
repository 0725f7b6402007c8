//! Gradescope's "Export Submissions" has a folder for each submission, such as `submission_1042`,
//! and one file that says whose each is:
//!
//! ```yaml
//! submission_1042:
//!   :submitters:
//!   - :name: Ann Lee
//!     :sid: '0042'
//!     :email: ann@example.edu
//! ```
//!
//! Each member of a group gets the group's submission as a hand-in.

use super::Reading;
use crate::class::download::{HandIn, Upload};
use crate::class::work::MAX_HAND_IN_BYTES;
use crate::files;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub const METADATA: &str = "submission_metadata.yml";

#[derive(Deserialize)]
struct Submission {
    #[serde(rename = ":submitters", default)]
    submitters: Vec<Submitter>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    id: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

pub fn read(entries: &[PathBuf]) -> Result<Reading> {
    let mut reading = Reading::default();
    let Some(metadata) = entries.iter().find(|path| path.ends_with(METADATA)) else {
        return Ok(reading);
    };
    let mut submissions = read_metadata(metadata)?;
    submissions.retain(|_, submission| !submission.submitters.is_empty());
    for path in entries.iter().filter(|path| *path != metadata) {
        match submissions.remove(&files::file_name(path)) {
            Some(submission) => {
                let uploads = [Upload::whole(path)];
                reading.hand_ins.extend(submission.hand_ins(&uploads));
            }
            None => reading.others.push(path.clone()),
        }
    }
    for without_folder in submissions.into_values() {
        reading.hand_ins.extend(without_folder.hand_ins(&[]));
    }
    Ok(reading)
}

/// By the names of their folders.
fn read_metadata(path: &Path) -> Result<BTreeMap<String, Submission>> {
    let yaml = files::read(path, MAX_HAND_IN_BYTES)?;
    // The file has the results of every attempt, which is far more than the usual budget allows.
    let options = serde_saphyr::options! { budget: None };
    serde_saphyr::from_slice_with_options(&yaml, options).with_context(|| {
        format!("{METADATA} is not as Gradescope writes it; export the submissions again")
    })
}

impl Submission {
    fn hand_ins(self, uploads: &[Upload]) -> Vec<HandIn> {
        let mut hand_ins = Vec::new();
        for Submitter { name, id, email } in self.submitters {
            let id = id.filter(|id| !id.is_empty()).or(email.clone());
            hand_ins.push(HandIn {
                name: name.or(id.clone()).unwrap_or_default(),
                id,
                email,
                uploads: uploads.to_vec(),
                ..HandIn::default()
            });
        }
        hand_ins
    }
}
