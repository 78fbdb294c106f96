//! What accepted attributes mean. The refusals are the compile-fail cases in the root package's `tests/ui`.

use quote::ToTokens;
use shader_interface::{Stage, Target};
use shader_ir::spirv::{Capability, ExecutionMode};
use syn::parse::Parser;

use super::{Capabilities, Direction, EntryAttributes, FunctionAttributes, ParameterAttributes};

fn attributes(text: &str) -> Vec<syn::Attribute> {
    syn::Attribute::parse_outer.parse_str(text).unwrap()
}

fn entry(text: &str) -> EntryAttributes {
    match FunctionAttributes::parse(&attributes(text)).unwrap() {
        FunctionAttributes::Entry(entry) => *entry,
        FunctionAttributes::Helper(_) => panic!("{text} names no stage"),
    }
}

#[test]
fn numbers_stay_expressions() {
    let threads =
        entry("#[shader(compute(threads(TILE * 2, f::<1, 2>())))]").modes.threads.unwrap();
    let texts: Vec<_> = threads.iter().map(|number| number.to_token_stream().to_string()).collect();
    assert_eq!(texts, ["TILE * 2", "f :: < 1 , 2 > ()"]);
}

#[test]
fn several_attributes_add_up() {
    let entry = entry(
        r#"#[shader(capabilities(Int64))] #[inline]
        #[shader::shader(fragment(depth_less, entry_point_name = "main"), capabilities(Int8), target = "vulkan1.3")]"#,
    );
    assert_eq!((*entry.stage, *entry.modes.flags[0]), (Stage::Fragment, ExecutionMode::DepthLess));
    assert_eq!(
        (entry.target, entry.entry_point_name.as_deref()),
        (Target::Vulkan1_3, Some("main"))
    );
    let Capabilities::Declared(declared) = entry.capabilities else {
        panic!("nothing said `auto`")
    };
    assert_eq!([*declared[0], *declared[1]], [Capability::Int64, Capability::Int8]);
}

#[test]
fn a_helper_states_needs_in_both_forms() {
    let parsed = FunctionAttributes::parse(&attributes(
        r#"#[shader(needs_capability = "Int8", needs_capability(Int16))]"#,
    ));
    let Ok(FunctionAttributes::Helper(helper)) = parsed else { panic!("there is no stage") };
    assert_eq!([*helper.needs[0], *helper.needs[1]], [Capability::Int8, Capability::Int16]);
}

#[test]
fn a_field_adapts_to_each_use() {
    let field = |text, stage, direction| {
        ParameterAttributes::parse(&attributes(text))
            .unwrap()
            .for_field(stage, direction)
            .unwrap()
            .unwrap()
    };
    let position = field("#[spirv(position, invariant)]", Stage::Fragment, Direction::Input);
    assert_eq!(
        (position.builtin().unwrap().name, position.invariant.is_some()),
        ("frag_coord", false)
    );
    assert!(field("#[shader(flat)]", Stage::Vertex, Direction::Output).interpolation.is_some());
    assert!(field("#[shader(flat)]", Stage::Vertex, Direction::Input).interpolation.is_none());
}
