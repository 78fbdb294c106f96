//! The methods of storage images and input attachments.

impl<S: Shape, F: Format, U> Image<S, F, U> {
    #[intrinsic(image_read)]
    pub fn read<P>(&self, position: P) -> F::Texel;

    #[intrinsic(image_read)]
    pub fn read_sample<P>(&self, position: P, sample: u32) -> F::Texel;

    #[intrinsic(image_write)]
    pub fn write<P>(&self, position: P, texel: F::Texel);

    #[intrinsic(image_write)]
    pub fn write_sample<P>(&self, position: P, sample: u32, texel: F::Texel);

    #[intrinsic(image_read_subpass)]
    pub fn read_subpass<P>(&self, here: P) -> F::Texel;

    #[intrinsic(image_read_subpass)]
    pub fn read_subpass_sample(&self, sample: u32) -> F::Texel;
}
