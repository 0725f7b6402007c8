//! A package's generators, checker, interactor and validators.
//!
//! *Resources* are files such as `testlib.h`. They lie beside the programs, which import them.

use super::xml::Element;
use crate::files;
use crate::load::errors::Unsupported;
use crate::model::{Deciders, LoadNote, Protocol, Source, Validation, Validator};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

pub struct Programs<'a> {
    root: Element<'a>,
    pub resources: Vec<PathBuf>,
}

impl<'a> Programs<'a> {
    pub fn read(root: Element<'a>) -> Result<Self> {
        let mut resources = Vec::new();
        for file in root.below(&["files", "resources", "file"]) {
            let name = file.required_attribute("path")?;
            let users = file.below(&["assets", "asset"]);
            if users
                .iter()
                .any(|user| user.attribute("name") == Some("solution"))
            {
                bail!(Unsupported(format!(
                    "a resource for solutions, such as {name}"
                )));
            }
            resources.push(file.path_of(name)?);
        }
        Ok(Self { root, resources })
    }

    pub fn deciders(&self, judging: Element<'_>) -> Result<Deciders> {
        let checker = self
            .root
            .required_child("assets")?
            .required_child("checker")?;
        if let Some(kind) = checker.attribute("type").filter(|kind| *kind != "testlib") {
            bail!(Unsupported(format!("a checker of the type {kind}")));
        }
        let interactor = self.root.below(&["assets", "interactor"]).pop();
        let is_percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
        Ok(Deciders {
            protocol: match is_percent {
                true => Protocol::TestlibWithPercent,
                false => Protocol::TestlibWithPoints,
            },
            checkers: vec![self.needed_helper(checker)?],
            interactor: interactor.map(|one| self.needed_helper(one)).transpose()?,
            max_passes: None,
        })
    }

    pub fn validation(&self, notes: &mut Vec<LoadNote>) -> Result<Validation> {
        let mut elements = self.root.below(&["assets", "validators", "validator"]);
        // Older packages have only one.
        elements.extend(self.root.below(&["assets", "validator"]));
        let mut validation = Validation::default();
        for element in elements {
            let source = source_of(element)?;
            if self.may_need_jar(&source) {
                let (part, why) = (source.name, "it may need a jar");
                notes.push(LoadNote::PartNotUsed { part, why });
                continue;
            }
            validation.validators.push(Validator {
                source,
                valid_exit_codes: &[0],
            });
        }
        Ok(validation)
    }

    /// The executable that a test's command starts with.
    pub fn generator(&self, name: &str, test: Element<'_>) -> Result<Source> {
        let name = name.strip_suffix(".exe").unwrap_or(name);
        for executable in self.root.below(&["files", "executables", "executable"]) {
            if source_of(executable)?.stem() == name {
                return self.needed_helper(executable);
            }
        }
        Err(test.error(&format!("runs {name}, which is not among the executables")))
    }

    fn needed_helper(&self, element: Element<'_>) -> Result<Source> {
        let source = source_of(element)?;
        if self.may_need_jar(&source) {
            bail!(Unsupported(format!(
                "a jar as a resource, which {} may need",
                source.name
            )));
        }
        Ok(source)
    }

    fn may_need_jar(&self, source: &Source) -> bool {
        let has_extension = |path: &Path, wanted: &str| path.extension() == Some(wanted.as_ref());
        (has_extension(&source.path, "java") || has_extension(&source.path, "kt"))
            && self.resources.iter().any(|path| has_extension(path, "jar"))
    }
}

/// The program that the `<source>` in `element` names. It may import what lies beside it.
pub fn source_of(element: Element<'_>) -> Result<Source> {
    let source = element.required_child("source")?;
    let path = source.path_of(source.required_attribute("path")?)?;
    // Its extension tells any other language.
    let is_python_2 = matches!(source.attribute("type"), Some("python.2" | "python.pypy2"));
    Ok(Source {
        name: files::name_within(element.package_dir, &path),
        language: is_python_2.then(|| "python2".into()),
        import_root: path.parent().map(Path::to_owned),
        path,
        ..Source::default()
    })
}
