//! The methods of images.

use shader_interface::ImageType;
use shader_ir::{self as ir, ImageAccess, ImageOp, Op, TypeId};

use super::Call;
use crate::error::{Error, Result};
use crate::lower::{Flow, Lowerer, Memory, Place, Value, handle, primitive_type};

/// One image descriptor.
pub(super) struct Image {
    pub address: ir::Address,
    pub ty: ImageType,
    /// False if it was reached by an index past a fixed array, so that a write is dropped.
    pub in_range: ir::Value,
}

impl Image {
    pub fn access(&self, op: ImageOp) -> ImageAccess {
        ImageAccess::new(op, self.address.clone())
    }
}

/// The parts of a `SampleParams`, each without values if it is absent.
struct Operands {
    level: Vec<ir::Value>,
    offset: Option<ir::Value>,
    sample: Option<ir::Value>,
}

impl Operands {
    fn new(params: &Value) -> Result<Self> {
        let [level, offset, sample] = params.parts() else {
            return Err(Error::internal("image operands of another shape"));
        };
        Ok(Self {
            level: level.leaves(),
            offset: offset.leaves().pop(),
            sample: sample.leaves().pop(),
        })
    }
}

impl Lowerer<'_> {
    pub(super) fn image_intrinsic(&mut self, call: &Call<'_>) -> Flow<Value> {
        let (receiver, arguments) = call.arguments.split_first().ok_or_else(|| call.unknown())?;
        if call.name == "image_position" {
            let position = self.as_signed(receiver.plain()?);
            return Ok(Value::Plain(self.with_lanes(position, 3)));
        }
        let handle = self.load(receiver.referent()?)?;
        self.for_each_image(&handle, &mut |this, image| match arguments {
            [Value::Reference(sampler), arguments @ ..] => {
                this.for_each_option(sampler, &mut |this, sampler| {
                    this.image_method(
                        call,
                        image,
                        Some(descriptor(sampler)?.address.clone()),
                        arguments,
                    )
                })
            }
            _ => this.image_method(call, image, None, arguments),
        })
    }

    /// Runs `build` on the image that a handle stands for at run time.
    pub(super) fn for_each_image(
        &mut self,
        handle: &Value,
        build: &mut dyn FnMut(&mut Self, &Image) -> Flow<Value>,
    ) -> Flow<Value> {
        self.for_each_option(handle.referent()?, &mut |this, place| {
            let Memory { address, in_range, .. } = descriptor(place)?;
            let (ir::Type::Image(ty) | ir::Type::SampledImage(ty)) =
                *this.module.ty(this.builder.address_type(&this.module, address))
            else {
                return Err(Error::internal("a descriptor that is not an image").into());
            };
            build(
                this,
                &Image {
                    address: address.clone(),
                    ty,
                    in_range: in_range.unwrap_or(ir::Value::TRUE),
                },
            )
        })
    }

    fn image_method(
        &mut self,
        call: &Call<'_>,
        image: &Image,
        sampler: Option<ir::Address>,
        arguments: &[Value],
    ) -> Flow<Value> {
        let result = primitive_type(call.result).ok_or_else(|| call.unknown());
        let with_sampler = |op| ImageAccess { sampler: sampler.clone(), ..image.access(op) };
        let access = match (call.name, arguments) {
            ("image_sample", _) => self.sample(call, with_sampler(ImageOp::Sample), arguments)?,
            ("image_sample_projective", _) => {
                self.sample(call, with_sampler(ImageOp::SampleProjective), arguments)?
            }
            ("image_gather", [at, selector, params]) => {
                let (coordinate, offset) = (Some(at.plain()?), Operands::new(params)?.offset);
                let access = ImageAccess { coordinate, offset, ..with_sampler(ImageOp::Gather) };
                return self.gather(access, selector.plain()?, result?).map(Value::Plain);
            }
            ("image_fetch", [position, params]) => {
                self.fetch(image, position.plain()?, &Operands::new(params)?)
            }
            ("image_read", [position, sample @ ..]) => {
                let texel = self.nearest_texel(image, position.plain()?, optional(sample)?, None);
                ImageAccess {
                    coordinate: Some(texel.coordinate),
                    sample: texel.sample,
                    ..image.access(ImageOp::Read)
                }
            }
            ("image_write", [position, sample @ .., value]) => {
                let texel = ir::Texel { coordinate: position.plain()?, sample: optional(sample)? };
                return self.write_texel(image, texel, value.plain()?).map(|()| Value::unit());
            }
            ("image_read_subpass", [argument]) => self.read_subpass(image, argument.plain()?)?,
            ("image_query_lod", [at]) => {
                ImageAccess { coordinate: Some(at.plain()?), ..with_sampler(ImageOp::QueryLod) }
            }
            ("image_query_size", level) => {
                ImageAccess { lod: optional(level)?, ..image.access(ImageOp::QuerySize) }
            }
            ("image_query_levels", []) => image.access(ImageOp::QueryLevels),
            ("image_query_samples", []) => image.access(ImageOp::QuerySamples),
            _ => return Err(call.unknown().into()),
        };
        let result = result?;
        let gives_texel = !call.name.starts_with("image_query") && access.depth_reference.is_none();
        let found = self.image_result(
            access,
            if gives_texel { TypeId::vector(image.ty.texel, 4) } else { result },
        );
        Ok(Value::Plain(self.with_lanes(found, result.lanes())))
    }

    /// Adds an access whose result has the type `ty`.
    pub(super) fn image_result(&mut self, access: ImageAccess, ty: TypeId) -> ir::Value {
        let result = self.builder.register(ty);
        self.builder
            .push(ir::Kind::Image(Box::new(ImageAccess { result: Some(result), ..access })));
        result.into()
    }

    fn sample(
        &mut self,
        call: &Call<'_>,
        mut access: ImageAccess,
        arguments: &[Value],
    ) -> Result<ImageAccess> {
        let [at, depth @ .., params] = arguments else { return Err(call.unknown()) };
        let (operands, params_type) =
            (Operands::new(params)?, self.parameter_type(call, call.arguments.len() - 1)?);
        match *operands.level {
            [bias] if handle::name(self.session, params_type.inner()) == "Bias" => {
                access.bias = Some(bias)
            }
            [lod] => access.lod = Some(lod),
            [dx, dy] => access.gradient = Some([dx, dy]),
            _ => {}
        }
        let (coordinate, depth_reference) = (Some(at.plain()?), optional(depth)?);
        Ok(ImageAccess { coordinate, depth_reference, offset: operands.offset, ..access })
    }

    /// `selector` is a depth to compare with, or the number of a channel.
    fn gather(&mut self, access: ImageAccess, selector: ir::Value, ty: TypeId) -> Flow<ir::Value> {
        if self.ir_type(selector) == TypeId::F32 {
            return Ok(
                self.image_result(ImageAccess { depth_reference: Some(selector), ..access }, ty)
            );
        }
        if let Some(channel @ 4..) = self.module.bits(selector) {
            let error = Error::unplaced(format!("a texel has no component {channel} to gather"));
            return Err(error.help("the components are 0, 1, 2 and 3").into());
        }
        Ok(self.gather_from(&access, selector, 0, ty)?.plain()?)
    }

    /// SPIR-V takes only a constant channel, so any other is compared with each from `first` on.
    fn gather_from(
        &mut self,
        access: &ImageAccess,
        channel: ir::Value,
        first: u32,
        ty: TypeId,
    ) -> Flow<Value> {
        let component = self.module.u32(first);
        let is_chosen =
            if first == 3 { ir::Value::TRUE } else { self.compare(Op::Equal, channel, component) };
        self.choose(is_chosen, &mut |this, is_chosen| match is_chosen {
            true => Ok(Value::Plain(
                this.image_result(ImageAccess { component: Some(component), ..access.clone() }, ty),
            )),
            false => this.gather_from(access, channel, first + 1, ty),
        })
    }

    /// The offset becomes part of the position, so that the bounds check sees it.
    fn fetch(
        &mut self,
        image: &Image,
        mut position: ir::Value,
        operands: &Operands,
    ) -> ImageAccess {
        if let Some(offset) = operands.offset {
            let (signed, offset) =
                (self.as_signed(position), self.with_lanes(offset, self.ir_type(position).lanes()));
            position = self.combine(Op::Add, signed, offset);
        }
        let lod = operands
            .level
            .first()
            .map(|level| self.nearest_below(image, ImageOp::QueryLevels, *level));
        let texel = self.nearest_texel(image, position, operands.sample, lod);
        ImageAccess {
            coordinate: Some(texel.coordinate),
            sample: texel.sample,
            lod,
            ..image.access(ImageOp::Fetch)
        }
    }

    fn write_texel(&mut self, image: &Image, texel: ir::Texel, value: ir::Value) -> Flow<()> {
        let (exists, value) = (self.texel_exists(image, texel), self.with_lanes(value, 4));
        let (coordinate, sample) = (Some(texel.coordinate), texel.sample);
        let access =
            ImageAccess { coordinate, sample, texel: Some(value), ..image.access(ImageOp::Write) };
        self.when(exists, |this| {
            this.builder.push(ir::Kind::Image(Box::new(access)));
            Ok(())
        })
    }

    /// `argument` is the sample of a multisampled attachment, and otherwise a coordinate that has no effect.
    fn read_subpass(&mut self, image: &Image, argument: ir::Value) -> Result<ImageAccess> {
        let here = self.module.zero(TypeId::vector(ir::Scalar::I32, 2));
        if !image.ty.multisampled && argument.is_constant() && self.as_signed(argument) != here {
            return Err(Error::unplaced("an input attachment can only be read at the fragment's own position")
                .help("pass `IVec2::ZERO`; to read other texels, bind the image as `Image!(2D, type=f32, sampled)`"));
        }
        let sample = image.ty.multisampled.then_some(argument);
        Ok(ImageAccess { coordinate: Some(here), sample, ..image.access(ImageOp::Read) })
    }

    /// The first `count` lanes of a scalar or a vector, with zeros for those that it lacks.
    pub(super) fn with_lanes(&mut self, value: ir::Value, count: u32) -> ir::Value {
        let ty = self.ir_type(value);
        let Some(scalar) = ty.lane().filter(|_| ty.lanes() != count) else { return value };
        let (op, rest) = match count.checked_sub(ty.lanes()) {
            Some(missing) => {
                (Op::Construct, vec![self.module.zero(scalar.into()); missing as usize])
            }
            None if count == 1 => return self.builder.extract(&mut self.module, value, 0),
            None => (Op::Shuffle, (0..count).map(|lane| self.module.u32(lane)).collect()),
        };
        self.operation(op, &[vec![value], rest].concat(), TypeId::vector(scalar, count))
    }

    fn as_signed(&mut self, position: ir::Value) -> ir::Value {
        self.operation(
            Op::Convert,
            &[position],
            TypeId::vector(ir::Scalar::I32, self.ir_type(position).lanes()),
        )
    }
}

fn descriptor(place: &Place) -> Result<&Memory> {
    match place {
        Place::Memory(memory) => Ok(memory),
        _ => Err(Error::internal("an image or a sampler that is not a descriptor")),
    }
}

/// The number in a list of at most one.
fn optional(values: &[Value]) -> Result<Option<ir::Value>> {
    values.first().map(Value::plain).transpose()
}
