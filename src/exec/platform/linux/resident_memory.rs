//! Keeps the launcher's own memory out of the figure that is reported for a program.
//!
//! A page is *resident* while it is in RAM and mapped into the process. The kernel starts a
//! child's peak of resident memory from its parent's, so no program can appear smaller than the
//! launcher. Much of the launcher is code that it needed only in order to start.
//!
//! `/proc/self/smaps` is parsed by hand here. The `procfs` crate rejects the whole file if one
//! path in it is not UTF-8, and it allocates a hash map of every mapping's counters, which adds to
//! the very memory that this module is meant to reduce.

use std::fs;
use std::io;
use std::ops::Range;

/// Written to `clear_refs`, this sets the peak of resident memory to the present amount.
const RESET_PEAK: &str = "5";

/// Releases the pages that can be read from their files again, and forgets the peak so far.
/// The calling process must have only one thread.
pub fn minimize() {
    match release_pages_and_reset_peak() {
        Ok(()) => {}
        // A kernel can be built without these files, and a container can deny access to them.
        // The only effect is that the smallest programs show a few MiB more than otherwise.
        Err(_unsupported) => {}
    }
}

fn release_pages_and_reset_peak() -> io::Result<()> {
    let smaps = fs::read("/proc/self/smaps")?;
    for addresses in unchanged_file_mappings(&smaps) {
        let start = std::ptr::without_provenance_mut(addresses.start);
        // SAFETY: MADV_DONTNEED discards the pages, and the next access reads them from the file.
        // That changes no byte, because this process has no changed copy of any page in the range,
        // either in RAM or in swap. None can have appeared since `smaps` was read: the mapping is
        // read-only, and there is no other thread to replace it or make it writable.
        if unsafe { libc::madvise(start, addresses.len(), libc::MADV_DONTNEED) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    fs::write("/proc/self/clear_refs", RESET_PEAK)
}

/// The addresses of the read-only mappings of files whose every page is as it is in the file.
///
/// Being read-only is not enough. The dynamic linker writes addresses into some pages before it
/// makes them read-only. `smaps` counts such pages under `Anonymous:` while they are in RAM, and
/// under `Swap:` once they have been swapped out, so both counts must be seen to be zero.
fn unchanged_file_mappings(smaps: &[u8]) -> Vec<Range<usize>> {
    let mut mappings: Vec<Mapping> = Vec::new();
    // Each mapping has a heading, which starts with an address in lower-case hexadecimal. The
    // lines after it start with a capital letter, as in `Swap:   0 kB`.
    for line in String::from_utf8_lossy(smaps).lines() {
        if !line.starts_with(|first: char| first.is_ascii_uppercase()) {
            mappings.push(Mapping::from_heading(line));
        } else if let Some(mapping) = mappings.last_mut() {
            if let Some(amount) = line.strip_prefix("Anonymous:") {
                mapping.anonymous_is_zero = amount.trim() == "0 kB";
            } else if let Some(amount) = line.strip_prefix("Swap:") {
                mapping.swap_is_zero = amount.trim() == "0 kB";
            }
        }
    }
    mappings
        .into_iter()
        .filter(Mapping::is_unchanged_file)
        .filter_map(|mapping| mapping.addresses)
        .collect()
}

/// One entry of `smaps`.
struct Mapping {
    /// `None` if the heading was not understood. Such a mapping is left alone.
    addresses: Option<Range<usize>>,
    is_read_only: bool,
    is_file: bool,
    anonymous_is_zero: bool,
    swap_is_zero: bool,
}

impl Mapping {
    /// A heading looks like `5000-7000 r-xp 00001000 fe:00 42 /usr/bin/judge`.
    fn from_heading(heading: &str) -> Self {
        let mut words = heading.split(' ');
        let addresses = words.next().and_then(parse_addresses);
        let permissions = words.next();
        Self {
            addresses,
            is_read_only: matches!(permissions, Some("r-xp" | "r--p")),
            is_file: heading.contains('/'),
            anonymous_is_zero: false,
            swap_is_zero: false,
        }
    }

    fn is_unchanged_file(&self) -> bool {
        self.is_read_only && self.is_file && self.anonymous_is_zero && self.swap_is_zero
    }
}

fn parse_addresses(range: &str) -> Option<Range<usize>> {
    let (start, end) = range.split_once('-')?;
    let parse_hex = |digits| usize::from_str_radix(digits, 16);
    match (parse_hex(start), parse_hex(end)) {
        (Ok(start), Ok(end)) => Some(start..end),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::unchanged_file_mappings;

    #[test]
    fn only_unchanged_read_only_files_are_released() {
        let smaps = b"\
            1000-2000 r-xp 00000000 fe:00 42 /not utf-8 \xff/judge\n\
            Anonymous:    0 kB\nSwap:    0 kB\nSwapPss:    0 kB\nVmFlags: rd ex\n\
            2000-3000 r--p 00000000 fe:00 42 /changed\n\
            Anonymous:    4 kB\nSwap:    0 kB\n\
            3000-4000 r--p 00000000 fe:00 42 /changed-and-swapped-out\n\
            Anonymous:    0 kB\nSwap:    4 kB\nSwapPss:    0 kB\n\
            4000-5000 r--p 00000000 fe:00 42 /swap-not-shown\n\
            Anonymous:    0 kB\n\
            5000-6000 rw-p 00000000 fe:00 42 /writable\n\
            Anonymous:    0 kB\nSwap:    0 kB\n\
            6000-7000 r-xp 00000000 00:00 0  [vdso]\n\
            Anonymous:    0 kB\nSwap:    0 kB\n\
            a000-b000 r--p 00000000 fe:00 42 /constants\n\
            Anonymous:    0 kB\nSwap:    0 kB\n";
        assert_eq!(
            unchanged_file_mappings(smaps),
            [0x1000..0x2000, 0xa000..0xb000]
        );
    }
}
