//! Opens a *download*: the zip or the folder that holds a class's hand-ins.

mod hand_in;
mod layout;
mod unpack;

pub use hand_in::{HandIn, Upload};

use super::ClassContext;
use super::file_kinds::{is_zip, may_hold_work};
use super::problem_names::simplified;
use crate::files;
use crate::model::{ClassNote, FileFault, UnusableFile};
use anyhow::{Result, ensure};
use layout::Recognised;
use std::path::{Path, PathBuf};

/// How many wrappers may lie around a class.
const MAX_WRAPPERS: usize = 3;
/// A folder whose name ends like this holds a class, and is no student.
const CLASS_FOLDER_ENDINGS: [&str; 3] = ["submissions", "handins", "students"];

pub struct Download {
    pub(super) hand_ins: Vec<HandIn>,
    pub notes: Vec<ClassNote>,
}

/// A folder that may hold the hand-ins.
#[derive(Clone)]
struct Folder {
    path: PathBuf,
    /// Where the user finds it, which is not `path` if it was unpacked.
    origin: PathBuf,
    /// The files below it that could not be unpacked.
    faults: Vec<(PathBuf, FileFault)>,
}

struct Search<'a> {
    context: ClassContext<'a>,
    is_teachers: &'a dyn Fn(&Path) -> bool,
}

impl Download {
    /// `is_teachers` picks what may lie among the hand-ins without being one, such as a report.
    pub fn open(
        path: &Path,
        context: ClassContext<'_>,
        is_teachers: &dyn Fn(&Path) -> bool,
    ) -> Result<Self> {
        let search = Search {
            context,
            is_teachers,
        };
        let top = search.enter_download(path)?;
        match search.find_class(&top, MAX_WRAPPERS)? {
            Some((folder, recognised)) => Self::of(&folder, recognised),
            None => Self::of(&top, search.plain(&top)?),
        }
    }

    /// Takes each entry for a student, whatever the files in it are called.
    pub fn open_as_plain(
        path: &Path,
        context: ClassContext<'_>,
        is_teachers: &dyn Fn(&Path) -> bool,
    ) -> Result<Self> {
        let search = Search {
            context,
            is_teachers,
        };
        let top = search.enter_download(path)?;
        Self::of(&top, search.plain(&top)?)
    }

    fn of(folder: &Folder, mut recognised: Recognised) -> Result<Self> {
        ensure!(
            !recognised.hand_ins.is_empty(),
            "{} holds no submissions; put each student's file or folder in it",
            files::shown(&folder.origin)
        );
        let mut unowned_faults = folder.faults.clone();
        for hand_in in &mut recognised.hand_ins {
            for upload in &mut hand_in.uploads {
                let is_within = |(path, _): &&(PathBuf, FileFault)| path.starts_with(&upload.path);
                upload.origin = folder.origin_of(&upload.path);
                upload.faults = folder.faults.iter().filter(is_within).cloned().collect();
                unowned_faults.retain(|fault| !is_within(&fault));
            }
        }
        let mut strays = Vec::from_iter(recognised.strays.iter().map(|p| files::file_name(p)));
        for (path, fault) in unowned_faults {
            let name = files::shown(&folder.origin_of(&path));
            strays.push(UnusableFile { name, fault }.to_string());
        }

        let mut notes = vec![ClassNote::Recognised {
            layout: recognised.layout,
            folder: files::shown(&folder.origin),
            hand_ins: recognised.hand_ins.len(),
        }];
        if !strays.is_empty() {
            notes.push(ClassNote::NotHandIns(strays));
        }
        Ok(Self {
            hand_ins: recognised.hand_ins,
            notes,
        })
    }
}

impl Search<'_> {
    /// `None` if nothing shows that this folder, or one within it, is the class's.
    ///
    /// A *wrapper* is a folder or a zip that is all there is in its folder, and that holds a class.
    fn find_class(&self, folder: &Folder, depth: usize) -> Result<Option<(Folder, Recognised)>> {
        let entries = self.entries(folder)?;
        if let Some(recognised) = layout::recognise(&folder.origin, &entries, self.context)? {
            return Ok(Some((folder.clone(), recognised)));
        }
        let mut with_work = entries.clone();
        with_work.retain(|path| may_hold_work(path, self.context.languages));
        let [only] = &with_work[..] else {
            return Ok(None);
        };
        let can_enter = only.is_dir() || (is_zip(only) && has_name_of_class(only));
        if depth == 0 || only.is_symlink() || !can_enter {
            return Ok(None);
        }

        let inner = self.enter(only, folder.origin_of(only), &folder.faults)?;
        if let Some(found) = self.find_class(&inner, depth - 1)? {
            return Ok(Some(found));
        }
        if !self.is_wrapper(&inner, folder)? {
            return Ok(None);
        }
        let recognised = self.plain(&inner)?;
        Ok(Some((inner, recognised)))
    }

    /// Whether `inner`, which is all there is in `outer`, holds a class and not one student's work.
    fn is_wrapper(&self, inner: &Folder, outer: &Folder) -> Result<bool> {
        let entries = self.entries(inner)?;
        let is_part_of_one_hand_in =
            |path: &PathBuf| self.context.problem_names.any_matches(path) || path.ends_with("src");
        // Zipping a folder puts that folder at the top of the zip.
        let is_zipped_folder = is_zip(&outer.origin) && entries.len() > 1;
        Ok((has_name_of_class(&inner.origin) || is_zipped_folder)
            && !entries.iter().any(is_part_of_one_hand_in))
    }

    fn plain(&self, folder: &Folder) -> Result<Recognised> {
        Ok(layout::plain(&self.entries(folder)?, self.context))
    }

    fn enter_download(&self, path: &Path) -> Result<Folder> {
        ensure!(
            path.is_dir() || (path.is_file() && is_zip(path)),
            "{} is not a folder or a .zip; name the one that holds the submissions",
            files::shown(path)
        );
        self.enter(path, path.to_owned(), &[])
    }

    /// `path` is a folder or a zip.
    fn enter(
        &self,
        path: &Path,
        origin: PathBuf,
        faults: &[(PathBuf, FileFault)],
    ) -> Result<Folder> {
        if path.is_dir() {
            return Ok(Folder {
                path: path.to_owned(),
                origin,
                faults: faults.to_vec(),
            });
        }
        let unpacked = unpack::unpack(path, &origin, self.context)?;
        Ok(Folder {
            path: unpacked.folder,
            origin,
            faults: unpacked.faults,
        })
    }

    fn entries(&self, folder: &Folder) -> Result<Vec<PathBuf>> {
        files::children_where(&folder.path, |path| {
            !is_clutter(path) && !(self.is_teachers)(path)
        })
    }
}

impl Folder {
    fn origin_of(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(&self.path) {
            Ok(name) => self.origin.iter().chain(name).collect(),
            Err(_) => self.origin.clone(),
        }
    }
}

/// The folder `anna.bak` may belong to a student called Bak, so a folder counts as clutter only if
/// its name also starts with `.` or `_`.
fn is_clutter(path: &Path) -> bool {
    path.file_name().is_some_and(files::is_clutter)
        && (!path.is_dir() || files::file_name(path).starts_with(['.', '_']))
}

fn has_name_of_class(path: &Path) -> bool {
    let name = simplified(&files::file_name(&path.with_extension("")));
    name == "class" || CLASS_FOLDER_ENDINGS.iter().any(|end| name.ends_with(end))
}
