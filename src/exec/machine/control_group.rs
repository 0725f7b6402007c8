//! The limit on processes of the Linux control group that `judge` runs in. Containers and systemd
//! set one, and it counts threads too.

use crate::text::parse_number;
use std::fs;
use std::path::Path;

/// `None` if there is no limit, or if the system has no control groups.
pub fn process_limit() -> Option<u64> {
    let memberships = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let mut limits = Vec::new();
    for line in memberships.lines() {
        // Version 2 has one tree, with no name. Version 1 has a tree for each kind of limit.
        let Ok([_number, tree @ ("" | "pids"), group]) =
            <[&str; 3]>::try_from(line.splitn(3, ':').collect::<Vec<_>>())
        else {
            continue;
        };
        let top = Path::new("/sys/fs/cgroup").join(tree);
        // The limits of the groups above apply too.
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            // A group without a limit lacks the file, or has the word `max` in it.
            let limit = fs::read(top.join(group).join("pids.max")).unwrap_or_default();
            limits.extend(parse_number::<u64>(limit.trim_ascii()));
        }
    }
    limits.into_iter().min()
}
