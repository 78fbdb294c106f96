//! Buffers, images and samplers, alone or in arrays.

use std::rc::Rc;

use shader_interface::{Access, Descriptor, DescriptorCount, DescriptorKind, Dimension};
use shader_ir::spirv::StorageClass;
use shader_ir::{self as ir, TypeId};

use super::{Declarer, Parameter};
use crate::api::LayoutSubject;
use crate::attribute::{Passing, Storage};
use crate::error::{Error, Result};
use crate::known::Known;
use crate::layout::{Block, Rules};
use crate::lower::handle::handle_type;
use crate::lower::{Layout, Length, Part, Place};
use crate::types::{Head, Type};

/// One descriptor, before it is put into an array and given a binding.
struct Resource {
    ty: TypeId,
    class: StorageClass,
    contents: Part,
    row: Descriptor,
    decorations: ir::Decorations,
}

/// The layout of a library struct whose only field is `inner`.
fn wrapped(inner: Part) -> Part {
    Part { steps: Vec::new(), layout: Rc::new(Layout::Fields(vec![inner])) }
}

impl Declarer<'_> {
    /// Whether a type is an image, a sampler, or an array of those.
    pub(super) fn is_handle(&self, ty: &Type) -> bool {
        let is_array = matches!(ty.head(), Head::Array | Head::Slice)
            || self.session.known_data(ty) == Some(Known::RuntimeArray);
        if is_array { self.is_handle(ty.inner()) } else { self.session.is_marked(ty, "handle") }
    }

    /// Notes the bindings that are written out. One that cannot be evaluated is reported with its parameter.
    pub(super) fn reserve_bindings(&mut self, parameters: &[Parameter]) {
        let written = |parameter: &Parameter| {
            let set = self.setting(parameter, &parameter.attributes.descriptor_set).ok()?;
            Some((set.unwrap_or(0), self.setting(parameter, &parameter.attributes.binding).ok()??))
        };
        self.reserved_bindings = parameters.iter().filter_map(written).collect();
    }

    pub(super) fn descriptor(&mut self, parameter: &Parameter) -> Result<Place> {
        let (element, count) = self.descriptor_array(&parameter.ty)?;
        let (set, binding) = self.binding(parameter)?;
        let row = Descriptor {
            name: parameter.name,
            parameter: parameter.number as u32,
            sampler_parameter: None,
            set,
            binding,
            kind: DescriptorKind::Sampler,
            count,
            writable: false,
            minimum_size: 0,
            element_stride: 0,
            minimum_count: 0,
        };
        let resource = if parameter.passing == Passing::Handle {
            self.handle(parameter, element, row)?
        } else {
            self.buffer(parameter, element, row)?
        };
        self.add_row(resource.row)?;
        let (ty, contents) = self.in_array(parameter, resource.ty, resource.contents, count);
        let decorations =
            ir::Decorations { set: Some(set), binding: Some(binding), ..resource.decorations };
        let root = self.global(parameter.name, resource.class, ty, decorations).into();
        Ok(Place::memory(ir::Address { path: contents.steps, ..root }, contents.layout))
    }

    /// Notes how long each `RuntimeArray` has to be for the constant indices into it.
    pub(super) fn note_minimum_counts(&mut self) {
        for (global, index) in &self.lowerer.constant_descriptor_indices {
            let ir::Decorations { set, binding, .. } =
                self.lowerer.module.global(*global).decorations;
            for row in self
                .descriptors
                .iter_mut()
                .filter(|row| (Some(row.set), Some(row.binding)) == (set, binding))
            {
                row.minimum_count = row.minimum_count.max(index.saturating_add(1));
            }
        }
    }

    /// What one descriptor of a parameter is, and how many it has.
    fn descriptor_array<'a>(&self, ty: &'a Type) -> Result<(&'a Type, DescriptorCount)> {
        let is_descriptor = |ty: &Type| {
            self.session.is_marked(ty, "handle")
                || self.session.known_data(ty) == Some(Known::TypedBuffer)
        };
        let refuse = |fix: &str| {
            Error::unplaced(format!(
                "`{}` is not an array of descriptors that Vulkan has",
                self.session.display(ty)
            ))
            .help(fix)
        };
        match (ty.head(), ty.length()) {
            _ if self.session.known_data(ty) == Some(Known::RuntimeArray) => {
                match is_descriptor(ty.inner()) {
                    true => Ok((ty.inner(), DescriptorCount::Runtime)),
                    false => Err(refuse(
                        "use `[T]` for one buffer, or `RuntimeArray<TypedBuffer<T>>` for many",
                    )),
                }
            }
            (Head::Array, Some(length @ 1..)) if is_descriptor(ty.inner()) => {
                Ok((ty.inner(), DescriptorCount::Fixed(length)))
            }
            (Head::Array | Head::Slice, _) if is_descriptor(ty.inner()) || self.is_handle(ty) => {
                Err(refuse(
                    "use `RuntimeArray<T>`, or `[T; N]` with at least one element, one level deep",
                ))
            }
            _ => Ok((ty, DescriptorCount::One)),
        }
    }

    fn in_array(
        &mut self,
        parameter: &Parameter,
        element: TypeId,
        contents: Part,
        count: DescriptorCount,
    ) -> (TypeId, Part) {
        let (ty, length) = match count {
            DescriptorCount::One => return (element, contents),
            DescriptorCount::Fixed(length) => {
                (ir::Type::Array { element, length, stride: None }, Length::Fixed(length))
            }
            DescriptorCount::Runtime => {
                let module = &mut self.lowerer.module;
                let id = Descriptor::FIRST_LENGTH_ID + parameter.number as u32;
                let length = ir::Specialization {
                    name: format!("{}.len", parameter.name),
                    id,
                    default: module.u32(u32::MAX),
                };
                (
                    ir::Type::RuntimeArray { element, stride: None },
                    Length::OfPipeline(module.add_specialization(length)),
                )
            }
        };
        let array = Part {
            steps: Vec::new(),
            layout: Rc::new(Layout::Array { element: contents.layout, length, whole: None }),
        };
        (
            self.lowerer.module.intern_type(ty),
            if count == DescriptorCount::Runtime { wrapped(array) } else { array },
        )
    }

    fn binding(&self, parameter: &Parameter) -> Result<(u32, u32)> {
        let set = self.setting(parameter, &parameter.attributes.descriptor_set)?.unwrap_or(0);
        let is_taken = |binding: u32| {
            self.reserved_bindings.contains(&(set, binding))
                || self.descriptors.iter().any(|other| (other.set, other.binding) == (set, binding))
        };
        let written = self.setting(parameter, &parameter.attributes.binding)?;
        Ok((set, written.or_else(|| (0..).find(|binding| !is_taken(*binding))).unwrap_or(0)))
    }

    /// Lists a descriptor. An image and a sampler on one binding become one that is combined.
    fn add_row(&mut self, row: Descriptor) -> Result<()> {
        let Some(other) = self
            .descriptors
            .iter_mut()
            .find(|other| (other.set, other.binding) == (row.set, row.binding))
        else {
            self.descriptors.push(row);
            return Ok(());
        };
        let (image, sampler) =
            if row.kind == DescriptorKind::Sampler { (*other, row) } else { (row, *other) };
        match (image.kind, sampler.kind) {
            (DescriptorKind::Image(ty), DescriptorKind::Sampler)
                if ty.sampled
                    && ty.dimension != Dimension::Buffer
                    && image.count == sampler.count =>
            {
                *other = Descriptor {
                    kind: DescriptorKind::CombinedImageSampler(ty),
                    sampler_parameter: Some(sampler.parameter),
                    ..image
                };
                Ok(())
            }
            _ => Err(Error::unplaced(format!(
                "`{}` and `{}` both have binding {} of set {}",
                row.name, other.name, row.binding, row.set
            ))
            .help("give each its own binding; only a sampled image and a sampler can share one")),
        }
    }

    fn buffer(
        &mut self,
        parameter: &Parameter,
        element: &Type,
        row: Descriptor,
    ) -> Result<Resource> {
        let in_typed_buffer = self.session.known_data(element) == Some(Known::TypedBuffer);
        let ty = if in_typed_buffer { element.inner() } else { element };
        let subject = LayoutSubject {
            in_descriptor_array: row.count != DescriptorCount::One,
            in_typed_buffer,
            in_slice: false,
        };
        let (host, has_cells) =
            (self.shared_type(parameter, ty, subject)?, self.session.changes_when_shared(ty)?);
        let (kind, class, rules) = match parameter.attributes.storage() {
            Some(Storage::Uniform) => {
                (DescriptorKind::UniformBuffer, StorageClass::Uniform, Rules::Uniform)
            }
            _ => (DescriptorKind::StorageBuffer, StorageClass::StorageBuffer, Rules::Storage),
        };
        if rules == Rules::Uniform {
            self.check_fixed_and_read_only("a uniform buffer", ty, &host)?;
        }
        let block = Block::new(&mut self.lowerer.module, parameter.name, &host, 0, rules)?;
        let writable = parameter.passing == Passing::Mutable || has_cells;
        Ok(Resource {
            ty: block.ty,
            class,
            contents: if in_typed_buffer { wrapped(block.contents) } else { block.contents },
            row: Descriptor {
                kind,
                writable,
                minimum_size: host.size,
                element_stride: host.slice_stride().unwrap_or(0),
                ..row
            },
            decorations: ir::Decorations {
                non_writable: rules == Rules::Storage && !writable,
                ..ir::Decorations::default()
            },
        })
    }

    fn handle(
        &mut self,
        parameter: &Parameter,
        element: &Type,
        row: Descriptor,
    ) -> Result<Resource> {
        let ty = handle_type(self.session, element)?;
        let input_attachment_index =
            self.setting(parameter, &parameter.attributes.input_attachment_index)?;
        let kind = match (&ty, input_attachment_index) {
            (ir::Type::Image(image), Some(index)) if image.dimension == Dimension::Subpass => {
                DescriptorKind::InputAttachment(*image, index)
            }
            (ir::Type::Image(image), None) if image.dimension == Dimension::Subpass => {
                return Err(Error::unplaced("an input attachment needs to know which one it is")
                    .help("add `#[shader(input_attachment_index = 0)]`"));
            }
            (_, Some(_)) => {
                return Err(Error::unplaced(
                    "only an input attachment has an `input_attachment_index`",
                )
                .help("use `Image!(subpass, ..)`, or drop the index"));
            }
            (ir::Type::Image(image), None) => DescriptorKind::Image(*image),
            (ir::Type::SampledImage(image), None) => DescriptorKind::CombinedImageSampler(*image),
            (ir::Type::AccelerationStructure, None) => DescriptorKind::AccelerationStructure,
            _ => DescriptorKind::Sampler,
        };
        let access = if let DescriptorKind::Image(image) = kind {
            Some(image.access).filter(|_| !image.sampled)
        } else {
            None
        };
        let (non_writable, non_readable) =
            (access == Some(Access::ReadOnly), access == Some(Access::WriteOnly));
        Ok(Resource {
            ty: self.lowerer.module.intern_type(ty),
            class: StorageClass::UniformConstant,
            contents: Part { steps: Vec::new(), layout: Rc::new(Layout::Handle) },
            row: Descriptor { kind, writable: access.is_some() && !non_writable, ..row },
            decorations: ir::Decorations {
                input_attachment_index,
                non_writable,
                non_readable,
                ..ir::Decorations::default()
            },
        })
    }
}
