//! Whether a program's files were removed or cut short while it ran, as by a cleaner of the cache
//! or of `TMPDIR`.
//!
//! This is asked after every run, and not only after a failure. A checker whose script has been
//! emptied exits with 0, which would accept anything.

use super::ended_run::EndedRun;
use crate::model::MachineFault;

pub fn rule_out(run: &EndedRun<'_>) -> Result<(), MachineFault> {
    for file in run.build_files {
        let is_whole = file
            .path
            .metadata()
            .is_ok_and(|now| now.len() == file.length);
        if !is_whole {
            return Err(MachineFault::Damaged(file.path.clone()));
        }
    }
    if run.used_working_folder && !run.working_folder.is_dir() {
        return Err(MachineFault::Damaged(run.working_folder.to_owned()));
    }
    Ok(())
}
