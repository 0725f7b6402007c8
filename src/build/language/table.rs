//! The table of all languages: the entries in `languages.toml`, changed key by key by the
//! workspace's settings.

use super::definition::Language;
use super::settings::LanguageSettings;
use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

#[derive(Debug)]
pub struct Languages {
    /// If two languages have the same extension, a file belongs to the earlier one.
    all: Vec<Arc<Language>>,
    pub location_queries: Vec<LocationQuery>,
}

/// How to ask a compiler or an interpreter where it is installed.
#[derive(Debug, Deserialize)]
pub struct LocationQuery {
    /// The programs that can be asked in this way. `python` also covers `python3.12`.
    pub programs: Vec<String>,
    /// Another program, in the same folder, that is asked in their place.
    pub ask: Option<String>,
    pub args: Vec<String>,
    /// The text that comes before a path on a line of the answer.
    #[serde(default)]
    pub label: String,
    /// True if a folder in the answer holds only this toolchain, so that all of it may be read.
    #[serde(default)]
    pub whole_folder: bool,
}

/// The content of `languages.toml`.
#[derive(Deserialize)]
struct BuiltIn {
    languages: BTreeMap<String, LanguageSettings>,
    location_queries: Vec<LocationQuery>,
}

impl Languages {
    pub fn new(workspace_settings: BTreeMap<String, LanguageSettings>) -> Result<Self> {
        let built_in: BuiltIn = toml::from_str(include_str!("../languages.toml"))?;
        let mut by_name = BTreeMap::<String, Language>::new();
        apply(built_in.languages, &mut by_name)?;
        // An extension that the workspace gives to a language is taken from any built-in one.
        let mut preferred = Vec::new();
        let mut with_own_commands = Vec::new();
        for (name, settings) in &workspace_settings {
            if settings.sets_extensions() {
                preferred.push(name.clone());
            }
            if settings.sets_commands() {
                with_own_commands.push(name.clone());
            }
        }
        apply(workspace_settings, &mut by_name)?;

        let mut all = Vec::new();
        let mut others = Vec::new();
        for (name, language) in by_name {
            let has_own_commands = with_own_commands.contains(&name);
            let language = Arc::new(checked(Language {
                name,
                has_own_commands,
                ..language
            })?);
            if preferred.contains(&language.name) {
                all.push(language);
            } else {
                others.push(language);
            }
        }
        others.sort_by_key(|language| language.variant_of.is_some());
        all.append(&mut others);
        Ok(Self {
            all,
            location_queries: built_in.location_queries,
        })
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Language>> {
        self.all.iter().find(|language| language.name == name)
    }

    pub fn of_file(&self, path: &Path) -> Option<&Arc<Language>> {
        let extension = path.extension()?;
        let mut languages = self.all.iter();
        languages.find(|language| {
            language
                .extensions
                .iter()
                .any(|known| extension.eq_ignore_ascii_case(known))
        })
    }

    /// False for a variant, or for a language whose extensions have all been given to others.
    pub fn has_own_files(&self, language: &Language) -> bool {
        language.extensions.iter().any(|extension| {
            let owner = self.of_file(&Path::new("file").with_extension(extension));
            owner.is_some_and(|owner| owner.name == language.name)
        })
    }

    /// The real languages, without the entries that only stand in for one.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.all.iter().filter(|language| language.is_real())
    }

    /// The first extension of each language, for messages: `.c .cpp .go`.
    pub fn known_extensions(&self) -> String {
        let mut extensions = Vec::new();
        for language in self.iter().filter(|language| language.variant_of.is_none()) {
            extensions.push(format!(".{}", language.extensions[0]));
        }
        extensions.join(" ")
    }
}

fn apply(
    tables: BTreeMap<String, LanguageSettings>,
    languages: &mut BTreeMap<String, Language>,
) -> Result<()> {
    // A variant starts as a copy of its language, so that language comes first.
    let mut tables: Vec<_> = tables.into_iter().collect();
    tables.sort_by_key(|(_, settings)| settings.variant_of.is_some());
    for (name, settings) in tables {
        if let Some(original) = &settings.variant_of {
            let Some(copy) = languages.get(original).cloned() else {
                bail!("[languages.{name}] is a variant of {original}, which is not a language");
            };
            languages.entry(name.clone()).or_insert(copy);
        }
        settings.apply_to(languages.entry(name).or_default());
    }
    Ok(())
}

/// Checks that a language has the keys that it needs, gives it a run command if it has none, and
/// puts its extensions in lower case without a dot.
fn checked(mut language: Language) -> Result<Language> {
    let name = &language.name;
    ensure!(
        !language.is_real() || !language.extensions.is_empty(),
        "[languages.{name}] is not a built-in language, so it needs `extensions`"
    );
    if language.run.words.is_empty() {
        ensure!(
            !language.compile.words.is_empty(),
            "[languages.{name}] needs `compile`, `run` or both"
        );
        language.run.words.push("{exe}".into());
    }
    for extension in language.extensions.iter_mut().chain(&mut language.headers) {
        *extension = extension.trim_start_matches('.').to_lowercase();
    }
    Ok(language)
}
