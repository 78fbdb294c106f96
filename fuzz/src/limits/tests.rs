//! Large programs compile to valid modules, and those past a limit are refused for the right reason.

use shader_frontend::api::Compiled;

use super::{ENTRY, EXCESSES, Family, GROWTHS};
use crate::compile::{NoModule, compile_alone, validate};

fn compile_family(family: Family, size: usize) -> Result<Compiled, NoModule> {
    compile_alone(&family.source(size), ENTRY).unwrap()
}

#[test]
fn large_programs_compile() {
    for growth in GROWTHS {
        let name = growth.family.name;
        // Doubling shows only at the full depth, where it costs little.
        let size = growth.sizes[usize::from(name.starts_with("doubling"))];
        let module =
            compile_family(growth.family, size).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(validate(&module.words, &module.requirements), Ok(()), "{name}");
    }
}

#[test]
fn programs_past_a_limit_are_refused() {
    for excess in EXCESSES {
        let name = excess.family.name;
        let Err(NoModule::Refused(errors)) = compile_family(excess.family, excess.size) else {
            panic!("{name} is not refused");
        };
        let message = &errors[0].message;
        assert!(
            message.contains(excess.refusal) && message.contains("help: "),
            "{name}: {message}"
        );
    }
}
