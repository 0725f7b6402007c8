//! File-system chores that every layer shares.

use crate::model::Data;
use crate::text;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;
use walkdir::WalkDir;

pub const MAX_DEPTH: usize = 32;
pub const MAX_DATA_BYTES: u64 = 2 << 30;
const MAX_ENTRIES: usize = 500_000;
const MAX_SETTINGS_BYTES: u64 = 1 << 20;

static CURRENT_DIR: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_dir().unwrap_or_default());

/// A path as the user would type it in the current folder.
pub fn shown(path: &Path) -> String {
    let near = CURRENT_DIR.ancestors().take(4).filter(|base| base.parent().is_some());
    for (steps, base) in near.enumerate() {
        if let Ok(rest) = path.strip_prefix(base) {
            let relative: PathBuf = std::iter::repeat_n(Component::ParentDir, steps).chain(rest.components()).collect();
            let relative = relative.to_string_lossy();
            return if relative.is_empty() { ".".into() } else { relative.into() };
        }
    }
    path.to_string_lossy().into()
}

/// `path` from `base`, with forward slashes, as a name.
pub fn name_within(base: &Path, path: &Path) -> String {
    path.strip_prefix(base).unwrap_or(path).to_string_lossy().into()
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Absolute, with `.` and `..` worked out by name alone.
pub fn normalized(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in CURRENT_DIR.join(path).components() {
        if component == Component::ParentDir {
            normal.pop();
        } else {
            normal.push(component);
        }
    }
    normal
}

/// Hidden files, editors' backups, and what archivers and file managers leave behind.
pub fn is_clutter(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_ascii_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || ["~", ".bak", ".orig", ".swp", ".swo", ":zone.identifier"].iter().any(|end| name.ends_with(end))
        || ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}

/// What is directly in `dir`, in natural order, without clutter. A missing folder is empty.
pub fn children(dir: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(dir) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            return Ok(Vec::new());
        }
        entries => entries.and_then(Iterator::collect::<io::Result<Vec<_>>>),
    };
    let entries = entries.with_context(|| cannot_read(dir))?;
    let mut paths: Vec<_> =
        entries.iter().filter(|entry| !is_clutter(&entry.file_name())).map(|entry| entry.path()).collect();
    paths.sort_by(|a, b| natural(&a.to_string_lossy(), &b.to_string_lossy()));
    Ok(paths)
}

pub fn natural(a: &str, b: &str) -> std::cmp::Ordering {
    alphanumeric_sort::compare_str(a, b).then_with(|| a.cmp(b))
}

/// Every entry below `dir` that is not a folder or clutter, in no set order.
pub fn walk(dir: &Path, follow_links: bool) -> impl Iterator<Item = Result<walkdir::DirEntry>> {
    let entries = WalkDir::new(dir).min_depth(1).max_depth(MAX_DEPTH + 1).follow_links(follow_links);
    let entries = entries.into_iter().filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.file_name()));
    entries.take(MAX_ENTRIES + 1).enumerate().filter_map(move |(seen, entry)| match entry {
        _ if seen == MAX_ENTRIES => {
            Some(Err(anyhow!("{} holds more than {MAX_ENTRIES} files; split it up", shown(dir))))
        }
        Ok(entry) if entry.depth() > MAX_DEPTH => Some(Err(too_deep(entry.path()))),
        Ok(entry) => (!entry.file_type().is_dir()).then_some(Ok(entry)),
        // An editor's lock file is a link that leads nowhere.
        Err(error) if error.path().and_then(Path::file_name).is_some_and(is_clutter) => None,
        Err(error) => Some(Err(walk_error(&error, dir))),
    })
}

pub fn too_deep(path: &Path) -> anyhow::Error {
    anyhow!("{} lies more than {MAX_DEPTH} folders deep; move it up", shown(path))
}

