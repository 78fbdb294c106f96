//! Loads and stores of cooperative matrices, under the bounds policy.
//!
//! A load moves its start and its stride to the nearest that Vulkan allows in the same array, which takes no branch
//! unless the array may be too short for any. A store is dropped unless both were right as they came.

use shader_interface::MatrixType;
use shader_ir::spirv::{CooperativeMatrixLayout, StorageClass};
use shader_ir::{self as ir, Command, CommandOp, MatrixOp, Op, Step, TypeId};

use crate::error::{Error, Result};
use crate::lower::{Flow, Layout, Lowerer, Memory, Place, Stop, Value};

/// Vulkan wants each row or column to start at a multiple of its own size, or of this many bytes if that is less.
const GREATEST_ALIGNMENT: u32 = 16;

/// The rows of a row-major matrix or the columns of a column-major one, measured in elements of an array.
#[derive(Clone, Copy)]
struct Lines {
    count: u32,
    length: u32,
    /// The power of two at a multiple of which each starts.
    alignment: u32,
}

/// Where an access goes.
struct Access {
    array: Memory,
    start: ir::Value,
    stride: ir::Value,
    /// Whether that is inside the array.
    is_safe: ir::Value,
    /// Whether it is also where the source said, inside the slice, and without lines that overlap.
    is_exact: ir::Value,
}

