//! Gathers the files that make up a program. Besides its toolchain, the compiler sees only copies
//! of these, so the cache key can cover all that it reads.

use super::environment::BuildEnvironment;
use super::error::BuildError;
use super::imports;
use super::language::{Language, Languages, SCRIPTS};
use crate::model::{BuildSettings, MIB, Source};
use crate::model::{SourceRefusal, Unbuildable, UnknownLanguage};
use crate::{files, text};
use bstr::ByteSlice;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_FILES: usize = 2000;
const MAX_BYTES: u64 = 32 * MIB;
/// Folders that build tools fill with sources of their own.
const GENERATED: [&str; 4] = ["CMakeFiles", "node_modules", "target", "venv"];
const MAIN_STEMS: [&str; 4] = ["main", "__main__", "solution", "index"];

/// What a program is for. A problem's limits on languages and its included files apply only to
/// solutions.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Solution,
    Helper,
}

#[derive(Clone)]
pub struct Sources {
    pub language: Arc<Language>,
    /// The folder that the other paths are relative to, and in which the compiler runs.
    pub base: PathBuf,
    /// By absolute path: imports may lie outside `base`.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// What the compile command names.
    pub compiled: Vec<PathBuf>,
    /// The compiled files that the author wrote, and where each really is.
    pub authored: Vec<AuthoredFile>,
    pub main: PathBuf,
    /// What starts out in the working folder.
    pub data: Vec<PathBuf>,
    outside: bool,
    /// Whether files that are not code are part of the program too.
    keeps_all: bool,
}

#[derive(Clone)]
pub struct AuthoredFile {
    pub name: PathBuf,
    pub original_path: PathBuf,
}

impl Sources {
    pub fn gather(
        source: &Source,
        role: Role,
        build_settings: &BuildSettings,
        environment: &BuildEnvironment,
    ) -> Result<Self, BuildError> {
        let is_folder = source.path.is_dir();
        let base = if is_folder {
            &source.path
        } else {
            source.path.parent().unwrap_or(&source.path)
        };
        let listed = if is_folder {
            list(&source.path, !source.untrusted)?
        } else {
            vec![source.path.clone()]
        };
        let language = language_of(source, &listed, &environment.languages)?;
        if role == Role::Solution
            && build_settings
                .languages
                .as_ref()
                .is_some_and(|allowed| !allowed.contains(&language.name))
        {
            return Err(BuildError::from(SourceRefusal::LanguageNotAllowed {
                language: language.name.clone(),
            }));
        }
        let mut sources = Self {
            outside: source.untrusted,
            keeps_all: (build_settings.file_layout == crate::model::FileLayout::AllFiles)
                || source.may_use_scripts,
            ..Self::empty(language, base)
        };
        for path in &listed {
            sources.add(path, base, build_settings, !is_folder)?;
        }
        if let Some(max) = build_settings
            .max_source_bytes
            .filter(|max| role == Role::Solution && sources.bytes() > *max)
        {
            return Err(BuildError::from(SourceRefusal::OverProblemLimit {
                max_bytes: max,
            }));
        }
        let own_main = sources.find_main(source);
        let included = if role == Role::Solution {
            sources.include(build_settings)?
        } else {
            None
        };
        sources.main = match (included, own_main) {
            (Some(main), _) | (None, Ok(main)) => main,
            (None, Err(why)) if sources.language.mentions("{main}") => return Err(why),
            (None, Err(_)) => PathBuf::new(),
        };
        imports::follow(&mut sources, source, role, build_settings, environment)?;
        Ok(sources)
    }

    pub fn single(language: &Arc<Language>, name: &str, text: &str) -> Self {
        let mut sources = Self::empty(language.clone(), Path::new("/"));
        sources
            .files
            .insert(sources.base.join(name), format!("{text}\n").into());
        sources.compiled.push(name.into());
        sources.main = name.into();
        sources
    }

    fn empty(language: Arc<Language>, base: &Path) -> Self {
        Self {
            language,
            base: base.to_owned(),
            files: BTreeMap::new(),
            compiled: Vec::new(),
            authored: Vec::new(),
            main: PathBuf::new(),
            data: Vec::new(),
            outside: false,
            keeps_all: false,
        }
    }

    pub fn text(&self, name: &Path) -> &[u8] {
        self.files
            .get(&self.base.join(name))
            .map_or(&[], Vec::as_slice)
    }

    pub fn set_text(&mut self, name: &Path, text: Vec<u8>) {
        self.files.insert(self.base.join(name), text);
    }

