//! Narrow values are read and written rightly on a device that cannot compute with them.

use shader::interface::Feature;
use shader::prelude::*;

#[shader(compute(threads(4)), capabilities(StorageBuffer8BitAccess, StorageBuffer16BitAccess))]
fn scale(
    #[shader(local_invocation_index)] id: u32,
    #[shader(storage_buffer)] signed: &[i8],
    #[shader(storage_buffer)] unsigned: &[u8],
    #[shader(storage_buffer)] products: &mut [i16],
) {
    let id = id as usize;
    products[id] = (signed[id] as i32 * unsigned[id] as i32) as i16;
}

#[test]
fn widening_keeps_the_sign_and_narrowing_the_low_bits() {
    let features = [Feature::StorageBuffer16BitAccess, Feature::StorageBuffer8BitAccess];
    assert!(scale::ENTRY.requirements.features().eq(features));
    let gpu = gpu!(scale);
    let (signed, unsigned) =
        (gpu.buffer(&[-128i8, -1, 5, 127]).unwrap(), gpu.buffer(&[255u8, 200, 0, 128]).unwrap());
    let mut products = gpu.zeroed_buffer::<i16>(4).unwrap();
    let bindings =
        scale::Bindings { signed: &signed, unsigned: &unsigned, products: &mut products };
    gpu.compute_pipeline(scale::Shader).unwrap().dispatch([1, 1, 1], bindings).unwrap();
    assert_eq!(products.read().unwrap(), [-32640, -200, 0, 16256]);
}
