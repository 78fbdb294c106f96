//! The methods of an image that shares its descriptor with a sampler.

impl<S: Shape, F: Format, U> SampledImage<Image<S, F, U>> {
    #[intrinsic(image_sample)]
    pub fn sample_with<C: Coordinate<S::Coordinate>, L: SampleLevel<S>, O: TexelOffset<S>>(
        &self,
        at: C,
        params: SampleParams<L, O, Absent>,
    ) -> F::Texel;

    pub fn sample<C: Coordinate<S::Coordinate>>(&self, at: C) -> F::Texel {
        self.sample_with(at, no_operands())
    }

    pub fn sample_bias<C: Coordinate<S::Coordinate>>(&self, at: C, amount: f32) -> F::Texel {
        self.sample_with(at, bias(amount))
    }

    pub fn sample_by_lod<C: Coordinate<S::Coordinate>>(&self, at: C, level: f32) -> F::Texel {
        self.sample_with(at, lod(level))
    }

    pub fn sample_by_gradient<C: Coordinate<S::Coordinate>, G: Coordinate<S::Gradient>>(
        &self,
        at: C,
        dx: G,
        dy: G,
    ) -> F::Texel {
        self.sample_with(at, grad(dx, dy))
    }

    #[intrinsic(image_sample)]
    pub fn sample_depth_reference_with<
        C: Coordinate<S::Coordinate>,
        L: SampleLevel<S>,
        O: TexelOffset<S>,
    >(
        &self,
        at: C,
        depth: f32,
        params: SampleParams<L, O, Absent>,
    ) -> f32;

    pub fn sample_depth_reference<C: Coordinate<S::Coordinate>>(&self, at: C, depth: f32) -> f32 {
        self.sample_depth_reference_with(at, depth, no_operands())
    }

    pub fn sample_depth_reference_by_lod<C: Coordinate<S::Coordinate>>(
        &self,
        at: C,
        depth: f32,
        level: f32,
    ) -> f32 {
        self.sample_depth_reference_with(at, depth, lod(level))
    }

    pub fn sample_depth_reference_by_gradient<
        C: Coordinate<S::Coordinate>,
        G: Coordinate<S::Gradient>,
    >(
        &self,
        at: C,
        depth: f32,
        dx: G,
        dy: G,
    ) -> f32 {
        self.sample_depth_reference_with(at, depth, grad(dx, dy))
    }

    #[intrinsic(image_sample_projective)]
    pub fn sample_with_project_coordinate_with<
        C: Coordinate<S::Projected>,
        L: SampleLevel<S>,
        O: TexelOffset<S>,
    >(
        &self,
        at: C,
        params: SampleParams<L, O, Absent>,
    ) -> F::Texel;

    pub fn sample_with_project_coordinate<C: Coordinate<S::Projected>>(&self, at: C) -> F::Texel {
        self.sample_with_project_coordinate_with(at, no_operands())
    }

    pub fn sample_with_project_coordinate_by_lod<C: Coordinate<S::Projected>>(
        &self,
        at: C,
        level: f32,
    ) -> F::Texel {
        self.sample_with_project_coordinate_with(at, lod(level))
    }

    pub fn sample_with_project_coordinate_by_gradient<
        C: Coordinate<S::Projected>,
        G: Coordinate<S::Gradient>,
    >(
        &self,
        at: C,
        dx: G,
        dy: G,
    ) -> F::Texel {
        self.sample_with_project_coordinate_with(at, grad(dx, dy))
    }

    #[intrinsic(image_sample_projective)]
    pub fn sample_depth_reference_with_project_coordinate_with<
        C: Coordinate<S::Projected>,
        L: SampleLevel<S>,
        O: TexelOffset<S>,
    >(
        &self,
        at: C,
        depth: f32,
        params: SampleParams<L, O, Absent>,
    ) -> f32;

    pub fn sample_depth_reference_with_project_coordinate<C: Coordinate<S::Projected>>(
        &self,
        at: C,
        depth: f32,
    ) -> f32 {
        self.sample_depth_reference_with_project_coordinate_with(at, depth, no_operands())
    }

    pub fn sample_depth_reference_with_project_coordinate_by_lod<C: Coordinate<S::Projected>>(
        &self,
        at: C,
        depth: f32,
        level: f32,
    ) -> f32 {
        self.sample_depth_reference_with_project_coordinate_with(at, depth, lod(level))
    }

    pub fn sample_depth_reference_with_project_coordinate_by_gradient<
        C: Coordinate<S::Projected>,
        G: Coordinate<S::Gradient>,
    >(
        &self,
        at: C,
        depth: f32,
        dx: G,
        dy: G,
    ) -> f32 {
        self.sample_depth_reference_with_project_coordinate_with(at, depth, grad(dx, dy))
    }

    #[intrinsic(image_gather)]
    pub fn gather_with<C, O: TexelOffset<S>>(
        &self,
        at: C,
        component: u32,
        params: SampleParams<Absent, O, Absent>,
    ) -> <F::Texel as Texel>::Gathered;

    pub fn gather<C>(&self, at: C, component: u32) -> <F::Texel as Texel>::Gathered {
        self.gather_with(at, component, no_operands())
    }

    #[intrinsic(image_gather)]
    pub fn gather_depth_reference_with<C, O: TexelOffset<S>>(
        &self,
        at: C,
        depth: f32,
        params: SampleParams<Absent, O, Absent>,
    ) -> Vec4;

    pub fn gather_depth_reference<C>(&self, at: C, depth: f32) -> Vec4 {
        self.gather_depth_reference_with(at, depth, no_operands())
    }

    #[intrinsic(image_query_lod)]
    pub fn query_lod<C: Coordinate<S::Gradient>>(&self, at: C) -> Vec2;

    #[intrinsic(image_fetch)]
    pub fn fetch_with<P, L, O: TexelOffset<S>, I>(
        &self,
        position: P,
        params: SampleParams<L, O, I>,
    ) -> F::Texel;

    pub fn fetch<P>(&self, position: P) -> F::Texel {
        self.fetch_with(position, no_operands())
    }

    pub fn fetch_with_lod<P>(&self, position: P, level: u32) -> F::Texel {
        self.fetch_with(position, lod(level))
    }

    #[intrinsic(image_query_size)]
    pub fn query_size<Size>(&self) -> Size
    where
        S: Shape<Size = Size>;

    #[intrinsic(image_query_size)]
    pub fn query_size_lod<Size>(&self, level: u32) -> Size
    where
        S: Shape<Size = Size>;

    #[intrinsic(image_query_levels)]
    pub fn query_levels(&self) -> u32;

    #[intrinsic(image_query_samples)]
    pub fn query_samples(&self) -> u32;
}