    pub fn rename(&mut self, old: &Path, new: &Path) {
        if let Some(text) = self.files.remove(&self.base.join(old)) {
            self.set_text(new, text);
        }
        let names = self
            .compiled
            .iter_mut()
            .chain(self.authored.iter_mut().map(|file| &mut file.name))
            .chain([&mut self.main]);
        names
            .filter(|name| *name == old)
            .for_each(|name| *name = new.to_owned());
    }

    /// The deepest folder that holds every file, which becomes the top of the build.
    pub fn root(&self) -> &Path {
        let holds_all = |dir: &&Path| self.files.keys().all(|path| path.starts_with(dir));
        self.base.ancestors().find(holds_all).unwrap_or(&self.base)
    }

    /// Where `base` lies in a build whose top is `root`.
    pub(super) fn dir_in(&self, root: &Path) -> PathBuf {
        let below_root = self.base.strip_prefix(self.root()).unwrap_or(Path::new(""));
        root.join(below_root).components().collect()
    }

    /// Covers names and content, but not where the program lies.
    pub fn digest(&self) -> blake3::Hash {
        let root = self.root();
        let from_root = |path: &'_ Path| {
            path.strip_prefix(root)
                .unwrap_or(path)
                .as_os_str()
                .to_owned()
        };
        let names = |paths: &'_ [PathBuf]| {
            paths
                .iter()
                .map(|path| path.as_os_str().to_owned())
                .collect::<Vec<_>>()
        };
        let mut contents = Vec::new();
        for (place, text) in &self.files {
            contents.push((from_root(place), blake3::hash(text)));
        }
        files::hash_value(&(
            from_root(&self.base),
            names(&self.compiled),
            self.main.as_os_str(),
            names(&self.data),
            contents,
        ))
    }

    /// Reads `path` to stand at `place`.
    pub(super) fn load(
        &mut self,
        path: &Path,
        place: PathBuf,
        build_settings: &BuildSettings,
    ) -> Result<(), BuildError> {
        let too_large = || {
            BuildError::from(SourceRefusal::TooLarge {
                max_bytes: MAX_BYTES,
                max_files: MAX_FILES,
            })
        };
        let room = MAX_BYTES.saturating_sub(self.bytes());
        if self.files.len() >= MAX_FILES || path.metadata().is_ok_and(|file| file.len() > room) {
            return Err(too_large());
        }
        let mut bytes = files::read(path, room)?;
        if self.language.is_code(path) {
            bytes = text::clean(&bytes);
        }
        // In a stranger's code, `{{n}}` is C++.
        for crate::model::Constant {
            placeholder: name,
            value,
        } in build_settings.constants.iter().filter(|_| {
            !self.outside
                || build_settings
                    .includes
                    .folders()
                    .any(|dir| path.starts_with(dir))
        }) {
            bytes = bytes.replace(name, value);
        }
        self.files.insert(place, bytes);
        Ok(())
    }

    fn bytes(&self) -> u64 {
        self.files.values().map(|text| text.len() as u64).sum()
    }

    fn add(
        &mut self,
        path: &Path,
        from: &Path,
        build_settings: &BuildSettings,
        is_program: bool,
    ) -> Result<(), BuildError> {
        let mut name = path.strip_prefix(from).unwrap_or(path).to_owned();
        let is_source = is_program || self.language.is_source(path);
        if let Some(extension) = path.extension().filter(|_| is_source) {
            // Compilers go by the extension, and few know MAIN.CPP.
            name.set_extension(extension.to_ascii_lowercase());
        }
        let is_code = is_source || self.language.is_code(path);
        if is_code || self.keeps_all || from != self.base {
            self.load(path, self.base.join(&name), build_settings)?;
        }
        if is_source && !self.compiled.contains(&name) {
            if from == self.base {
                self.authored.push(AuthoredFile {
                    name: name.clone(),
                    original_path: path.to_owned(),
                });
            }
            self.compiled.push(name);
        } else if !is_code
            && (build_settings.file_layout == crate::model::FileLayout::AllFiles)
            && self.language.name != SCRIPTS
        {
            self.data.push(name);
        }
        Ok(())
    }

    /// Adds the problem's files for this language, and returns their main file if they have one.
    fn include(&mut self, build_settings: &BuildSettings) -> Result<Option<PathBuf>, BuildError> {
        let Some(dir) = build_settings.includes.for_language(&self.language.name) else {
            return Ok(None);
        };
        let listed = list(dir, true)?;
        let is_main = |path: &&PathBuf| {
            self.language.is_source(path)
                && path.parent() == Some(dir)
                && has_stem(path, &MAIN_STEMS[..2])
        };
        let main = listed
            .iter()
            .find(is_main)
            .and_then(|main| main.file_name())
            .map(PathBuf::from);
        if !(build_settings.file_layout == crate::model::FileLayout::AllFiles) {
            self.make_room(|name| listed.contains(&dir.join(name)), main.is_some());
        }
        for path in &listed {
            self.add(path, dir, build_settings, false)?;
        }
        Ok(main)
    }

    /// A driver must be able to import the solution, whatever its author called it, and must
    /// not replace it.
    fn make_room(&mut self, is_taken: impl Fn(&Path) -> bool, has_driver: bool) {
        let free: Vec<_> = self
            .compiled
            .iter()
            .filter(|name| !is_taken(name))
            .collect();
        let ((&[own], _) | (&[], &[own])) =
            (&free[..], &self.compiled.iter().collect::<Vec<_>>()[..])
        else {
            return;
        };
        let (own, standard) = (
            own.clone(),
            Path::new("solution").with_extension(own.extension().unwrap_or_default()),
        );
        if is_taken(&own) {
            self.rename(&own, &standard);
        } else if has_driver && self.language.mentions("{main}") && own != standard {
            let text = self.text(&own).to_vec();
            self.rename(&own, &standard);
            self.set_text(&own, text);
        }
    }

    fn find_main(&self, source: &Source) -> Result<PathBuf, BuildError> {
        let mut candidates: Vec<_> = self.compiled.iter().collect();
        candidates.sort_by_key(|name| name.components().count());
        let folder = source.stem();
        let stems = MAIN_STEMS.iter().copied().chain([folder.as_str()]);
        let by_stem =
            stems.filter_map(|stem| candidates.iter().find(|name| has_stem(name, &[stem])));
        let declared = candidates.iter().find(|name| {
            source
                .entry
                .as_ref()
                .is_some_and(|entry| name.as_os_str() == entry.as_str())
        });
        let main = declared
            .into_iter()
            .chain(by_stem)
            .next()
            .or(candidates.first().filter(|_| candidates.len() == 1));
        main.map(|name| (*name).clone()).ok_or_else(|| {
            let extension = self.language.extensions.first().map_or("", String::as_str);
            BuildError::from(SourceRefusal::NoMainFile {
                source: source.name.clone(),
                extension: extension.into(),
            })
        })
    }
}

