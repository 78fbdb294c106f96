//! The module, which interns types and constants and holds the globals and functions.

use rustc_hash::FxHashMap;

use super::{
    Address, Constant, ConstantId, ConstantKind, FloatRules, Function, FunctionId, Global,
    GlobalId, Root, Scalar, Specialization, SpecializationId, Step, Type, TypeId, Value,
};
use crate::op::number;
use crate::spirv::StorageClass;

/// Everything that one entry point may use. What it does not reach is left out of the SPIR-V.
#[derive(Clone, Debug)]
pub struct Module {
    /// What its float operations ask of the device.
    pub floats: FloatRules,
    /// Whether it gets the capabilities that it needs beyond the declared ones, as the code of `debug` mode does.
    pub takes_any_capability: bool,
    /// The source that goes into the SPIR-V, for debuggers.
    pub source: Option<super::SourceMap>,
    pub(crate) types: Vec<Type>,
    pub(crate) constants: Vec<Constant>,
    pub(crate) globals: Vec<Global>,
    pub(crate) specializations: Vec<Specialization>,
    pub(crate) functions: Vec<Function>,
    type_ids: FxHashMap<Type, TypeId>,
    constant_ids: FxHashMap<Constant, ConstantId>,
}

impl Default for Module {
    fn default() -> Self {
        Self::new()
    }
}

impl Module {
    /// An empty module.
    pub fn new() -> Self {
        let primitive = |index: u32| match (Scalar::ALL[index as usize / 4], index % 4 + 1) {
            (scalar, 1) => Type::Scalar(scalar),
            (scalar, lanes) => Type::Vector { scalar, lanes },
        };
        let mut module = Self {
            floats: FloatRules::default(),
            takes_any_capability: false,
            source: None,
            types: (0..TypeId::PRIMITIVES).map(primitive).collect(),
            constants: Vec::new(),
            globals: Vec::new(),
            specializations: Vec::new(),
            functions: Vec::new(),
            type_ids: FxHashMap::default(),
            constant_ids: FxHashMap::default(),
        };
        // These two get the handles that `Value::FALSE` and `Value::TRUE` name.
        module.scalar(Scalar::Bool, 0);
        module.scalar(Scalar::Bool, 1);
        module
    }

    /// The handle of a type.
    pub fn intern_type(&mut self, ty: Type) -> TypeId {
        match ty {
            Type::Scalar(scalar) => TypeId::scalar(scalar),
            Type::Vector { scalar, lanes } => TypeId::vector(scalar, lanes),
            _ => *self.type_ids.entry(ty).or_insert_with_key(|ty| {
                self.types.push(ty.clone());
                TypeId(self.types.len() as u32 - 1)
            }),
        }
    }

    /// The type behind a handle.
    pub fn ty(&self, id: TypeId) -> &Type {
        &self.types[id.index()]
    }

    /// The number of lanes, elements, members or columns of a type, if it has a fixed number of parts.
    pub fn part_count(&self, ty: TypeId) -> Option<u32> {
        match *self.ty(ty) {
            Type::Vector { lanes: count, .. }
            | Type::Array { length: count, .. }
            | Type::Matrix { count, .. } => Some(count),
            Type::Struct { ref members, .. } => Some(members.len() as u32),
            _ => None,
        }
    }

    /// The type of one part of a type. The index matters only for a struct.
    pub fn part_type(&self, ty: TypeId, index: u32) -> Option<TypeId> {
        match *self.ty(ty) {
            Type::Vector { scalar, .. } => Some(TypeId::scalar(scalar)),
            Type::Array { element, .. } | Type::RuntimeArray { element, .. } => Some(element),
            Type::Matrix { column, .. } => Some(column),
            Type::CooperativeMatrix(matrix) => Some(matrix.component.into()),
            Type::Struct { ref members, .. } => members.get(index as usize).map(|member| member.ty),
            _ => None,
        }
    }

    /// The type at an address of a function, or `None` if the path does not fit the root's type.
    pub fn address_type(&self, function: &Function, address: &Address) -> Option<TypeId> {
        let mut ty = match address.root {
            Root::Variable(variable) => function.variables[variable.index()].ty,
            Root::Global(global) => self.global(global).ty,
            Root::Pointer(pointer) => pointer.pointee,
        };
        for step in &address.path {
            ty = match (*step, matches!(self.ty(ty), Type::Struct { .. })) {
                (Step::Member(member), true) => self.part_type(ty, member)?,
                (Step::Index(_), false) => self.part_type(ty, 0)?,
                _ => return None,
            };
        }
        Some(ty)
    }

    /// The storage class of the memory that starts at a root.
    pub fn class(&self, root: Root) -> StorageClass {
        match root {
            Root::Variable(_) => StorageClass::Function,
            Root::Global(global) => self.global(global).class,
            Root::Pointer(_) => StorageClass::PhysicalStorageBuffer,
        }
    }

    fn intern_constant(&mut self, ty: TypeId, kind: ConstantKind) -> ConstantId {
        *self.constant_ids.entry(Constant { ty, kind }).or_insert_with_key(|constant| {
            self.constants.push(constant.clone());
            ConstantId(self.constants.len() as u32 - 1)
        })
    }

    /// The constant behind a handle.
    pub fn constant(&self, id: ConstantId) -> &Constant {
        &self.constants[id.index()]
    }

    /// The scalar constant with these bits, cut to the type's width.
    pub fn scalar(&mut self, scalar: Scalar, bits: u64) -> Value {
        Value::Constant(
            self.intern_constant(
                TypeId::scalar(scalar),
                ConstantKind::Scalar(bits & scalar.mask()),
            ),
        )
    }

