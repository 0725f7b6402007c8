//! Assembles a Java program from the classes that it uses, in whichever folders they lie.

use super::linking::{MAX_LINKED_FILES, Symbols, others_by_preference};
use super::{Assembly, AssemblyInput};
use crate::class::programs::code::CodeFile;
use crate::class::programs::outline::tree::Edit;

pub fn assemble(input: AssemblyInput<'_>) -> Assembly {
    let files = needed_files(input);
    let new_package = package_for_driver(input);
    let is_defined = |class: &&String| files.iter().any(|f| f.outline().defined.contains(*class));
    let clashing_classes: Vec<_> = drivers_main_classes(input).filter(is_defined).collect();
    let mut assembly = Assembly {
        is_adapted: new_package.is_some(),
        ..Assembly::default()
    };
    for file in &files {
        let mut edits = Vec::new();
        if let Some(package) = &new_package {
            edits.extend(moving_to_package(file, package, &files));
        }
        for class in &clashing_classes {
            edits.extend(input.renaming_to_own(file, class));
        }
        assembly.add_linked(file, edits, input);
    }
    assembly
}

fn needed_files(input: AssemblyInput<'_>) -> Vec<&CodeFile> {
    let mut symbols = Symbols::of_included(input);
    symbols.add(input.start);
    let mut files = vec![input.start];
    let mut unused = others_by_preference(input);
    while files.len() < MAX_LINKED_FILES {
        let is_needed =
            |file: &&CodeFile| symbols.needs(file) && is_visible(file, &files, &symbols);
        let Some(position) = unused.iter().position(is_needed) else {
            break;
        };
        let file = unused.remove(position);
        symbols.add(file);
        files.push(file);
    }
    files
}

/// Whether a name in one of `users` can mean a class of `file`. The `Stack` in the folder of
/// another exercise must not take the place of `java.util.Stack`.
fn is_visible(file: &CodeFile, users: &[&CodeFile], symbols: &Symbols<'_>) -> bool {
    let package = file.outline().package_name();
    let is_beside_or_below = |user: &&CodeFile| {
        user.outline().package_name() == package && file.path.starts_with(user.folder())
    };
    let is_named = |part: &str| symbols.mentions(&part.to_owned());
    let is_package_of_user = |user: &&CodeFile| user.outline().package_name() == package;
    users.iter().any(is_beside_or_below)
        || (!users.iter().any(is_package_of_user) && package.split('.').all(is_named))
}

fn drivers_main_classes(input: AssemblyInput<'_>) -> impl Iterator<Item = &String> {
    let included = input.included.files.iter();
    included.flat_map(|file| &file.outline().main_classes)
}

/// The package in which the driver looks for the student's classes, if they are in another.
fn package_for_driver(input: AssemblyInput<'_>) -> Option<String> {
    let mut included = input.included.files.iter().map(CodeFile::outline);
    let driver = included.find(|outline| outline.is_entry_point)?;
    let start = input.start.outline();
    let mut expected = driver.package_name();
    for import in &driver.imports {
        if package_of_import(&import.name, &[input.start]).is_some() {
            return None;
        }
        if let Some((package, class)) = import.name.rsplit_once('.')
            && start.defined.contains(class)
            && !package.starts_with("java")
        {
            expected = package;
        }
    }
    (expected != start.package_name()).then(|| expected.into())
}

/// The package of one of `files` from which this import takes something.
fn package_of_import<'a>(import: &str, files: &[&'a CodeFile]) -> Option<&'a str> {
    files.iter().find_map(|file| {
        let outline = file.outline();
        let package = outline.package_name();
        let rest = import.strip_prefix(package)?.strip_prefix('.')?;
        let class = rest.split('.').next()?;
        (class == "*" || outline.defined.contains(class)).then_some(package)
    })
}

/// All of the student's files go into the one package, so they no longer import each other.
fn moving_to_package(file: &CodeFile, package: &str, files: &[&CodeFile]) -> Vec<Edit> {
    let outline = file.outline();
    let declared = outline.package.as_ref();
    let mut edits = vec![Edit {
        range: declared.map_or(0..0, |declared| declared.statement.clone()),
        text: match package {
            "" => String::new(),
            _ => format!("package {package};"),
        },
    }];
    for import in &outline.imports {
        if package_of_import(&import.name, files).is_some() {
            edits.push(Edit {
                range: import.statement.clone(),
                text: String::new(),
            });
        }
    }
    edits
}
