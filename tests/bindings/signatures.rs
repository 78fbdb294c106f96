//! `Bindings` exists however a signature spells its types.

#![forbid(unsafe_code)]

use shader::prelude::*;

mod library {
    use shader::prelude::*;

    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Hidden {
        value: u32,
    }

    pub fn run(device: &shader::runtime::Device) -> Vec<u32> {
        let mut out = device.zeroed_buffer::<u32>(1).unwrap();
        let bindings = public::Bindings { hidden: Hidden { value: 41 }, out: &mut out };
        device.compute_pipeline(public::Shader).unwrap().dispatch([1; 3], bindings).unwrap();
        out.read().unwrap()
    }

    #[expect(private_interfaces, reason = "this is what is tested")]
    #[shader(compute(threads(1)))]
    pub fn public(
        #[shader(push_constant)] hidden: &Hidden,
        #[shader(storage_buffer)] out: &mut u32,
    ) {
        *out = hidden.value + 1;
    }
}

#[test]
fn a_public_entry_takes_a_private_type() {
    let gpu = gpu!(library::public);
    assert_eq!(library::run(&gpu), [42]);
}

#[test]
fn types_may_be_local_to_a_function() {
    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Local {
        pair: UVec2,
    }
    type Factor = u32;

    #[shader(compute(threads(1)))]
    fn local(
        #[shader(uniform)] input: &Local,
        #[shader(spec_constant(id = 0, default = 3))] factor: Factor,
        #[shader(storage_buffer)] out: &mut u32,
    ) {
        *out = (input.pair.x + input.pair.y) * factor;
    }

    let gpu = gpu!(local);
    let (input, mut out) =
        (gpu.buffer(&[Local { pair: uvec2(4, 5) }]).unwrap(), gpu.buffer(&[0]).unwrap());
    let pipeline = gpu.compute_pipeline(local::Specialization { factor: 7 }).unwrap();
    pipeline.dispatch([1; 3], local::Bindings { input: &input, out: &mut out }).unwrap();
    assert_eq!(out.read().unwrap(), [63]);
}

type Results<'a> = &'a mut [u32];

#[shader(compute(threads(1)), module = spelled)]
fn spellings<'a>(
    #[shader(storage_buffer)] r#in: &'a TypedBuffer<[u32]>,
    #[shader(storage_buffer)] _: &'a [f32],
    #[shader(push_constant)] &extra: &u32,
    #[shader(storage_buffer)] results: Results,
) {
    results[0] = r#in[1] + extra;
}

#[test]
fn aliases_lifetimes_patterns_and_raw_names() {
    let gpu = gpu!(spelled);
    let (input, unused) = (gpu.buffer(&[1, 20]).unwrap(), gpu.buffer(&[0.0]).unwrap());
    let mut results = gpu.buffer(&[0]).unwrap();
    let bindings = spelled::Bindings {
        r#in: &input,
        parameter_1: &unused,
        parameter_2: &3,
        results: &mut results,
    };
    gpu.compute_pipeline(spelled::Shader).unwrap().dispatch([1; 3], bindings).unwrap();
    assert_eq!(results.read().unwrap(), [23]);
}

#[shader(compute(threads(1)))]
fn constants(
    #[shader(spec_constant(id = 7, default = 5))] count: u32,
    #[shader(spec_constant(id = 2, default = -6))] shift: i32,
    #[shader(storage_buffer)] out: &mut Vec4,
    #[shader(spec_constant(id = 3, default = 0.25))] scale: f32,
    #[shader(spec_constant(id = 0, default = true))] lit: bool,
) {
    *out = vec4(count as f32, shift as f32, scale, if lit { 1.0 } else { 0.0 });
}

#[test]
fn specialization_has_the_shaders_defaults_and_types() {
    use constants::Specialization;
    let defaults = Specialization::default();
    assert_eq!(defaults, Specialization { count: 5, shift: -6, scale: 0.25, lit: true });

    let gpu = gpu!(constants);
    let mut out = gpu.zeroed_buffer::<Vec4>(1).unwrap();
    let pipelines = [
        (gpu.compute_pipeline(constants::Shader), vec4(5.0, -6.0, 0.25, 1.0)),
        (
            gpu.compute_pipeline(Specialization { shift: -9, ..defaults }),
            vec4(5.0, -9.0, 0.25, 1.0),
        ),
        (
            gpu.compute_pipeline(Specialization { count: 1, shift: 2, scale: -3.5, lit: false }),
            vec4(1.0, 2.0, -3.5, 0.0),
        ),
    ];
    for (pipeline, expected) in pipelines {
        pipeline.unwrap().dispatch([1; 3], constants::Bindings { out: &mut out }).unwrap();
        assert_eq!(out.read().unwrap(), [expected]);
    }
}
