//! The ways to declare capabilities and to state needs.

use shader::interface::{Entry, Extension, Feature};
use shader::prelude::*;

use crate::support::{disassemble, validate};

#[track_caller]
fn check(entry: &Entry, expected: &[&str]) {
    validate(entry);
    if let Some(text) = disassemble(entry.spirv) {
        assert_eq!(text.capabilities(), expected);
    }
}

fn high_word(a: u32, b: u32) -> u32 {
    ((a as u64 * b as u64 + 1) >> 32) as u32
}

fn mix(word: u32) -> u32 {
    high_word(word, 0x9e37_79b9) ^ word
}

#[test]
fn auto_takes_what_the_callees_need() {
    #[shader(compute(threads(1)), capabilities(auto))]
    fn hash(#[shader(storage_buffer)] word: &mut u32) {
        *word = mix(*word);
    }
    check(&hash::ENTRY, &["Int64", "Shader"]);
}

#[test]
fn a_second_attribute_declares_too() {
    #[shader(compute(threads(1)), capabilities(Float64))]
    #[shader(capabilities(Int64))]
    fn hash(#[shader(storage_buffer)] word: &mut u32) {
        *word = (mix(*word) as f64).sqrt() as u32;
    }
    check(&hash::ENTRY, &["Float64", "Int64", "Shader"]);
}

#[test]
fn a_declaration_goes_away_under_cfg() {
    #[shader(compute(threads(1)))]
    #[cfg_attr(not(test), shader(capabilities(Int64)))]
    fn hash(#[shader(storage_buffer)] word: &mut u32) {
        *word = if cfg!(test) { !*word } else { mix(*word) };
    }
    check(&hash::ENTRY, &["Shader"]);
}

#[test]
fn an_allowed_unneeded_capability_is_carried_and_required() {
    #[shader(compute(threads(1)), capabilities(Int64Atomics), allow(unused_capabilities))]
    fn hash(#[shader(storage_buffer)] word: &mut u32) {
        *word = mix(*word);
    }
    check(&hash::ENTRY, &["Int64", "Int64Atomics", "Shader"]);
    let features: Vec<_> = hash::ENTRY.requirements.features().collect();
    assert_eq!(features, [Feature::ShaderInt64, Feature::ShaderBufferInt64Atomics]);
}

#[shader(needs_capability = "DerivativeControl")]
fn stated(x: f32) -> f32 {
    x * 2.0
}

#[test]
fn a_stated_need_counts_only_where_the_helper_is_reached() {
    #[shader(fragment, capabilities(DerivativeControl))]
    fn reaches(x: f32) -> f32 {
        stated(x)
    }
    #[shader(fragment)]
    fn does_not(x: f32) -> f32 {
        const IS_FINE: bool = false;
        if IS_FINE { stated(x) } else { x }
    }
    check(&reaches::ENTRY, &["DerivativeControl", "Shader"]);
    check(&does_not::ENTRY, &["Shader"]);
}

#[test]
fn an_execution_mode_needs_its_capability() {
    #[shader(
        fragment(early_fragment_tests, post_depth_coverage),
        capabilities(SampleMaskPostDepthCoverage)
    )]
    fn covered(#[shader(sample_mask)] mask: [u32; 1]) -> u32 {
        mask[0]
    }
    check(&covered::ENTRY, &["SampleMaskPostDepthCoverage", "Shader"]);
    assert!(covered::ENTRY.requirements.extensions().eq([Extension::ExtPostDepthCoverage]));
}

#[test]
fn a_barrier_that_seems_to_diverge_can_be_allowed() {
    #[shader(compute(threads(64)), allow(divergent_barriers))]
    fn whole_groups(
        #[shader(global_invocation_id)] id: UVec3,
        #[shader(storage_buffer)] data: &mut [u32],
    ) {
        if id.x >= 64 {
            return;
        }
        let opposite = data[63 - id.x as usize];
        all_memory_barrier_with_group_sync();
        data[id.x as usize] = opposite;
    }
    let gpu = gpu!(whole_groups);
    let mut data = gpu.buffer_from_iter(0..64u32).unwrap();
    let pipeline = gpu.compute_pipeline(whole_groups::Shader).unwrap();
    pipeline.dispatch([2, 1, 1], whole_groups::Bindings { data: &mut data }).unwrap();
    assert!(data.read().unwrap().into_iter().eq((0..64).rev()));
}

#[test]
fn an_axis_along_which_the_workgroup_is_flat_does_not_diverge() {
    #[shader(compute(threads(4)))]
    fn row_sums(
        #[shader(global_invocation_id)] id: UVec3,
        #[shader(workgroup)] total: &AtomicU32,
        #[shader(storage_buffer)] rows: &mut [[u32; 4]],
    ) {
        let Some(row) = rows.get_mut(id.y as usize) else { return };
        total.store(0, Ordering::Relaxed);
        workgroup_memory_barrier_with_group_sync();
        total.fetch_add(row[id.x as usize], Ordering::Relaxed);
        workgroup_memory_barrier_with_group_sync();
        if total.load(Ordering::Relaxed) > 0 {
            workgroup_memory_barrier_with_group_sync();
            row[id.x as usize] = total.load(Ordering::Relaxed);
        }
    }
    let gpu = gpu!(row_sums);
    let mut rows = gpu.buffer(&[[1, 2, 3, 4], [0; 4]]).unwrap();
    let pipeline = gpu.compute_pipeline(row_sums::Shader).unwrap();
    pipeline.dispatch([1, 3, 1], row_sums::Bindings { rows: &mut rows }).unwrap();
    assert_eq!(rows.read().unwrap(), [[10; 4], [0; 4]]);
}
