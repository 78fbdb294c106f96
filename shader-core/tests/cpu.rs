//! What the types of shader code do on the CPU.

use std::panic::catch_unwind;
use std::thread;

use shader_core::arch::{self, Derivative, IndexUnchecked};
use shader_core::atomic::{AtomicF32, AtomicF64, Ordering::Relaxed};
use shader_core::memory::{Scope, Semantics};
use shader_core::{Float, RuntimeArray, TypedBuffer};

#[test]
fn a_buffer_dereferences_to_its_contents() {
    let mut pair = TypedBuffer::new((1, 2.0));
    pair.0 += 4;
    assert_eq!(*pair, (5, 2.0));

    let mut squares: TypedBuffer<[u32]> = (0..4).map(|n| n * n).collect();
    squares[0] = 7;
    assert_eq!(squares, TypedBuffer::from([7, 1, 4, 9]));
    // SAFETY: the buffer has four elements.
    assert_eq!(unsafe { *squares.index_unchecked(3) }, 9);
}

#[test]
fn a_buffer_holds_a_struct_that_ends_in_a_slice() {
    struct List<T: ?Sized> {
        total: u32,
        items: T,
    }
    let list: Box<List<[u32]>> = Box::new(List { total: 6, items: [1, 2, 3] });
    let list = TypedBuffer::from(list);
    assert_eq!((list.total, list.items.len()), (6, 3));
}

#[test]
fn a_descriptor_array_holds_buffers_of_different_lengths() {
    let mut rows: RuntimeArray<TypedBuffer<[u32]>> =
        (1..4).map(|n| vec![n; n as usize].into()).collect();
    rows[2][1] = 8;
    rows.index_mut(0)[0] = 5;
    assert_eq!(*rows[0], [5]);
    assert_eq!(**rows.index(2), [3, 8, 3]);
    assert!(catch_unwind(|| rows[3].len()).is_err());
}

#[test]
fn float_atomics_lose_no_update() {
    let (sum, largest) = (AtomicF32::default(), AtomicF64::new(-1.0));
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for step in 0..1000 {
                    sum.fetch_add(0.75, Relaxed);
                    sum.fetch_sub(0.25, Relaxed);
                    largest.fetch_max(step.into(), Relaxed);
                }
            });
        }
    });
    assert_eq!((sum.into_inner(), largest.fetch_min(2.0, Relaxed)), (2000.0, 999.0));
    assert_eq!(largest.swap(3.0, Relaxed), 2.0);
}

#[test]
fn atomics_on_plain_numbers_return_the_old_value() {
    const SCOPE: u32 = Scope::Device as u32;
    const NONE: u32 = Semantics::NONE.bits();
    let mut count = u32::MAX;
    assert_eq!(arch::atomic_i_increment::<_, SCOPE, NONE>(&mut count), u32::MAX);
    assert_eq!(arch::atomic_u_max::<_, SCOPE, NONE>(&mut count, 6), 0);
    assert_eq!(arch::atomic_compare_exchange::<_, SCOPE, NONE, NONE>(&mut count, 9, 5), 6);
    assert_eq!(arch::atomic_compare_exchange::<_, SCOPE, NONE, NONE>(&mut count, 9, 6), 6);
    assert_eq!(count, 9);
}

#[test]
fn an_operation_without_a_meaning_on_the_cpu_names_itself() {
    let message =
        |operation: fn()| *catch_unwind(operation).unwrap_err().downcast::<String>().unwrap();
    assert!(message(arch::emit_vertex).starts_with("`emit_vertex` has no meaning on the CPU"));
    assert!(message(|| _ = 1.0.dfdx_fine()).starts_with("`dfdx_fine` needs a fragment"));
    assert!(
        message(|| _ = arch::subgroup_i_add(1))
            .starts_with("`subgroup_i_add` needs the invocations around")
    );
}

#[test]
fn the_float_trait_agrees_with_std() {
    macro_rules! compare {
        ($($name:ident($($argument:expr),*))*) => {$(
            for x in [-7.5f32, -2.5, -0.3, 0.0, 0.6, 1.5, 2.5, 40.0] {
                let (ours, theirs) = (Float::$name(x $(, $argument)*), x.$name($($argument),*));
                let is_close = ours == theirs || (ours - theirs).abs() <= 1e-6 * theirs.abs();
                assert!(is_close || ours.is_nan() && theirs.is_nan(), "{x}.{}", stringify!($name));
            }
        )*};
    }
    compare! {
        abs() signum() copysign(-1.0) min(1.0) max(1.0) recip() floor() ceil() round() round_ties_even() trunc()
        fract() mul_add(2.0, 0.5) div_euclid(2.0) div_euclid(-2.0) rem_euclid(-2.0) powi(-3) powf(1.5) sqrt() cbrt()
        hypot(3.0) exp() exp2() exp_m1() ln() ln_1p() log(3.0) log2() log10() sin() cos() tan() asin() acos() atan()
        atan2(-2.0) sinh() cosh() tanh() asinh() acosh() atanh()
    }
}
