//! Error messages that can be put together while a constant is evaluated.

use shader_interface::{Descriptor, DescriptorCount, DescriptorKind, Entry, Scalar};

const CAPACITY: usize = 640;

/// A string of bounded length. What does not fit is left out, a whole piece at a time.
pub(crate) struct Message {
    bytes: [u8; CAPACITY],
    length: usize,
}

impl Message {
    pub(crate) const fn new(text: &str) -> Self {
        Self { bytes: [0; CAPACITY], length: 0 }.text(text)
    }

    pub(crate) const fn text(self, text: &str) -> Self {
        self.bytes(text.as_bytes())
    }

    const fn bytes(mut self, bytes: &[u8]) -> Self {
        if bytes.len() <= CAPACITY - self.length {
            let free = self.bytes.split_at_mut(self.length).1;
            free.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
            self.length += bytes.len();
        }
        self
    }

    /// Appends a name in backticks.
    pub(crate) const fn name(self, name: &str) -> Self {
        self.text("`").text(name).text("`")
    }

    pub(crate) const fn number(self, number: u32) -> Self {
        let head = if number >= 10 { self.number(number / 10) } else { self };
        head.bytes(&[b'0' + (number % 10) as u8])
    }

    /// Appends "the vertex shader `name`".
    pub(crate) const fn entry(self, entry: &Entry) -> Self {
        let stage = self.text("the ").text(entry.interface.stage.name());
        stage.text(" shader `").bytes(entry.name.to_bytes()).text("`")
    }

    /// Appends "set 0, binding 1".
    pub(crate) const fn place(self, set: u32, binding: u32) -> Self {
        self.text("set ").number(set).text(", binding ").number(binding)
    }

    /// Appends "`f32`" or "3 × `f32`".
    pub(crate) const fn vector(self, scalar: Scalar, components: u32) -> Self {
        let count = if components > 1 { self.number(components).text(" × ") } else { self };
        count.name(scalar.name())
    }

    /// Appends "storage image (2D, rgba8), 4 of them".
    pub(crate) const fn kind(mut self, kind: DescriptorKind, count: DescriptorCount) -> Self {
        self = self.text(kind.name());
        if let Some(image) = kind.image() {
            let format = match image.format.texel() {
                Some(_) => image.format.name(),
                None => image.texel.name(),
            };
            self = self.text(" (").text(image.dimension.name());
            self = self.text(if image.arrayed { ", arrayed" } else { "" });
            self = self.text(if image.multisampled { ", multisampled" } else { "" });
            self = self.text(", ").text(format).text(")");
        }
        match count {
            DescriptorCount::One => self,
            DescriptorCount::Fixed(length) => self.text(", an array of ").number(length),
            DescriptorCount::Runtime => self.text(", a runtime array"),
        }
    }

    /// Appends "`camera` (uniform buffer, 64 bytes)".
    pub(crate) const fn descriptor(mut self, descriptor: &Descriptor) -> Self {
        self = self.name(descriptor.name).text(" (").kind(descriptor.kind, descriptor.count);
        if descriptor.minimum_size > 0 {
            self = self.text(", ").number(descriptor.minimum_size).text(" bytes");
        }
        if descriptor.element_stride > 0 {
            self = self.text(", elements of ").number(descriptor.element_stride).text(" bytes");
        }
        self.text(")")
    }

    pub(crate) const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => text,
            Err(_) => "an entry point's name is not UTF-8",
        }
    }

    /// Stops compilation, or the program, with this message.
    #[track_caller]
    pub(crate) const fn raise(&self) -> ! {
        panic!("{}", self.as_str())
    }
}