    /// A `u32` constant.
    pub fn u32(&mut self, value: u32) -> Value {
        self.scalar(Scalar::U32, value.into())
    }

    /// An `i32` constant.
    pub fn i32(&mut self, value: i32) -> Value {
        self.scalar(Scalar::I32, value as u64)
    }

    /// An `f32` constant.
    pub fn f32(&mut self, value: f32) -> Value {
        self.scalar(Scalar::F32, value.to_bits().into())
    }

    /// The constant of a float type that is nearest to `value`.
    pub fn float(&mut self, scalar: Scalar, value: f64) -> Value {
        self.scalar(scalar, number::from_float(scalar, value))
    }

    /// The scalar or vector constant that has these bits in every lane.
    pub fn splat(&mut self, ty: TypeId, bits: u64) -> Value {
        self.primitive(ty, [bits; 4])
    }

    pub(crate) fn primitive(&mut self, ty: TypeId, lanes: [u64; 4]) -> Value {
        let scalar = ty.lane().expect("only scalars and vectors have lanes");
        if ty.lanes() == 1 {
            return self.scalar(scalar, lanes[0]);
        }
        let lane = |&bits: &u64| {
            self.intern_constant(scalar.into(), ConstantKind::Scalar(bits & scalar.mask()))
        };
        let parts = lanes[..ty.lanes() as usize].iter().map(lane).collect();
        Value::Constant(self.intern_constant(ty, ConstantKind::Composite(parts)))
    }

    /// The constant of any type whose bits are all zero.
    pub fn zero(&mut self, ty: TypeId) -> Value {
        if ty.is_primitive() {
            self.splat(ty, 0)
        } else {
            Value::Constant(self.intern_constant(ty, ConstantKind::Zero))
        }
    }

    /// The vector, array or struct with one constant for each of its parts; `None` if one is not constant.
    pub fn composite(&mut self, ty: TypeId, parts: &[Value]) -> Option<Value> {
        let constant = |part: &Value| if let Value::Constant(id) = *part { Some(id) } else { None };
        let parts: Vec<_> = parts.iter().map(constant).collect::<Option<_>>()?;
        let is_zero = !ty.is_primitive() && parts.iter().all(|&part| self.is_zero(part));
        let kind = if is_zero { ConstantKind::Zero } else { ConstantKind::Composite(parts) };
        Some(Value::Constant(self.intern_constant(ty, kind)))
    }

    fn is_zero(&self, id: ConstantId) -> bool {
        self.constant(id).kind == ConstantKind::Zero
            || self.lanes(Value::Constant(id)) == Some([0; 4])
    }

    /// A lane, an element or a member of a constant; `None` if it is not constant or has no such part.
    pub fn part(&mut self, value: Value, index: u32) -> Option<Value> {
        let Value::Constant(id) = value else { return None };
        let Constant { ty, ref kind } = *self.constant(id);
        match kind {
            ConstantKind::Composite(parts) => {
                parts.get(index as usize).map(|&part| Value::Constant(part))
            }
            ConstantKind::Zero if index < self.part_count(ty)? => {
                Some(self.zero(self.part_type(ty, index)?))
            }
            _ => None,
        }
    }

    /// The bits of a scalar constant, zero-extended.
    pub fn bits(&self, value: Value) -> Option<u64> {
        let Value::Constant(id) = value else { return None };
        if let ConstantKind::Scalar(bits) = self.constant(id).kind { Some(bits) } else { None }
    }

    /// The bits of each lane of a scalar or vector constant, and zero for the lanes that it lacks.
    pub(crate) fn lanes(&self, value: Value) -> Option<[u64; 4]> {
        let Value::Constant(id) = value else { return None };
        let constant = self.constant(id);
        match &constant.kind {
            ConstantKind::Scalar(bits) => Some([*bits, 0, 0, 0]),
            ConstantKind::Composite(parts) if constant.ty.is_primitive() => {
                let mut lanes = [0; 4];
                for (lane, &part) in lanes.iter_mut().zip(parts) {
                    *lane = self.bits(Value::Constant(part))?;
                }
                Some(lanes)
            }
            _ => None,
        }
    }

    /// Adds a global.
    pub fn add_global(&mut self, global: Global) -> GlobalId {
        self.globals.push(global);
        GlobalId(self.globals.len() as u32 - 1)
    }

    /// The global behind a handle.
    pub fn global(&self, id: GlobalId) -> &Global {
        &self.globals[id.index()]
    }

    /// Whether one of its variables is this builtin.
    pub fn has_builtin(&self, builtin: crate::spirv::BuiltIn) -> bool {
        self.globals.iter().any(|global| global.decorations.builtin == Some(builtin))
    }

    /// The global behind a handle, to change.
    pub fn global_mut(&mut self, id: GlobalId) -> &mut Global {
        &mut self.globals[id.index()]
    }

    /// Adds a specialization constant.
    pub fn add_specialization(&mut self, specialization: Specialization) -> SpecializationId {
        self.specializations.push(specialization);
        SpecializationId(self.specializations.len() as u32 - 1)
    }

    /// The specialization constant behind a handle.
    pub fn specialization(&self, id: SpecializationId) -> &Specialization {
        &self.specializations[id.index()]
    }

    pub(crate) fn add_function(&mut self, function: Function) -> FunctionId {
        self.functions.push(function);
        FunctionId(self.functions.len() as u32 - 1)
    }

    /// The function behind a handle.
    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.index()]
    }
}
