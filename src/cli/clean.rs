use super::console;
use crate::build::Cache;
use crate::report::document::Status;
use crate::text::{size, visible};
use anyhow::Result;

pub fn execute() -> Result<Status> {
    let cache = Cache::open(u64::MAX)?;
    let freed = cache.clear()?;
    console::print(&format!(
        "removed {} from {}\n",
        size(freed),
        visible(cache.dir().as_os_str().as_encoded_bytes())
    ))?;
    Ok(Status::Passed)
}