fn has_stem(path: &Path, stems: &[&str]) -> bool {
    path.file_stem()
        .is_some_and(|own| stems.iter().any(|stem| own.eq_ignore_ascii_case(stem)))
}

pub(super) fn list(dir: &Path, follow_links: bool) -> Result<Vec<PathBuf>, BuildError> {
    let mut paths = Vec::new();
    let links = if follow_links {
        files::Links::Follow
    } else {
        files::Links::DoNotFollow
    };
    for entry in files::walk(dir, links) {
        let entry = entry.map_err(|why| SourceRefusal::Unlistable(why.to_string()))?;
        let generated = entry
            .relative_path()
            .iter()
            .any(|part| GENERATED.iter().any(|name| part == *name));
        if entry.file_type().is_file() && !generated {
            paths.push(entry.into_path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn language_of(
    source: &Source,
    listed: &[PathBuf],
    languages: &Languages,
) -> Result<Arc<Language>, BuildError> {
    let has_scripts = source.may_use_scripts
        && ["build", "run"]
            .iter()
            .any(|script| source.path.join(script).is_file());
    if let Some(name) = if has_scripts {
        Some(SCRIPTS)
    } else {
        source.language.as_deref()
    } {
        let unknown = || {
            BuildError::from(Unbuildable::UnknownLanguage(UnknownLanguage::Named(
                name.into(),
            )))
        };
        return languages.named(name).cloned().ok_or_else(unknown);
    }
    let mut found: Vec<_> = languages
        .iter()
        .filter(|language| {
            listed.iter().any(|path| {
                languages
                    .of_file(path)
                    .is_some_and(|own| own.name == language.name)
            })
        })
        .collect();
    if found.len() > 1 {
        found.retain(|language| !language.auxiliary);
    }
    match found[..] {
        [language] => Ok(language.clone()),
        [] if listed.is_empty() => Err(BuildError::from(SourceRefusal::NoFiles {
            source: source.name.clone(),
        })),
        [] => Err(BuildError::from(Unbuildable::UnknownLanguage(
            UnknownLanguage::Extension {
                known: languages.known_extensions(),
            },
        ))),
        _ => {
            let names: Vec<_> = found.iter().map(|language| language.name.clone()).collect();
            Err(BuildError::from(SourceRefusal::MixedLanguages {
                source: source.name.clone(),
                languages: names,
            }))
        }
    }
}
