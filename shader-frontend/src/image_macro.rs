//! The arguments of `Image!(..)`, turned into the image type that they spell.

use proc_macro2::{Span, TokenStream, TokenTree};
use shader_interface::{Dimension, Format, Scalar};
use syn::{Error, Result};

use crate::macro_rules::without_marks;

const OPTIONS: &[&str] = &[
    "type",
    "format",
    "components",
    "sampled",
    "arrayed",
    "multisampled",
    "depth",
    "read_only",
    "write_only",
];

/// The type that `Image!(tokens)` stands for in a shader, as source text.
pub(crate) fn expand(tokens: TokenStream) -> Result<String> {
    image_type(tokens, "__library::shader")
}

/// The type that `Image!(tokens)` stands for, as source text in which `root` is the path of the `shader` crate.
pub fn image_type(tokens: TokenStream, root: &str) -> Result<String> {
    let options = Options::parse(tokens)?;
    let (shape, format, usage) = (options.shape()?, options.format(root)?, options.usage()?);
    let module = format!("{root}::image");
    Ok(format!(
        "{module}::Image<{module}::shape::{shape}, {module}::format::{format}, {module}::usage::{usage}>"
    ))
}

/// One word between the commas, with the place to report it at.
struct Word {
    text: String,
    span: Span,
}

impl Word {
    fn new(token: TokenTree) -> Self {
        // A fragment that another macro passes on is wrapped in an invisible group, which prints as its contents.
        Self { text: without_marks(token.to_string().trim()).to_owned(), span: token.span() }
    }

    fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(self.span, message)
    }
}

/// An option as it was written: `name` or `name=value`.
struct Setting {
    name: Word,
    value: Option<Word>,
}

impl Setting {
    fn parse(tokens: &[TokenTree]) -> Result<Self> {
        let word = |token: &TokenTree| Word::new(token.clone());
        match tokens {
            [name] => Ok(Self { name: word(name), value: None }),
            [name, TokenTree::Punct(equals), value] if equals.as_char() == '=' => {
                Ok(Self { name: word(name), value: Some(word(value)) })
            }
            _ => {
                let span = tokens.first().map_or_else(Span::call_site, TokenTree::span);
                Err(Error::new(span, "expected `name` or `name=value`, and then a comma"))
            }
        }
    }

    fn value(&self, example: &str) -> Result<&Word> {
        let name = &self.name;
        self.value.as_ref().ok_or_else(|| {
            name.error(format!("this needs a value, such as `{}={example}`", name.text))
        })
    }

    fn is_on(&self) -> Result<bool> {
        let Some(value) = &self.value else { return Ok(true) };
        value.text.parse().map_err(|_| value.error("expected `true` or `false`"))
    }
}

struct Options {
    dimension: Dimension,
    settings: Vec<Setting>,
}

impl Options {
    fn parse(tokens: TokenStream) -> Result<Self> {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let is_comma =
            |token: &TokenTree| matches!(token, TokenTree::Punct(comma) if comma.as_char() == ',');
        let mut parts = tokens.split(is_comma).filter(|part| !part.is_empty());
        let first = parts.next().ok_or_else(|| {
            Error::new(
                Span::call_site(),
                "describe the image, as in `Image!(2D, type=f32, sampled)`",
            )
        })?;
        let mut options =
            Self { dimension: dimension(&Setting::parse(first)?.name)?, settings: Vec::new() };
        for part in parts {
            let setting = Setting::parse(part)?;
            let name = &setting.name;
            if !OPTIONS.contains(&name.text.as_str()) {
                let known = OPTIONS.join("`, `");
                return Err(name.error(format!(
                    "an image has no option `{}`; there are `{known}`",
                    name.text
                )));
            }
            if options.get(&name.text).is_some() {
                return Err(name.error(format!("`{}` is given twice", name.text)));
            }
            options.settings.push(setting);
        }
        Ok(options)
    }

