//! Assembles a Go program: the rest of its package, and the other packages of its module.

use super::linking::{Symbols, others_by_preference};
use super::{Assembly, AssemblyInput};
use crate::class::programs::code::CodeFile;

pub fn assemble(input: AssemblyInput<'_>) -> Assembly {
    let mut assembly = Assembly::default();
    let mut symbols = Symbols::of_included(input);
    symbols.add(input.start);
    assembly.add_linked(input.start, input.renaming_unused_main(input.start), input);

    let mut others = others_by_preference(input);
    others.retain(|file| !file.name.to_string_lossy().ends_with("_test.go"));
    let is_module_of_start = |file: &&&CodeFile| {
        file.name.ends_with("go.mod") && input.base().starts_with(file.folder())
    };
    let module = others.iter().find(is_module_of_start).copied();
    for file in others {
        let outline = file.outline();
        if file.folder() == input.base() && input.language.is_source(&file.name) {
            if !outline.is_entry_point && !symbols.clashes_with(file) {
                symbols.add(file);
                assembly.add_linked(file, Vec::new(), input);
            }
        } else if module.is_some_and(|module| file.path.starts_with(module.folder()))
            && outline.package_name() != "main"
        {
            // Go compiles a package only if the program imports it.
            assembly.add(file, false);
        }
    }
    assembly
}
