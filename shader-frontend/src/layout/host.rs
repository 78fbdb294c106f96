//! Sizes, alignments and offsets on the host. rustc is made to assert them, so a wrong one cannot go unnoticed.

use rustc_hash::FxHashSet;
use shader_interface::Scalar;

use super::order;
use crate::api::FieldOffset;
use crate::error::{Error, Result};
use crate::known::Known;
use crate::limits;
use crate::resolve::{DefinitionId, Visibility};
use crate::session::Session;
use crate::survey::Mistakes;
use crate::symbol::Symbol;
use crate::types::{Head, ScalarType, Type};

/// A type's bytes on the host.
pub(crate) struct HostType {
    /// Its size; if it ends in a slice, where that starts.
    pub size: u32,
    /// Its alignment.
    pub alignment: u32,
    /// What it is made of.
    pub kind: HostKind,
}

/// What a [`HostType`] is made of.
pub(crate) enum HostKind {
    /// This many lanes, 1 for a scalar.
    Lanes(Scalar, u32),
    /// An enum without data: its tag's type, and how many variants it has.
    Enum(Scalar, usize),
    /// Fields in order, and whether they are the columns of one of glam's matrices.
    Struct(Vec<HostField>, bool),
    /// Elements, and how many unless it is a slice.
    Array(Box<HostType>, Option<u32>),
}

/// A field of a struct on the host.
pub(crate) struct HostField {
    /// Its name.
    pub name: Symbol,
    /// Where it starts.
    pub offset: u32,
    /// Its type.
    pub ty: HostType,
    /// Who may name it. Nobody is asked about the fields of the library's types.
    visibility: Option<Visibility>,
    /// Its struct, if that has no `repr` and rustc may reorder it.
    pub(super) doubtful_in: Option<DefinitionId>,
}

impl HostType {
    /// Whether this is a struct of the library's.
    pub(super) fn is_library_struct(&self) -> bool {
        matches!(&self.kind, HostKind::Struct(fields, _) if fields.iter().all(|field| field.visibility.is_none()))
    }

    /// The layout of one number.
    pub fn scalar(scalar: Scalar) -> Self {
        let width = scalar.bits() / 8;
        Self { size: width, alignment: width, kind: HostKind::Lanes(scalar, 1) }
    }

    /// The bytes of its widest scalar.
    pub fn widest_scalar(&self) -> u32 {
        match &self.kind {
            HostKind::Lanes(scalar, _) | HostKind::Enum(scalar, _) => scalar.bits() / 8,
            HostKind::Struct(fields, _) => {
                fields.iter().map(|field| field.ty.widest_scalar()).max().unwrap_or(1)
            }
            HostKind::Array(element, _) => element.widest_scalar(),
        }
    }

    /// Refuses a slice where rustc will refuse it too, but only later.
    fn check_sized(&self) -> Result<()> {
        match self.slice_stride() {
            Some(_) => Err(Error::unplaced("a slice can only be the last part of a type")),
            None => Ok(()),
        }
    }

    /// The distance between the elements of the slice that it is or ends in.
    pub fn slice_stride(&self) -> Option<u32> {
        match &self.kind {
            HostKind::Array(element, None) => Some(element.size),
            HostKind::Struct(fields, _) => fields.last()?.ty.slice_stride(),
            _ => None,
        }
    }
}

/// Walks a type, and keeps the way to the current field for messages.
struct Walker<'a> {
    session: &'a Session,
    /// Whether the bytes are exchanged with a GPU, and not only counted.
    is_shared: bool,
    fields: Vec<String>,
    /// How many types have been walked.
    parts: usize,
    /// The fields that a survey has left out.
    mistakes: Mistakes,
}

impl Session {
    /// The layout of a type on the host. With `is_shared`, it also has to mean the same on the GPU.
    pub fn host_type(&self, ty: &Type, is_shared: bool) -> Result<HostType> {
        Walker::new(self, is_shared).walk(ty)
    }

    /// In a survey, what is wrong with each field of a type that is shared with the GPU.
    pub fn layout_mistakes(&self, ty: &Type) -> Mistakes {
        let mut walker = Walker::new(self, true);
        if let Err(error) = walker.walk(ty) {
            walker.mistakes.add(error);
        }
        walker.mistakes
    }