    fn get(&self, name: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.name.text == name)
    }

    /// The name of a switch, if it is given and not `false`.
    fn switch(&self, name: &str) -> Result<Option<&Word>> {
        let Some(setting) = self.get(name) else { return Ok(None) };
        Ok(setting.is_on()?.then_some(&setting.name))
    }

    fn shape(&self) -> Result<&'static str> {
        let dimension = self.dimension.name();
        match (self.dimension, self.switch("arrayed")?, self.switch("multisampled")?) {
            (Dimension::OneD, None, None) => Ok("D1"),
            (Dimension::OneD, Some(_), None) => Ok("D1Array"),
            (Dimension::TwoD, None, None) => Ok("D2"),
            (Dimension::TwoD, Some(_), None) => Ok("D2Array"),
            (Dimension::TwoD, None, Some(_)) => Ok("D2Multisampled"),
            (Dimension::TwoD, Some(_), Some(_)) => Ok("D2MultisampledArray"),
            (Dimension::ThreeD, None, None) => Ok("D3"),
            (Dimension::Cube, None, None) => Ok("Cube"),
            (Dimension::Cube, Some(_), None) => Ok("CubeArray"),
            (Dimension::Buffer, None, None) => Ok("Buffer"),
            (Dimension::Subpass, None, None) => Ok("Subpass"),
            (Dimension::Subpass, None, Some(_)) => Ok("SubpassMultisampled"),
            (Dimension::ThreeD | Dimension::Buffer | Dimension::Subpass, Some(word), _) => Err(word.error(format!(
                "Vulkan has no arrayed `{dimension}` images; only `1D`, `2D` and `cube` images have layers"
            ))),
            (_, _, Some(word)) => Err(word.error(format!(
                "Vulkan has no multisampled `{dimension}` images; only `2D` and `subpass` images have samples"
            ))),
        }
    }

    fn format(&self, root: &str) -> Result<String> {
        let components = self.get("components");
        match (self.get("format"), self.get("type")) {
            (Some(format), None) => match components {
                Some(extra) => Err(extra
                    .name
                    .error("the format decides the components; leave `components` out")),
                None if self.dimension == Dimension::Subpass => Err(format.name.error(
                    "an input attachment cannot name a format; use `type=f32`, `i32` or `u32`",
                )),
                None => named_format(format.value("rgba8")?).map(|format| format!("{format:?}")),
            },
            (None, Some(channel)) => {
                Ok(format!("Unknown<{}>", texel(channel.value("f32")?, components, root)?))
            }
            (Some(_), Some(extra)) => {
                Err(extra.name.error("the format decides the type; give only one of them"))
            }
            (None, None) => Err(Error::new(
                Span::call_site(),
                "say what the texels are: `type=f32`, `type=i32`, `type=u32`, or a format such as `format=rgba8`",
            )),
        }
    }

    fn usage(&self) -> Result<&'static str> {
        let (read_only, write_only) = (self.switch("read_only")?, self.switch("write_only")?);
        let (sampled, depth) = (self.switch("sampled")?, self.switch("depth")?);
        if self.dimension == Dimension::Subpass {
            return match sampled.or(write_only) {
                Some(word) => Err(word
                    .error(format!("an input attachment cannot be `{}`; leave it out", word.text))),
                None => Ok("ReadOnly"),
            };
        }
        match (sampled, read_only, write_only) {
            (_, Some(_), Some(word)) => {
                Err(word.error("leave out both `read_only` and `write_only` to do both"))
            }
            (Some(_), Some(word), _) | (Some(_), _, Some(word)) => Err(word.error(format!(
                "`{}` is for storage images; leave out either it or `sampled`",
                word.text
            ))),
            (Some(_), None, None) => Ok(if depth.is_some() { "SampledDepth" } else { "Sampled" }),
            (None, None, None) if self.get("sampled").is_none() => Err(Error::new(
                Span::call_site(),
                "add `sampled` for a texture, or `sampled=false` for a storage image",
            )),
            (None, ..) => match depth {
                Some(word) => {
                    Err(word.error("a storage image cannot hold depth; declare it with `sampled`"))
                }
                None if read_only.is_some() => Ok("ReadOnly"),
                None if write_only.is_some() => Ok("WriteOnly"),
                None => Ok("ReadWrite"),
            },
        }
    }
}

fn dimension(word: &Word) -> Result<Dimension> {
    let found = Dimension::ALL.iter().copied().find(|dimension| dimension.name() == word.text);
    found.ok_or_else(|| match word.text.as_str() {
        "rect" => word.error(
            "Vulkan has no `rect` images; use `2D` and a sampler with unnormalized coordinates",
        ),
        _ => word.error(
            "an image starts with its shape: `1D`, `2D`, `3D`, `cube`, `buffer` or `subpass`",
        ),
    })
}

fn named_format(word: &Word) -> Result<Format> {
    Format::from_name(&word.text).filter(|format| *format != Format::Unknown).ok_or_else(|| {
        word.error(format!(
            "a shader cannot name the format `{}`; formats are spelled as in GLSL (`rgba8`, `rg16f`, `r32ui`), \
             and `type=f32` instead takes any float format, BGRA and sRGB included",
            word.text
        ))
    })
}

/// The texel type of an image that names no format.
fn texel(channel: &Word, components: Option<&Setting>, root: &str) -> Result<String> {
    let channels = [(Scalar::F32, ""), (Scalar::I32, "I"), (Scalar::U32, "U")];
    let (scalar, prefix) = channels.into_iter().find(|(scalar, _)| scalar.name() == channel.text).ok_or_else(|| {
        channel.error("`type` is `f32`, `i32` or `u32`; for 64-bit texels use `format=r64i` or `format=r64ui`")
    })?;
    let count = components.map(|setting| setting.value("4")).transpose()?;
    match count.map(|count| (count, count.text.as_str())) {
        None => Ok(format!("{root}::glam::{prefix}Vec4")),
        Some((_, "1")) => Ok(scalar.name().to_owned()),
        Some((_, count @ ("2" | "3" | "4"))) => Ok(format!("{root}::glam::{prefix}Vec{count}")),
        Some((count, _)) => Err(count.error("a texel has 1 to 4 components")),
    }
}