impl Lowerer<'_> {
    pub(super) fn load_matrix(
        &mut self,
        ty: TypeId,
        slice: &Place,
        [layout, stride]: [ir::Value; 2],
    ) -> Flow<Value> {
        self.for_each_option(slice, &mut |this, slice| {
            let access = this.matrix_access(this.matrix_shape(ty)?, slice, layout, stride)?;
            this.choose(access.is_safe, &mut |this, is_safe| {
                if !is_safe {
                    return Ok(Value::Plain(this.module.zero(ty)));
                }
                let load =
                    this.matrix_command(MatrixOp::Load, &access, vec![layout, access.stride])?;
                Ok(Value::Plain(this.command_giving(load, ty)))
            })
        })
    }

    pub(super) fn store_matrix(
        &mut self,
        matrix: ir::Value,
        slice: &Place,
        [layout, stride]: [ir::Value; 2],
    ) -> Flow<Value> {
        let shape = self.matrix_shape(self.ir_type(matrix))?;
        self.for_each_option(slice, &mut |this, slice| {
            let access = this.matrix_access(shape, slice, layout, stride)?;
            this.when(access.is_exact, |this| {
                let store = this.matrix_command(
                    MatrixOp::Store,
                    &access,
                    vec![matrix, layout, access.stride],
                )?;
                this.command(store);
                Ok(())
            })?;
            Ok(Value::unit())
        })
    }

    fn matrix_command(
        &mut self,
        op: MatrixOp,
        access: &Access,
        operands: Vec<ir::Value>,
    ) -> Flow<Command> {
        let Place::Memory(first) =
            self.element_unchecked(&Place::Memory(access.array.clone()), access.start)?
        else {
            return Err(Stop::Diverged);
        };
        Ok(Command { memory: Some(first.address), ..Command::new(CommandOp::Matrix(op), operands) })
    }

    fn matrix_access(
        &mut self,
        shape: MatrixType,
        slice: &Place,
        layout: ir::Value,
        stride: ir::Value,
    ) -> Flow<Access> {
        let (base, start) = match slice {
            Place::Window { base, start, .. } => (&**base, *start),
            whole => (whole, self.module.u32(0)),
        };
        let array = match base {
            Place::Memory(array)
                if matches!(
                    self.class_of(array),
                    Some(StorageClass::StorageBuffer | StorageClass::Workgroup)
                ) =>
            {
                array.clone()
            }
            _ => {
                let cause = "a cooperative matrix can be loaded and stored only in a storage buffer or in workgroup memory";
                return Err(Error::unplaced(cause)
                    .help("copy its numbers to a `#[shader(workgroup)]` array")
                    .into());
            }
        };
        let lines = self.lines(shape, layout, &array)?;
        self.check_alignment("starts at element", start, lines)?;
        self.check_alignment("has a stride of", stride, lines)?;
        let access =
            Access { array, start, stride, is_safe: ir::Value::TRUE, is_exact: ir::Value::TRUE };
        if self.trusts_indices() {
            return Ok(access);
        }
        let lengths = [self.length(base)?, self.length(slice)?];
        Ok(self.confine(access, lines, lengths))
    }

    fn lines(&self, shape: MatrixType, layout: ir::Value, array: &Memory) -> Result<Lines> {
        let is_row_major =
            self.module.bits(layout) == Some(CooperativeMatrixLayout::RowMajorKHR as u64);
        let (count, components) =
            if is_row_major { (shape.rows, shape.columns) } else { (shape.columns, shape.rows) };
        let bytes = components * shape.component.bits() / 8;
        let alignment = bytes.min(GREATEST_ALIGNMENT);
        let element = match &*array.layout {
            Layout::Array { element, .. } => element.bare_leaf(),
            _ => None,
        };
        match element {
            Some(element) if self.starts_at_multiple(&array.address, alignment) => {
                let size = plain_size(&self.module, element);
                Ok(Lines { count, length: bytes.div_ceil(size), alignment: alignment.div_ceil(size) })
            }
            _ => Err(Error::unplaced(format!(
                "this array may not start at a multiple of {alignment} bytes, as a `{shape}` in it must"
            ))
            .help("make the array a parameter of its own, or pad what comes before it")),
        }
    }

    /// Whether each step to an array goes a multiple of this many bytes.
    fn starts_at_multiple(&self, array: &ir::Address, alignment: u32) -> bool {
        let own_steps =
            usize::from(self.module.descriptor_index(array).is_some())..array.path.len();
        own_steps.into_iter().all(|position| {
            let outer = ir::Address { root: array.root, path: array.path[..position].to_vec() };
            let distance = match (
                self.module.ty(self.builder.address_type(&self.module, &outer)),
                array.path[position],
            ) {
                (ir::Type::Struct { members, .. }, Step::Member(member)) => {
                    let (before, own) = members.split_at(member as usize);
                    // Workgroup memory has no offsets, so every member before this one must be such a multiple.
                    let sizes = || {
                        before
                            .iter()
                            .fold(0, |all, member| all | plain_size(&self.module, member.ty))
                    };
                    own[0].offset.unwrap_or_else(sizes)
                }
                (
                    ir::Type::Array { element, stride, .. }
                    | ir::Type::RuntimeArray { element, stride },
                    _,
                ) => stride.unwrap_or_else(|| plain_size(&self.module, *element)),
                _ => return false,
            };
            distance.is_multiple_of(alignment)
        })
    }

    fn check_alignment(
        &self,
        what: &str,
        elements: ir::Value,
        Lines { alignment, .. }: Lines,
    ) -> Result<()> {
        match self.module.bits(elements) {
            Some(elements) if !elements.is_multiple_of(alignment.into()) => Err(Error::unplaced(format!(
                "this cooperative matrix {what} {elements}, and Vulkan needs a multiple of {alignment} here"
            ))
            .help("pad the rows or columns, so that each starts at such a multiple")),
            _ => Ok(()),
        }
    }

    /// Keeps an access inside its array. The slice's length is no proof of that, in code that runs on after a panic.
    fn confine(
        &mut self,
        wanted: Access,
        lines: Lines,
        [in_array, in_slice]: [ir::Value; 2],
    ) -> Access {
        let gaps = lines.count - 1;
        let longest_stride = (u32::MAX - lines.length) / gaps.max(1);
        let [gaps, longest_stride, length, aligned] =
            [gaps, longest_stride, lines.length, !(lines.alignment - 1)]
                .map(|number| self.module.u32(number));

        let stride = self.combine(Op::Min, wanted.stride, longest_stride);
        let stride = self.combine(Op::And, stride, aligned);
        let last_line = self.combine(Op::Multiply, stride, gaps);
        let extent = self.combine(Op::Add, last_line, length);
        let last_start = self.combine(Op::Subtract, in_array, extent);
        let start = self.combine(Op::Min, wanted.start, last_start);
        let start = self.combine(Op::And, start, aligned);

        let has_room = self.compare(Op::LessEqual, extent, in_array);
        let is_safe =
            self.combine(Op::And, has_room, wanted.array.exists.unwrap_or(ir::Value::TRUE));
        let conditions = [
            wanted.array.in_range.unwrap_or(ir::Value::TRUE),
            self.compare(Op::Equal, stride, wanted.stride),
            self.compare(Op::LessEqual, length, stride),
            self.compare(Op::LessEqual, extent, in_slice),
            self.compare(Op::Equal, start, wanted.start),
        ];
        let is_exact =
            conditions.into_iter().fold(is_safe, |all, next| self.combine(Op::And, all, next));
        Access { array: wanted.array, start, stride, is_safe, is_exact }
    }
}

/// The bytes of a type that is not laid out. For a struct it is only a number with no more factors of two.
fn plain_size(module: &ir::Module, ty: TypeId) -> u32 {
    match module.ty(ty) {
        ir::Type::Array { element, length, .. } => {
            plain_size(module, *element).wrapping_mul(*length)
        }
        ir::Type::Struct { members, .. } => {
            members.iter().fold(0, |all, member| all | plain_size(module, member.ty))
        }
        _ => ty.lane().map_or(1, |lane| ty.lanes() * lane.bits().div_ceil(8)),
    }
}