    /// Whether an atomic or a `Shared` is part of a type, so that a shared reference to it allows writes.
    pub fn changes_when_shared(&self, ty: &Type) -> Result<bool> {
        let (mut pending, mut seen) = (vec![ty.clone()], FxHashSet::default());
        while let Some(ty) = pending.pop() {
            if self.is_cell(&ty) {
                return Ok(true);
            }
            match ty.head() {
                _ if seen.contains(&ty) => continue,
                Head::Array | Head::Slice => pending.push(ty.inner().clone()),
                Head::Data(_) | Head::Tuple => {
                    for field in self.field_types(&ty, 0)? {
                        pending.push(self.concrete(&field)?);
                    }
                }
                _ => continue,
            }
            seen.insert(ty);
            limits::TYPE_PARTS.check(seen.len())?;
        }
        Ok(false)
    }

    /// Whether code in `viewer` can name a field.
    pub(super) fn can_name(&self, field: &HostField, viewer: DefinitionId) -> bool {
        field.visibility.is_some_and(|visibility| self.is_visible(visibility, viewer))
    }

    /// The offsets of the fields of a type that code in `viewer` can name, however deep.
    pub fn visible_offsets(&self, ty: &HostType, viewer: DefinitionId) -> Vec<FieldOffset> {
        let HostKind::Struct(fields, _) = &ty.kind else { return Vec::new() };
        let mut offsets = Vec::new();
        for field in fields.iter().filter(|field| self.can_name(field, viewer)) {
            offsets.push(FieldOffset { path: vec![field.name.to_string()], offset: field.offset });
            for mut inner in self.visible_offsets(&field.ty, viewer) {
                inner.path.insert(0, field.name.to_string());
                offsets.push(FieldOffset { offset: field.offset + inner.offset, ..inner });
            }
        }
        offsets
    }
}

impl<'a> Walker<'a> {
    fn new(session: &'a Session, is_shared: bool) -> Self {
        Self { session, is_shared, fields: Vec::new(), parts: 0, mistakes: Mistakes::default() }
    }

    fn refuse(&self, ty: &Type, problem: &str, fix: &str) -> Error {
        let ty = self.session.display(ty);
        let subject = match self.fields.as_slice() {
            [] => format!("`{ty}`"),
            [.., field] => format!("the field `{field}` is `{ty}`, which"),
        };
        Error::unplaced(format!("{subject} {problem}")).help(fix)
    }

    fn walk(&mut self, ty: &Type) -> Result<HostType> {
        self.parts += 1;
        limits::TYPE_PARTS.check(self.parts)?;
        let _level = limits::descend()?;
        match (ty.head(), ty.lane()) {
            (_, Some(ScalarType::Bool)) if self.is_shared => {
                Err(self.refuse(ty, "has no size on a GPU", "use a `u32` that is 0 or 1"))
            }
            (_, Some(ScalarType::Usize | ScalarType::Isize)) => Err(self.refuse(
                ty,
                "has 32 bits in a shader but not on the host",
                "use `u32` or `i32`",
            )),
            (head, Some(lane)) => {
                let (width, lanes) = (lane.on_gpu().bits().div_ceil(8), ty.length().unwrap_or(1));
                let is_simd = head == Head::Vector && ty.arguments()[2].number() == Some(1);
                let (size, alignment) = if is_simd { (16, 16) } else { (width * lanes, width) };
                Ok(HostType { size, alignment, kind: HostKind::Lanes(lane.on_gpu(), lanes) })
            }
            (Head::Array | Head::Slice, _) => {
                let element = self.walk(ty.inner())?;
                element.check_sized()?;
                let size = element
                    .size
                    .checked_mul(ty.length().unwrap_or(0))
                    .ok_or_else(|| self.too_large(ty))?;
                Ok(HostType {
                    size,
                    alignment: element.alignment,
                    kind: HostKind::Array(Box::new(element), ty.length()),
                })
            }
            (Head::Data(id), _) => self.data(ty, id),
            (Head::Tuple, _) if ty.arguments().is_empty() => {
                Ok(HostType { size: 0, alignment: 1, kind: HostKind::Struct(Vec::new(), false) })
            }
            (Head::Tuple, _) => Err(self.refuse(
                ty,
                "has no fixed order of its fields",
                "use a `#[repr(C)]` struct",
            )),
            _ => {
                Err(self.refuse(ty, "has no bytes that a GPU could use", "store an index instead"))
            }
        }
    }

    fn too_large(&self, ty: &Type) -> Error {
        self.refuse(ty, "is too large for a shader", "keep it under 4 GiB")
    }