pub fn walk_error(error: &walkdir::Error, root: &Path) -> anyhow::Error {
    let path = shown(error.path().unwrap_or(root));
    match error.io_error() {
        Some(cause) => {
            anyhow!("cannot read {path}: {cause}; check its permissions, and where it leads if it is a link")
        }
        None => anyhow!("{path} is a symbolic link that makes a loop; remove it"),
    }
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", shown(path))
}

/// Opens a regular file of at most `limit` bytes, and gives its length. Never waits on a FIFO.
pub fn open(path: &Path, limit: u64) -> Result<(File, u64)> {
    let file =
        File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path).with_context(|| cannot_read(path))?;
    let metadata = file.metadata().with_context(|| cannot_read(path))?;
    ensure!(metadata.is_file(), "{} is not a regular file; replace it with one", shown(path));
    ensure!(
        metadata.len() <= limit,
        "{} is larger than the limit of {}; make it smaller",
        shown(path),
        text::size(limit)
    );
    Ok((file, metadata.len()))
}

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path, limit)?.0.read_to_end(&mut bytes).with_context(|| cannot_read(path))?;
    Ok(bytes)
}

pub fn read_settings(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&text::clean(&read(path, MAX_SETTINGS_BYTES)?)).into())
}

/// Copies a case's data as programs see it: cleaned, unless it is `binary`.
pub fn copy_data(data: &Data, binary: bool, sink: &mut impl Write) -> Result<()> {
    match data {
        Data::Bytes(bytes) if binary => sink.write_all(bytes)?,
        Data::Bytes(bytes) => text::copy_clean(&bytes[..], bytes.len() as u64, sink)?,
        Data::File(path) => {
            let (mut file, length) = open(path, MAX_DATA_BYTES)?;
            let copied =
                if binary { io::copy(&mut file, sink).map(drop) } else { text::copy_clean(file, length, sink) };
            copied.with_context(|| cannot_read(path))?;
        }
    }
    Ok(())
}

pub fn read_data(data: &Data, binary: bool) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    copy_data(data, binary, &mut bytes)?;
    Ok(bytes)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    Keep,
    Replace,
}

/// A file that is written in full, but not yet in its place.
pub struct Draft {
    file: tempfile::TempPath,
    path: PathBuf,
}

impl Draft {
    pub fn new(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        // A link stays a link: what it leads to is replaced.
        let target = path.canonicalize().unwrap_or_else(|_| normalized(path));
        let draft = || -> Result<_> {
            // Its own folder is not made until it is needed.
            let dir = target.ancestors().skip(1).find(|dir| dir.exists()).context("it has no folder")?;
            let permissions = fs::metadata(&target).map_or(Permissions::from_mode(0o666), |old| old.permissions());
            let file = tempfile::Builder::new().prefix(".judge-").permissions(permissions).tempfile_in(dir)?;
            let mut writer = BufWriter::new(file);
            fill(&mut writer)?;
            Ok(writer.into_inner().map_err(io::IntoInnerError::into_error)?.into_temp_path())
        };
        let file = draft().with_context(|| format!("cannot write {}", shown(path)))?;
        Ok(Self { file, path: target })
    }

    pub fn of(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::new(path, |writer| Ok(writer.write_all(bytes)?))
    }

    pub fn publish(self, existing: Existing) -> Result<()> {
        fs::create_dir_all(self.path.parent().unwrap_or(&self.path))
            .with_context(|| format!("cannot write {}", shown(&self.path)))?;
        let published = match existing {
            Existing::Keep => self.file.persist_noclobber(&self.path),
            Existing::Replace => self.file.persist(&self.path),
        };
        match published {
            Ok(()) => Ok(()),
            Err(failure) => bail!("cannot write {}: {}", shown(&self.path), failure.error),
        }
    }
}

pub fn hash_data(data: &Data, binary: bool) -> Result<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    copy_data(data, binary, &mut hasher)?;
    Ok(hasher.finalize())
}
