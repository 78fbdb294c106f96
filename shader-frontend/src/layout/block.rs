//! Declares the host's bytes as a SPIR-V block that needs no layout feature, wherever that can be done.
//!
//! Nested structs are flattened, so that only arrays add alignment rules. A vector that would be misaligned is split
//! into scalars, and a short array that a uniform block does not allow is split into its elements.

use std::rc::Rc;

use shader_ir::{self as ir, Scalar, TypeId};

use super::host::HostField;
use super::{HostKind, HostType};
use crate::error::{Error, Result};
use crate::lower::{Layout, Length, Part};
use crate::types::LANE_NAMES;

/// The most members that an array of a uniform block is split into. A longer one asks for
/// `uniformBufferStandardLayout`, since a run-time index into a split array is a search.
const MAXIMUM_SPLIT_MEMBERS: u32 = 64;

/// The alignment of a block's start: enough for any member.
const BLOCK_ALIGNMENT: u32 = 64;

/// Which of Vulkan's alignment rules apply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rules {
    /// Those of uniform buffers, where arrays are aligned to 16 bytes.
    Uniform,
    /// Those of storage buffers and push constants.
    Storage,
}

/// The outermost struct of a buffer or of push constants.
pub(crate) struct Block {
    /// Its type.
    pub ty: TypeId,
    /// Where the value lies in it.
    pub contents: Part,
}

/// The members of one IR struct so far.
struct Members<'a> {
    module: &'a mut ir::Module,
    rules: Rules,
    /// What the struct's start is known to be aligned to. None of its members may ask for more.
    alignment: u32,
    list: Vec<ir::Member>,
}

impl Block {
    /// The block of the parameter `name`, which holds a value of `host` at `offset`.
    ///
    /// The name gives each parameter a type of its own. NVIDIA's driver attaches `NonWritable` to the block's type, and
    /// then reuses stale loads from a writable buffer that shares it.
    pub fn new(
        module: &mut ir::Module,
        name: &str,
        host: &HostType,
        offset: u32,
        rules: Rules,
    ) -> Result<Self> {
        let mut members = Members { module, rules, alignment: BLOCK_ALIGNMENT, list: Vec::new() };
        let contents = members.add(host, offset, "")?;
        if members.list.is_empty() {
            return Err(Error::unplaced(format!(
                "`{name}` has no bytes, and a buffer cannot be empty"
            ))
            .help("remove the parameter"));
        }
        Ok(Self { ty: members.finish(&format!("{name}.block"), true), contents })
    }
}

/// The greatest power of two that divides each of `numbers`.
fn common_alignment(numbers: [u32; 3]) -> u32 {
    1 << (numbers[0] | numbers[1] | numbers[2]).trailing_zeros()
}

fn unstepped(layout: Layout) -> Part {
    Part { steps: Vec::new(), layout: Rc::new(layout) }
}

fn member_count(host: &HostType) -> u32 {
    match &host.kind {
        HostKind::Lanes(..) | HostKind::Enum(..) => 1,
        HostKind::Struct(fields, _) => fields.iter().map(|field| member_count(&field.ty)).sum(),
        HostKind::Array(element, length) => {
            member_count(element).saturating_mul(length.unwrap_or(u32::MAX)).min(1 << 16)
        }
    }
}

