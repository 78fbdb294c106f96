use shader::prelude::*;

#[shader(fragment)]
fn reference_without_a_class(_tint: &Vec4) {}

#[shader(fragment)]
fn mutable_uniform(#[shader(uniform)] _tint: &mut Vec4) {}

#[shader(fragment)]
fn mutable_push_constant(#[shader(push_constant)] _tint: &mut Vec4) {}

#[shader(fragment)]
fn buffer_by_value(#[shader(storage_buffer)] _tint: Vec4) {}

#[shader(fragment)]
fn binding_without_a_class(#[shader(binding = 0)] _tint: &mut Vec4) {}

#[shader(fragment)]
fn class_on_a_sampler(#[shader(uniform)] _sampler: &Sampler) {}

#[shader(fragment)]
fn location_on_a_sampler(#[shader(location = 0)] _sampler: &Sampler) {}

#[shader(fragment)]
fn sampler_by_value(_sampler: Sampler) {}

#[shader(fragment)]
fn constant_by_reference(#[shader(spec_constant(id = 0))] _count: &u32) {}

#[shader(fragment)]
fn builtin_by_reference(#[shader(frag_coord)] _pixel: &Vec4) {}

#[shader(compute(threads(1)))]
fn read_only_workgroup_memory(#[shader(workgroup)] _tile: &[u32; 4]) {}

fn main() {}
