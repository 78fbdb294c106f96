//! Every form of a single buffer.

use shader::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Line {
    slope: u32,
    start: u32,
}

impl Line {
    fn at(&self, x: u32) -> u32 {
        self.slope * x + self.start
    }
}

fn accumulate(from: &[u32], to: &mut [u32], line: &Line) -> u32 {
    for index in 0..to.len() {
        to[index] += line.at(from[index]);
    }
    (from.len() * 10 + to.len()) as u32
}

/// One shader for both spellings of its buffers.
macro_rules! spelled {
    ($name:ident: $line:ty, $numbers:ty) => {
        mod $name {
            use super::*;

            #[shader(compute(threads(1)))]
            pub fn apply(
                #[shader(uniform)] first: &$line,
                #[shader(storage_buffer)] second: &$line,
                #[shader(storage_buffer)] from: &$numbers,
                #[shader(storage_buffer)] to: &mut $numbers,
                #[shader(storage_buffer)] lengths: &mut $line,
            ) {
                lengths.slope = accumulate(from, to, first);
                lengths.start += accumulate(from, to, second);
            }

            #[test]
            fn are_read_and_written() {
                let gpu = gpu!(apply);
                let line = |slope, start| gpu.buffer(&[Line { slope, start }]).unwrap();
                let (first, second, mut lengths) = (&line(2, 1), &line(100, 0), line(0, 5));
                let (from, mut to) =
                    (&gpu.buffer(&[1u32, 2, 3]).unwrap(), gpu.buffer(&[1000u32, 2000]).unwrap());
                dispatch!(gpu, apply { first, second, from, to: &mut to, lengths: &mut lengths });
                assert_eq!(to.read().unwrap(), [1103, 2205]);
                assert_eq!(lengths.read().unwrap(), [Line { slope: 32, start: 37 }]);
            }
        }
    };
}

spelled!(bare: Line, [u32]);
spelled!(typed: TypedBuffer<Line>, TypedBuffer<[u32]>);

#[test]
fn the_bare_forms_are_sugar() {
    assert_eq!(bare::apply::SPIRV, typed::apply::SPIRV);
    assert_eq!(bare::apply::INTERFACE.descriptors, typed::apply::INTERFACE.descriptors);
}

#[test]
fn the_same_entry_point_runs_on_the_cpu() {
    let line = |slope, start| TypedBuffer::new(Line { slope, start });
    let (mut to, mut lengths) = (TypedBuffer::from([1000, 2000]), line(0, 5));
    typed::apply(&line(2, 1), &line(100, 0), &[1, 2, 3].into(), &mut to, &mut lengths);
    assert_eq!((&*to, *lengths), (&[1103, 2205][..], Line { slope: 32, start: 37 }));
}

#[repr(C)]
struct Polygon {
    scale: f32,
    corners_seen: u32,
    corners: [Vec2],
}

fn scale(from: &Polygon, to: &mut Polygon) {
    to.corners_seen = from.corners.len() as u32 * 10 + to.corners.len() as u32;
    for (new, old) in to.corners.iter_mut().zip(&from.corners) {
        *new = *old * from.scale;
    }
}

#[shader(compute(threads(1)))]
fn bare_tail(
    #[shader(storage_buffer)] from: &Polygon,
    #[shader(storage_buffer)] to: &mut TypedBuffer<Polygon>,
) {
    scale(from, to);
}

#[shader(compute(threads(1)))]
fn typed_tail(
    #[shader(storage_buffer)] from: &TypedBuffer<Polygon>,
    #[shader(storage_buffer)] to: &mut Polygon,
) {
    scale(from, to);
}

#[test]
fn a_struct_may_end_in_a_slice() {
    let gpu = gpu!(bare_tail, typed_tail);
    let from = &gpu
        .buffer(&[2.0f32, 0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0])
        .unwrap()
        .cast_unsized::<Polygon>();
    let outs = [(); 2].map(|()| gpu.zeroed_buffer::<f32>(6).unwrap());
    dispatch!(gpu, bare_tail { from, to: &mut outs[0].cast_unsized::<Polygon>() });
    dispatch!(gpu, typed_tail { from, to: &mut outs[1].cast_unsized::<Polygon>() });
    assert_eq!(
        outs.map(|out| out.read().unwrap()),
        [[0.0, f32::from_bits(32), 2.0, 4.0, 6.0, 8.0]; 2]
    );
}

#[shader(compute(threads(1)))]
fn unchecked(#[shader(storage_buffer)] io: &mut [u32]) {
    let table = [10, 20, 30];
    // SAFETY: the test binds three elements, of which the first is 2.
    unsafe {
        *io.index_unchecked_mut(io[0] as usize) =
            table.index_unchecked(io[0] as usize) + io.index_unchecked(1)
    };
}

#[test]
fn indexing_can_be_unchecked() {
    let gpu = gpu!(unchecked);
    let mut io = gpu.buffer(&[2u32, 5, 0]).unwrap();
    dispatch!(gpu, unchecked { io: &mut io });
    assert_eq!(io.read().unwrap(), [2, 5, 35]);
}