    fn data(&mut self, ty: &Type, id: DefinitionId) -> Result<HostType> {
        let (session, declaration) = (self.session, self.session.declaration(id)?);
        if session.is_marked(ty, "handle")
            || matches!(session.known_data(ty), Some(Known::TypedBuffer | Known::RuntimeArray))
        {
            return Err(self.refuse(
                ty,
                "is a descriptor, and cannot be inside a buffer",
                "make it a parameter of its own",
            ));
        }
        if session.known_data(ty) == Some(Known::CooperativeMatrix) {
            return Err(self.refuse(
                ty,
                "is spread over a subgroup, and has no bytes of its own",
                "keep its numbers in a slice, and use `load` and `store`",
            ));
        }
        let hints = session.attributes(id).entries("repr");
        let has_hint = |name: &str| hints.iter().any(|hint| hint.path == name);
        let number = |name: &str| {
            hints
                .iter()
                .find(|hint| hint.path == name)
                .map(|hint| hint.arguments.parse::<u32>().unwrap_or(1))
        };
        if session.as_enum(ty).is_some() {
            let tag = session.tag_type(id).or(has_hint("C").then_some(ScalarType::I32));
            let has_data = declaration.variants().iter().any(|variant| !variant.fields.is_empty());
            let Some(tag) = tag.filter(|_| !has_data && number("align").is_none()) else {
                return Err(self.refuse(
                    ty,
                    "has no fixed layout",
                    "use an enum without data and with `#[repr(u32)]`, or a `#[repr(C)]` struct",
                ));
            };
            let stored = self.walk(&Type::scalar(tag))?;
            return Ok(HostType {
                kind: HostKind::Enum(tag.on_gpu(), declaration.variants().len()),
                ..stored
            });
        }
        let is_ordered =
            has_hint("C") || has_hint("transparent") || declaration.variants()[0].fields.is_empty();
        if !is_ordered && (has_hint("packed") || !session.environment.is_ported()) {
            let error =
                self.refuse(ty, "has no fixed order of its fields", "add `#[repr(C)]` to it");
            return Err(error.via(&session.definition(id).span()));
        }
        let packing = number("packed").unwrap_or(u32::MAX);
        let mut fields = self.fields_of(ty, id, packing)?;
        let mut order: Vec<_> = (0..fields.len()).collect();
        if !is_ordered {
            order = order::of_rustc(&fields);
            let doubtful_in = order::is_in_doubt(&fields, &order).then_some(id);
            fields.iter_mut().for_each(|field| field.doubtful_in = doubtful_in);
        }
        let size = place(&mut fields, &order, packing).ok_or_else(|| self.too_large(ty))?;
        let alignments = fields.iter().map(|field| field.ty.alignment.min(packing));
        let alignment = alignments.fold(number("align").unwrap_or(1), u32::max);
        let name = session.definition(id).name();
        let is_matrix = session.is_library(id) && name.as_str().starts_with("Matrix");
        let host = HostType { size, alignment, kind: HostKind::Struct(fields, is_matrix) };
        Ok(if host.slice_stride().is_some() {
            host
        } else {
            HostType { size: size.next_multiple_of(alignment), ..host }
        })
    }

    /// The fields of a struct, still without their offsets.
    fn fields_of(&mut self, ty: &Type, id: DefinitionId, packing: u32) -> Result<Vec<HostField>> {
        limits::TYPE_DEPTH.check(self.fields.len())?;
        let (session, declaration) = (self.session, self.session.declaration(id)?);
        let (mut fields, name) = (Vec::new(), session.definition(id).name());
        for (field, field_type) in
            declaration.variants()[0].fields.iter().zip(session.field_types(ty, 0)?)
        {
            self.fields.push(format!("{name}::{}", field.name));
            let field_type = session.concrete(&field_type)?;
            let host = self.walk(&field_type).or_else(|error| {
                self.mistakes.tolerate(session, error.or_at(&field.span))?;
                self.walk(&Type::scalar(ScalarType::U8))
            })?;
            if self.is_shared && packing < host.widest_scalar() {
                return Err(self
                    .refuse(&field_type, "may not be aligned in a packed struct", "drop `packed`")
                    .via(&field.span));
            }
            self.fields.pop();
            fields.push(HostField {
                name: field.name,
                offset: 0,
                ty: host,
                visibility: Some(field.visibility).filter(|_| !session.is_library(id)),
                doubtful_in: None,
            });
        }
        fields.iter().rev().skip(1).try_for_each(|field| field.ty.check_sized())?;
        Ok(fields)
    }
}

/// Gives the fields their offsets, one after another in `order`. Gives where the last one ends, unless that is too far.
fn place(fields: &mut [HostField], order: &[usize], packing: u32) -> Option<u32> {
    order.iter().try_fold(0_u32, |end, number| {
        let field = &mut fields[*number];
        field.offset = end.checked_next_multiple_of(field.ty.alignment.min(packing))?;
        field.offset.checked_add(field.ty.size).filter(|end| *end < u32::MAX / 2)
    })
}
