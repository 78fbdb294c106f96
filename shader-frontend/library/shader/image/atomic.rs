//! Atomic operations on the texels of storage images.

/// One texel of an image. Its position always has three lanes, so that the image alone decides the type.
#[derive(Clone, Copy)]
pub struct AtomicTexel<I> {
    image: I,
    position: IVec3,
    sample: u32,
}

impl<S: Shape, F: Format, U> Image<S, F, U> {
    pub fn atomic<P>(&self, position: P) -> AtomicTexel<Self> {
        self.atomic_sample(position, 0)
    }

    pub fn atomic_sample<P>(&self, position: P, sample: u32) -> AtomicTexel<Self> {
        AtomicTexel { image: *self, position: three_lanes(position), sample }
    }
}

#[intrinsic(image_position)]
fn three_lanes<P>(position: P) -> IVec3;

impl<S, F: Format, U> AtomicTexel<Image<S, F, U>> {
    pub fn load(&self, order: AtomicOrdering) -> F::Texel {
        load_atomically(self, ordered(order))
    }

    pub fn store(&self, value: F::Texel, order: AtomicOrdering) {
        store_atomically(self, ordered(order), value)
    }

    pub fn compare_exchange(
        &self,
        current: F::Texel,
        new: F::Texel,
        success: AtomicOrdering,
        failure: AtomicOrdering,
    ) -> Result<F::Texel, F::Texel> {
        let old =
            compare_exchange_atomically(self, ordered(success) | ordered(failure), new, current);
        if old == current { Ok(old) } else { Err(old) }
    }

    pub fn swap(&self, value: F::Texel, order: AtomicOrdering) -> F::Texel {
        swap_atomically(self, ordered(order), value)
    }

    pub fn fetch_add(&self, value: F::Texel, order: AtomicOrdering) -> F::Texel {
        add_atomically(self, ordered(order), value)
    }

    pub fn fetch_sub(&self, value: F::Texel, order: AtomicOrdering) -> F::Texel {
        sub_atomically(self, ordered(order), value)
    }

    pub fn fetch_min(&self, value: F::Texel, order: AtomicOrdering) -> F::Texel {
        min_atomically(self, ordered(order), value)
    }

    pub fn fetch_max(&self, value: F::Texel, order: AtomicOrdering) -> F::Texel {
        max_atomically(self, ordered(order), value)
    }

    pub fn fetch_and(&self, value: F::Texel, order: AtomicOrdering) -> F::Texel {
        and_atomically(self, ordered(order), value)
    }

    pub fn fetch_or(&self, value: F::Texel, order: AtomicOrdering) -> F::Texel {
        or_atomically(self, ordered(order), value)
    }

    pub fn fetch_xor(&self, value: F::Texel, order: AtomicOrdering) -> F::Texel {
        xor_atomically(self, ordered(order), value)
    }
}