impl Members<'_> {
    fn finish(self, name: &str, block: bool) -> TypeId {
        self.module.intern_type(ir::Type::Struct {
            name: name.to_owned(),
            members: self.list,
            block,
        })
    }

    fn push(&mut self, ty: TypeId, offset: u32, name: &str, layout: Layout) -> Part {
        self.list.push(ir::Member {
            name: name.trim_start_matches('.').to_owned(),
            ty,
            offset: Some(offset),
        });
        Part { steps: vec![ir::Step::Member(self.list.len() as u32 - 1)], layout: Rc::new(layout) }
    }

    fn add(&mut self, host: &HostType, offset: u32, name: &str) -> Result<Part> {
        Ok(match &host.kind {
            HostKind::Lanes(scalar, lanes) => self.add_lanes(*scalar, *lanes, offset, name),
            HostKind::Enum(tag, variants) => {
                let mut parts =
                    vec![self.push((*tag).into(), offset, name, Layout::Tag((*tag).into()))];
                parts.extend((0..*variants).map(|_| unstepped(Layout::Fields(Vec::new()))));
                unstepped(Layout::Fields(parts))
            }
            HostKind::Struct(fields, _) => match self.matrix_column(host, offset) {
                Some(column) => self.add_matrix(column, offset, name),
                None => self.add_fields(fields, offset, name)?,
            },
            HostKind::Array(element, length) => self.add_array(element, *length, offset, name)?,
        })
    }

    /// The members follow their offsets, where rustc has reordered the fields. NVIDIA's driver would otherwise count
    /// too few elements in a slice of them.
    fn add_fields(&mut self, fields: &[HostField], offset: u32, name: &str) -> Result<Part> {
        let mut by_offset: Vec<_> = fields.iter().enumerate().collect();
        by_offset.sort_by_key(|(_, field)| field.offset);
        let mut parts = Vec::new();
        for (number, field) in by_offset {
            let name = format!("{name}.{}", field.name);
            parts.push((number, self.add(&field.ty, offset + field.offset, &name)?));
        }
        parts.sort_by_key(|(number, _)| *number);
        Ok(unstepped(Layout::Fields(parts.into_iter().map(|(_, part)| part).collect())))
    }

    /// Whether a vector may be a member at `offset`: it may not cross a line of 16 bytes that it could fit between.
    fn fits(&self, scalar: Scalar, lanes: u32, offset: u32) -> bool {
        let width = scalar.bits() / 8;
        let (alignment, size) = (width * lanes.next_power_of_two(), width * lanes);
        lanes == 1
            || (alignment <= self.alignment
                && (offset.is_multiple_of(alignment)
                    || (self.alignment >= 16 && offset % 16 + size <= 16)))
    }

    fn add_lanes(&mut self, scalar: Scalar, lanes: u32, offset: u32, name: &str) -> Part {
        let ty = TypeId::vector(scalar, lanes);
        if self.fits(scalar, lanes, offset) {
            return self.push(ty, offset, name, Layout::Leaf(ty));
        }
        let lane = |index| {
            self.add_lanes(
                scalar,
                1,
                offset + index * scalar.bits() / 8,
                &format!("{name}.{}", LANE_NAMES[index as usize]),
            )
        };
        unstepped(Layout::Split((0..lanes).map(lane).collect(), Some(ty)))
    }

    /// The column type of a matrix that can be declared as one, which is what reflection and debuggers expect.
    fn matrix_column(&self, host: &HostType, offset: u32) -> Option<TypeId> {
        let HostKind::Struct(fields, true) = &host.kind else { return None };
        let HostKind::Lanes(scalar @ Scalar::F32, lanes) = fields[0].ty.kind else { return None };
        (fields[0].ty.size == 16 && common_alignment([self.alignment, offset, 16]) == 16)
            .then(|| TypeId::vector(scalar, lanes))
    }

    fn add_matrix(&mut self, column: TypeId, offset: u32, name: &str) -> Part {
        let ty =
            self.module.intern_type(ir::Type::Matrix { column, count: column.lanes(), stride: 16 });
        let part = |index| Part {
            steps: vec![ir::Step::Index(self.module.u32(index))],
            layout: Rc::new(Layout::Leaf(column)),
        };
        let columns = (0..column.lanes()).map(part).collect();
        self.push(ty, offset, name, Layout::Fields(columns))
    }

    fn add_array(
        &mut self,
        element: &HostType,
        length: Option<u32>,
        offset: u32,
        name: &str,
    ) -> Result<Part> {
        let stride = element.size;
        if stride == 0 && length.is_none() {
            return Err(Error::unplaced(
                "the elements of this slice have no bytes, so it has no length",
            )
            .help("give them a field"));
        }
        let alignment = common_alignment([self.alignment, offset, stride]);
        let is_allowed = self.rules == Rules::Storage || alignment >= 16;
        let is_short =
            |length: &u32| length.saturating_mul(member_count(element)) <= MAXIMUM_SPLIT_MEMBERS;
        if let Some(length) =
            length.filter(|length| *length == 0 || stride == 0 || (!is_allowed && is_short(length)))
        {
            let parts = (0..length.min(1 << 16)).map(|index| {
                self.add(element, offset + index * stride, &format!("{name}[{index}]"))
            });
            return Ok(unstepped(Layout::Split(parts.collect::<Result<_>>()?, None)));
        }
        let (element_type, element) = self.element(element, alignment)?;
        let (ty, length) = match length {
            Some(length) => (
                ir::Type::Array { element: element_type, length, stride: Some(stride) },
                Length::Fixed(length),
            ),
            None => (
                ir::Type::RuntimeArray { element: element_type, stride: Some(stride) },
                Length::OfBuffer,
            ),
        };
        let ty = self.module.intern_type(ty);
        Ok(self.push(ty, offset, name, Layout::Array { element, length, whole: None }))
    }

    /// The type of an array's elements: a struct, unless they are single scalars, vectors or arrays.
    fn element(&mut self, host: &HostType, alignment: u32) -> Result<(TypeId, Rc<Layout>)> {
        let mut members =
            Members { module: self.module, rules: self.rules, alignment, list: Vec::new() };
        let part = members.add(host, 0, "")?;
        if matches!(*part.layout, Layout::Leaf(_) | Layout::Array { .. }) {
            return Ok((members.list[0].ty, part.layout));
        }
        // `Shared` and the atomics have no field whose name a debugger should show.
        if let [ir::Member { ty, offset: Some(0), .. }] = members.list[..]
            && ty.is_primitive()
            && host.is_library_struct()
        {
            return Ok((ty, part.layout.without_struct()));
        }
        let layout = match &*part.layout {
            Layout::Fields(parts) if !part.steps.is_empty() => {
                let prefixed = |inner: &Part| Part {
                    steps: [part.steps.as_slice(), &inner.steps].concat(),
                    layout: inner.layout.clone(),
                };
                Rc::new(Layout::Fields(parts.iter().map(prefixed).collect()))
            }
            _ => part.layout,
        };
        Ok((members.finish("", false), layout))
    }
}
