//! The vertices, instances and indices of a draw.

use std::marker::PhantomData;

use ash::vk;

use super::context::Context;
use super::memory::BufferRange;
use super::{Buffer, Device};
use crate::error::require;
use crate::vertex::{PerInstance, Stream, Vertex, VertexInput};
use crate::{Error, Result};

/// What a draw draws, from vertex buffers that hold `I`.
#[must_use]
pub struct Geometry<I> {
    pub(super) parts: GeometryParts,
    input: PhantomData<fn(I)>,
}

#[derive(Clone, Default)]
pub(super) struct GeometryParts {
    pub buffers: Vec<BufferRange>,
    pub indices: Option<IndexBuffer>,
    vertices: Option<u32>,
    instances: Option<u32>,
}

impl Geometry<()> {
    /// This many vertices, which the vertex shader makes from their indices alone.
    pub fn generated(vertices: u32) -> Self {
        Self { parts: GeometryParts::default(), input: PhantomData }.vertices(vertices)
    }
}

impl<I> Geometry<I> {
    /// All the vertices and instances that these buffers hold: `&vertices`,
    /// `PerInstance(&instances)`, or a tuple of up to four of those.
    pub fn new(buffers: impl VertexBuffers<Input = I>) -> Self {
        let mut geometry = Self { parts: GeometryParts::default(), input: PhantomData };
        buffers.append_to(&mut geometry);
        geometry
    }

    /// Draws only the first `count` vertices, or the first `count` indices if there are any.
    pub fn vertices(mut self, count: u32) -> Self {
        self.parts.vertices = Some(count);
        self
    }

    /// Draws this many instances.
    pub fn instances(mut self, count: u32) -> Self {
        self.parts.instances = Some(count);
        self
    }

    /// Takes the vertices in the order of these indices.
    pub fn indices(mut self, indices: &IndexBuffer) -> Self {
        self.parts.indices = Some(indices.clone());
        self
    }
}

/// The vertex buffers of a [`Geometry`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of vertex buffers",
    note = "pass `&vertices`, `PerInstance(&instances)`, or a tuple of up to four of those"
)]
pub trait VertexBuffers {
    /// What they hold.
    type Input;

    #[doc(hidden)]
    fn append_to<I>(self, geometry: &mut Geometry<I>);
}

impl<V: Vertex> VertexBuffers for &Buffer<V> {
    type Input = V;

    fn append_to<I>(self, geometry: &mut Geometry<I>) {
        geometry.parts.buffers.push(self.range.clone());
    }
}

impl<V: Vertex> VertexBuffers for PerInstance<&Buffer<V>> {
    type Input = PerInstance<V>;

    fn append_to<I>(self, geometry: &mut Geometry<I>) {
        self.0.append_to(geometry);
    }
}

macro_rules! tuples {
    ($(($($buffer:ident $index:tt),*))*) => {$(
        impl<$($buffer: VertexBuffers),*> VertexBuffers for ($($buffer,)*)
        where
            ($($buffer::Input,)*): VertexInput,
        {
            type Input = ($($buffer::Input,)*);

            fn append_to<I>(self, geometry: &mut Geometry<I>) {
                $(self.$index.append_to(geometry);)*
            }
        }
    )*};
}

tuples! { (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) }

/// Indices of vertices. They cannot change, so that a draw can be sure that they are in range.
#[derive(Clone)]
pub struct IndexBuffer {
    pub(super) range: BufferRange,
    pub(super) index_type: vk::IndexType,
    length: u64,
    largest: u32,
}

impl Device {
    /// An index buffer with a copy of `indices`, which takes 16 bits for each where they all fit.
    pub fn index_buffer<T: Copy + Into<u32>>(&self, indices: &[T]) -> Result<IndexBuffer> {
        let wide: Vec<u32> = indices.iter().map(|&index| index.into()).collect();
        let largest = wide.iter().copied().max().unwrap_or(0);
        // Larger ones need the feature `fullDrawIndexUint32`.
        Error::check_limit("the index of a vertex", largest, (1u32 << 24) - 1)?;
        let narrow: Result<Vec<u16>, _> = wide.iter().map(|&index| index.try_into()).collect();
        let (range, index_type) = match narrow {
            Ok(narrow) => (self.buffer(&narrow)?.range, vk::IndexType::UINT16),
            Err(_) => (self.buffer(&wide)?.range, vk::IndexType::UINT32),
        };
        Ok(IndexBuffer { range, index_type, length: wide.len() as u64, largest })
    }
}

impl GeometryParts {
    /// The numbers of vertices or indices and of instances, none of which lies outside a buffer.
    pub(super) fn counts(&self, context: &Context, streams: &[Stream]) -> Result<(u32, u32)> {
        require!(
            self.buffers.len() == streams.len(),
            "the geometry lacks some of its vertex buffers"
        );
        for (buffer, stream) in self.buffers.iter().zip(streams) {
            context.require_own(buffer.context(), stream.name)?;
            let aligned = buffer.offset.is_multiple_of(stream.alignment.into());
            require!(
                aligned,
                "the buffer of `{}` does not start at a multiple of its alignment",
                stream.name
            );
        }
        let held = |per_instance| {
            let of_rate = self
                .buffers
                .iter()
                .zip(streams)
                .filter(|(_, stream)| stream.per_instance == per_instance);
            of_rate.map(|(buffer, stream)| buffer.size / u64::from(stream.stride)).min()
        };
        let mut vertices = held(false);
        if let Some(indices) = &self.indices {
            context.require_own(indices.range.context(), "indices")?;
            let (index, count) = (indices.largest, vertices.unwrap_or(u64::MAX));
            require!(
                u64::from(index) < count,
                "the index {index} is past the {count} vertices of the buffers"
            );
            vertices = Some(indices.length);
        }
        require!(
            vertices.is_some() || self.vertices.is_some(),
            "no buffer says how many vertices to draw: call `vertices`"
        );
        Ok((
            chosen("vertices", self.vertices, vertices)?,
            chosen("instances", self.instances, held(true))?,
        ))
    }
}

fn chosen(what: &str, asked: Option<u32>, held: Option<u64>) -> Result<u32> {
    let count = asked.map(u64::from).or(held).unwrap_or(1);
    let held = held.unwrap_or(count);
    require!(count <= held, "{count} {what} are to be drawn, and the buffers hold {held}");
    Error::check_limit(format_args!("the {what} of one draw"), count, u32::MAX)?;
    Ok(count as u32)
}
