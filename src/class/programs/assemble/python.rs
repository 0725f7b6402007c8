//! Assembles a Python program.

use super::{Assembly, Parts};
use crate::build::Grammar;
use crate::class::programs::code::CodeFile;
use crate::class::programs::outline::tree::edited;
use crate::class::programs::outline::{can_parse, python};
use std::path::{Path, PathBuf};

pub fn assemble(parts: Parts<'_>) -> Vec<Assembly> {
    let mut assemblies = vec![with_packages_above(parts)];
    let start = parts.start;
    let defines_something = !start.outline().defined.is_empty();
    if parts.included.is_driver && defines_something && can_parse(start.text()) {
        let tree = Grammar::Python.parse(start.text());
        let edits = python::removing_own_run(tree.root_node(), start.text());
        // The functions may need what that code does, so the file is tried as it is too.
        if !edits.is_empty() {
            let mut assembly = with_packages_above(parts);
            assembly.chosen[0].text = Some(edited(start.text(), edits));
            assembly.lacks_own_run = true;
            assemblies.push(assembly);
        }
    }
    assemblies
}

/// An IDE lets `src/main.py` say `import src.util`, but Python alone looks only beside `main.py`.
/// So such a package gets a copy there.
fn with_packages_above(parts: Parts<'_>) -> Assembly {
    let mut assembly = Assembly::of_start(parts);
    let mut pending = vec![parts.start];
    while let Some(importer) = pending.pop() {
        for import in &importer.outline().imports {
            let Some(package) = package_above(&import.name, parts) else {
                continue;
            };
            for file in parts.files {
                let Some(place) = place_of_copy(file, &package, parts.base()) else {
                    continue;
                };
                if assembly.chosen.iter().all(|chosen| chosen.place != place) {
                    let copy = assembly.add(file, false);
                    copy.place = place;
                    copy.text = Some(file.text().to_vec());
                    pending.push(file);
                }
            }
        }
    }
    assembly
}

/// The folder `a` for the module `a.b`, if `a/b.py` lies in a folder above the start's.
fn package_above(module: &str, parts: Parts<'_>) -> Option<PathBuf> {
    let (package, _) = module.split_once('.').filter(|(top, _)| !top.is_empty())?;
    let module_file = format!("{}.py", module.replace('.', "/"));
    let has_module = |folder: &&Path| {
        let path = folder.join(&module_file);
        parts.files.iter().any(|file| file.path == path)
    };
    let folder = parts.base().ancestors().find(has_module)?;
    (folder != parts.base()).then(|| folder.join(package))
}

fn place_of_copy(file: &CodeFile, package: &Path, base: &Path) -> Option<PathBuf> {
    match file.path.strip_prefix(package) {
        Ok(name) => Some(base.join(package.file_name()?).join(name)),
        Err(_outside_package) => None,
    }
}
