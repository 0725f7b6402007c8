//! Assembles a Python program.
//!
//! Python looks for modules only beside the file that it runs. So a module that the student's IDE
//! or command line would have found elsewhere gets a copy there.

use super::{Assembly, AssemblyInput};
use crate::build::{Grammar, SOLUTION_STEM};
use crate::class::programs::code::CodeFile;
use crate::class::programs::outline::can_parse;
use crate::class::programs::outline::python_run::removing_own_run;
use crate::class::programs::outline::tree::edited;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// These run a file that is part of a package, as `python -m` does.
const LAUNCHER: &str = "start_package.py";
const PACKAGE: &str = "own_package";

/// A file or a folder, and its name beside the start.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Module {
    path: PathBuf,
    name: PathBuf,
}

pub fn assemble(input: AssemblyInput<'_>) -> Assembly {
    let mut assembly = Assembly::default();
    let mut modules = imported_from_elsewhere(input.start, input);
    if let Some(package) = own_package(input) {
        let launcher = launcher_text(input.start, &package);
        assembly.add_new(input.base().join(LAUNCHER), launcher, true);
        modules.push(package);
    } else {
        let text = text_for_driver(input);
        assembly.is_adapted = text.is_some();
        assembly.add(input.start, true).text = text;
    }

    let mut copied = HashSet::new();
    while let Some(module) = modules.pop() {
        if !copied.insert(module.name.clone()) {
            continue;
        }
        for file in input.files {
            if let Ok(inner) = file.path.strip_prefix(&module.path) {
                let name = module.name.iter().chain(inner);
                assembly.add(file, false).place = input.base().iter().chain(name).collect();
                modules.extend(imported_from_elsewhere(file, input));
            }
        }
    }
    assembly
}

/// The start without its own run, if it has one and the driver takes names from it.
fn text_for_driver(input: AssemblyInput<'_>) -> Option<Vec<u8>> {
    let mut outlines = input.included.files.iter().map(CodeFile::outline);
    let defined = &input.start.outline().defined;
    let is_library = outlines
        .any(|driver| driver.used.contains(SOLUTION_STEM) || !driver.wanted.is_disjoint(defined));
    if !input.included.is_driver || !is_library {
        return None;
    }
    let text = Some(input.start.read_text()).filter(|text| can_parse(text))?;
    let tree = Grammar::Python.parse(&text);
    let edits = removing_own_run(tree.root_node(), &text);
    (!edits.is_empty()).then(|| edited(&text, edits))
}

/// The package that the start's relative imports, such as `from . import util`, lead to.
fn own_package(input: AssemblyInput<'_>) -> Option<Module> {
    let start = input.start;
    let count_dots = |name: &str| name.len() - name.trim_start_matches('.').len();
    let imports = start.outline().imports.iter();
    // `from . import util` is listed as `.` and then `..util`, so the first name of each counts.
    let mut statements = HashSet::new();
    let modules = imports.filter(|import| statements.insert(import.statement.start));
    let steps_up = modules.map(|import| count_dots(&import.name)).max()?;
    let is_within_work = (1..=start.name.iter().count()).contains(&steps_up);
    let path = start.path.ancestors().nth(steps_up)?;
    (is_within_work && !input.included.is_driver).then(|| Module {
        path: path.to_owned(),
        name: PACKAGE.into(),
    })
}

fn launcher_text(start: &CodeFile, package: &Module) -> String {
    let path = start.path.with_extension("");
    let inner = path.iter().skip(package.path.iter().count());
    let parts: Vec<_> = inner.map(OsStr::to_string_lossy).collect();
    // A string in JSON is one in Python too.
    let module = serde_json::json!(format!("{PACKAGE}.{}", parts.join(".")));
    format!("import runpy\nrunpy.run_module({module}, run_name='__main__', alter_sys=True)\n")
}

fn imported_from_elsewhere(importer: &CodeFile, input: AssemblyInput<'_>) -> Vec<Module> {
    let imports = importer.outline().imports.iter();
    let modules = imports.filter_map(|import| find_module(&import.name, input));
    modules.collect()
}

/// An IDE lets `src/main.py` import `src.util` from the folder above. A plain name is looked for
/// only if the start changes `sys.path`, since an exercise `math.py` is not the module `math`.
fn find_module(dotted_name: &str, input: AssemblyInput<'_>) -> Option<Module> {
    let names = &input.start.outline().wanted;
    let changes_path = names.contains("sys") && names.contains("path");
    let is_in_package = dotted_name.contains('.');
    if dotted_name.starts_with('.') || !(is_in_package || changes_path) {
        return None;
    }
    let relative = PathBuf::from(dotted_name.replace('.', "/") + ".py");
    let with_name = input.files.iter().filter(|f| f.name.ends_with(&relative));
    let depth = relative.iter().count();
    let folders = with_name.filter_map(|file| file.path.ancestors().nth(depth));
    let searched = folders.filter(|folder| changes_path || input.base().starts_with(folder));
    let distance = |folder: &&Path| input.start.distance_from(folder);
    let folder = searched.min_by_key(distance)?;
    let name = PathBuf::from(relative.iter().next()?);
    (folder != input.base()).then(|| Module {
        path: folder.join(&name),
        name,
    })
}
