//! A quick batch of mutants, and those that once showed a fault.

use std::time::Duration;

use crate::compile::{NoModule, compile_alone};

#[test]
fn mutants_are_refused_or_valid() {
    let tally = super::run(0..250, Duration::MAX).unwrap();
    assert!(tally.faults.is_empty(), "{tally}");
    assert!(tally.compiled > 10 && tally.refused > 10, "the mutants are too alike: {tally}");
}

/// Checks that a fragment shader with this body is refused, for a reason that holds `cause`.
#[track_caller]
fn check_refused(items: &str, body: &str, cause: &str) {
    let entry = format!(
        "#[shader(fragment)] fn entry(image: &SampledImage<Image2d>, at: Vec2) -> Vec4 {{ {body} }}"
    );
    match compile_alone(&format!("use shader::prelude::*; {items}"), &entry).unwrap() {
        Err(NoModule::Refused(errors)) => assert!(errors[0].message.contains(cause), "{errors:?}"),
        other => panic!("{body} is not refused: {:?}", other.err()),
    }
}

#[test]
fn a_macro_may_be_named_like_a_crate() {
    check_refused("::first!();", "::second!()", "second");
}

#[test]
fn image_operands_of_the_wrong_type_are_refused() {
    for body in ["image.sample(at.x)", "image.sample(at.as_ivec2())", "image.sample(at.as_dvec2())"]
    {
        check_refused("", body, "does not suit the image");
    }
}

#[test]
fn a_method_that_differs_from_its_trait_is_refused() {
    let items = "trait Lane { fn get(&self) -> f32; }
        impl Lane for f32 { fn get(this: &Vec2) -> f32 { this.y } }";
    check_refused(items, "let mut x = at.x; Vec4::splat(x.get())", "invalid code");
    check_refused(items, "Vec4::splat(at.x.get())", "invalid code");
}

#[test]
fn a_slice_before_the_end_of_a_buffer_is_refused() {
    let items = "#[repr(C)] struct Early { numbers: [u32], last: u32 }";
    for ty in ["[[u32]]", "[[u32]; 2]", "Early"] {
        let entry =
            format!("#[shader(fragment)] fn entry(#[shader(storage_buffer)] _data: &{ty}) {{}}");
        let refusal = compile_alone(items, &entry).unwrap().err().map(|reason| reason.to_string());
        assert!(refusal.is_some_and(|text| text.contains("the last part")), "{ty}");
    }
}
