//! Formats scalars as `core::fmt` does. Its options cannot be chosen at run time, so it gives only the digits.

use std::fmt::{Debug, Display, LowerExp};

use shader_interface::{Alignment, Notation, Scalar, Style};

/// A [`Style`] whose width and precision are known.
#[derive(Clone, Copy)]
pub(super) struct Options {
    pub style: Style,
    pub width: usize,
    pub precision: Option<usize>,
}

impl Options {
    /// `{}`.
    pub const PLAIN: Self = Self { style: Style::PLAIN, width: 0, precision: None };

    /// The scalar that has these bits.
    pub fn scalar(&self, scalar: Scalar, bits: u64) -> String {
        match scalar {
            Scalar::Bool => self.text(if bits == 0 { "false" } else { "true" }),
            Scalar::F16 | Scalar::F32 => self.float(f32::from_bits(bits as u32)),
            Scalar::F64 => self.float(f64::from_bits(bits)),
            _ => self.integer(scalar, bits & scalar.mask()),
        }
    }

    /// A string, which the precision shortens.
    pub fn text(&self, text: &str) -> String {
        let shortened = text.chars().take(self.precision.unwrap_or(usize::MAX)).collect();
        self.padded(shortened, Alignment::Left)
    }

    fn integer(&self, scalar: Scalar, bits: u64) -> String {
        let is_negative = scalar.is_signed_integer() && bits >> (scalar.bits() - 1) == 1;
        let number = i128::from(bits) - (i128::from(is_negative) << scalar.bits());
        let (prefix, digits) = match self.style.notation {
            Notation::LowerHex | Notation::LowerHexDebug => ("0x", format!("{bits:x}")),
            Notation::UpperHex | Notation::UpperHexDebug => ("0x", format!("{bits:X}")),
            Notation::Octal => ("0o", format!("{bits:o}")),
            Notation::Binary => ("0b", format!("{bits:b}")),
            Notation::LowerExp | Notation::UpperExp => ("", self.with_exponent(number)),
            _ => ("", number.to_string()),
        };
        self.signed(if self.style.is_alternate { prefix } else { "" }, &digits)
    }

    fn float(&self, number: impl Debug + Display + LowerExp) -> String {
        let digits = match (self.style.notation, self.precision) {
            (Notation::LowerExp | Notation::UpperExp, _) => self.with_exponent(number),
            (_, Some(precision)) => format!("{number:.precision$}"),
            (Notation::Display, None) => number.to_string(),
            (_, None) => format!("{number:?}"),
        };
        self.signed("", &digits)
    }

    fn with_exponent(&self, number: impl LowerExp) -> String {
        let digits = match self.precision {
            Some(precision) => format!("{number:.precision$e}"),
            None => format!("{number:e}"),
        };
        if self.style.notation == Notation::UpperExp { digits.replace('e', "E") } else { digits }
    }

    /// Puts the sign of `digits` before the prefix, and any zeros after it.
    fn signed(&self, prefix: &str, digits: &str) -> String {
        let (sign, digits) = match digits.strip_prefix('-') {
            Some(magnitude) => ("-", magnitude),
            None if self.style.has_sign && digits != "NaN" => ("+", digits),
            None => ("", digits),
        };
        if self.style.pads_with_zeros {
            let width = self.width.saturating_sub(sign.len() + prefix.len());
            return format!("{sign}{prefix}{digits:0>width$}");
        }
        self.padded(format!("{sign}{prefix}{digits}"), Alignment::Right)
    }

    fn padded(&self, text: String, usual: Alignment) -> String {
        let missing = self.width.saturating_sub(text.chars().count());
        let before = match self.style.alignment.unwrap_or(usual) {
            Alignment::Left => 0,
            Alignment::Center => missing / 2,
            Alignment::Right => missing,
        };
        let fill = |count| self.style.fill.to_string().repeat(count);
        [fill(before), text, fill(missing - before)].concat()
    }
}
