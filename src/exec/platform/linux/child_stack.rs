//! The stack that a child runs on between clone and exec.
//!
//! The child shares the launcher's memory during that time, so running off the end of its stack
//! would silently overwrite the launcher's data. Below the stack therefore lies a *guard page*,
//! which may be neither read nor written: a child that reaches it is killed instead.

use rustix::mm::{MapFlags, MprotectFlags, ProtFlags, mmap_anonymous, mprotect};
use std::ffi::c_void;
use std::io;

/// Far more than the child uses, even in a debug build. Only the pages that it touches take up
/// memory. This is a multiple of every page size in use.
const STACK_BYTES: usize = 256 << 10;

/// A launcher maps one stack and lends it to each child in turn, so it is never unmapped.
pub struct ChildStack {
    top: *mut c_void,
}

impl ChildStack {
    pub fn map() -> io::Result<Self> {
        let guard_bytes = rustix::param::page_size();
        let total_bytes = guard_bytes + STACK_BYTES;
        // SAFETY: With a null address the kernel picks an unused range, so nothing is replaced.
        let bottom = unsafe {
            mmap_anonymous(
                std::ptr::null_mut(),
                total_bytes,
                ProtFlags::READ | ProtFlags::WRITE,
                MapFlags::PRIVATE | MapFlags::STACK,
            )?
        };
        // SAFETY: This is the first page of the new mapping, and nothing refers to it.
        unsafe { mprotect(bottom, guard_bytes, MprotectFlags::empty())? };
        Ok(Self {
            top: bottom.wrapping_byte_add(total_bytes),
        })
    }

    /// The child's first stack pointer. A stack grows downwards, so this is the end of the
    /// mapping. It is aligned to a page, which is more than any calling convention asks for.
    pub fn top(&mut self) -> *mut c_void {
        self.top
    }
}

#[cfg(test)]
mod tests {
    use super::{ChildStack, STACK_BYTES};
    use procfs::process::{MMPermissions, Process};

    fn permissions_at(address: u64) -> MMPermissions {
        let mappings = Process::myself().unwrap().maps().unwrap();
        let mapping = mappings
            .iter()
            .find(|mapping| (mapping.address.0..mapping.address.1).contains(&address));
        mapping.unwrap().perms
    }

    #[test]
    fn the_byte_below_the_stack_is_guarded() {
        let top = ChildStack::map().unwrap().top().addr() as u64;
        let lowest = top - STACK_BYTES as u64;
        assert!(permissions_at(top - 1).contains(MMPermissions::WRITE));
        assert!(permissions_at(lowest).contains(MMPermissions::WRITE));
        assert_eq!(permissions_at(lowest - 1), MMPermissions::PRIVATE);
    }
}
