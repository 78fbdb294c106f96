//! A type as a tree of scalars, with the source text that builds it and takes it apart.

use shader::half::f16;

/// A scalar type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bool,
    /// A `usize`, which is kept small because its width differs.
    Index,
    Integer {
        bits: u32,
        is_signed: bool,
    },
    Float {
        bits: u32,
    },
}

impl Kind {
    pub fn bits(self) -> u32 {
        match self {
            Self::Bool => 1,
            Self::Index => 32,
            Self::Integer { bits, .. } | Self::Float { bits } => bits,
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Bool => "bool".to_owned(),
            Self::Index => "usize".to_owned(),
            Self::Integer { bits, is_signed } => {
                format!("{}{bits}", if is_signed { 'i' } else { 'u' })
            }
            Self::Float { bits } => format!("f{bits}"),
        }
    }

    /// The capability that a shader needs to compute with it.
    pub fn capability(self) -> Option<String> {
        match self {
            Self::Integer { bits, .. } if bits != 32 => Some(format!("Int{bits}")),
            Self::Float { bits } if bits != 32 => Some(format!("Float{bits}")),
            _ => None,
        }
    }

    /// The number with these bits, if this is a float.
    pub fn float(self, bits: u64) -> Option<f64> {
        match self {
            Self::Float { bits: 16 } => Some(f16::from_bits(bits as u16).to_f64()),
            Self::Float { bits: 32 } => Some(f32::from_bits(bits as u32).into()),
            Self::Float { .. } => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    /// The bits of the nearest float of this width.
    pub fn float_bits(self, number: f64) -> u64 {
        match self.bits() {
            16 => f16::from_f64(number).to_bits().into(),
            32 => (number as f32).to_bits().into(),
            _ => number.to_bits(),
        }
    }

    /// Whether every device has this value: it is no infinity, NaN or subnormal number.
    pub fn is_portable(self, bits: u64) -> bool {
        let smallest = match self.bits() {
            16 => f16::MIN_POSITIVE.to_f64(),
            32 => f32::MIN_POSITIVE.into(),
            _ => f64::MIN_POSITIVE,
        };
        self.float(bits)
            .is_none_or(|number| number == 0.0 || (number.is_finite() && number.abs() >= smallest))
    }

    fn show(self, bits: u64) -> String {
        let unused = 64 - self.bits();
        match (self, self.float(bits)) {
            (_, Some(number)) => format!("{number:?}"),
            (Self::Integer { is_signed: true, .. }, _) => {
                ((bits << unused) as i64 >> unused).to_string()
            }
            _ => bits.to_string(),
        }
    }
}

/// A type. In each text, `#` stands for an expression.
#[derive(Clone, Debug)]
pub enum Shape {
    Scalar(Kind),
    /// `build` makes it from the list of its parts, and each part has the text that reads it.
    Composite {
        build: String,
        parts: Vec<(String, Shape)>,
    },
    /// A flag, and then the value or zeros.
    Optional(Box<Shape>),
}

impl Shape {
    pub fn composite(
        build: impl Into<String>,
        parts: impl IntoIterator<Item = (String, Self)>,
    ) -> Self {
        Self::Composite { build: build.into(), parts: parts.into_iter().collect() }
    }

    /// Its scalars, in order.
    pub fn kinds(&self) -> Vec<Kind> {
        match self {
            Self::Scalar(kind) => vec![*kind],
            Self::Composite { parts, .. } => {
                parts.iter().flat_map(|(_, part)| part.kinds()).collect()
            }
            Self::Optional(value) => [vec![Kind::Bool], value.kinds()].concat(),
        }
    }

    pub fn show(&self, scalars: &[u64]) -> String {
        let shown: Vec<_> =
            self.kinds().iter().zip(scalars).map(|(kind, &bits)| kind.show(bits)).collect();
        format!("[{}]", shown.join(", "))
    }
}
