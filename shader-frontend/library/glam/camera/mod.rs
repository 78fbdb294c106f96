//! View, projection and model transforms. The public modules choose a convention for the formulas here.

pub mod lh;
pub mod model;
pub mod rh;

/// Where the camera looks along z, which way y points on the screen, and the depth of the near plane.
#[derive(Clone, Copy)]
struct Convention {
    forward: f32,
    y_sign: f32,
    near_depth: f32,
}

impl Convention {
    fn perspective(self, vertical_fov: f32, aspect_ratio: f32, near: f32, far: f32) -> Mat4 {
        self.with_field_of_view(vertical_fov, aspect_ratio, self.depth_terms(near, far))
    }
    fn perspective_infinite(self, vertical_fov: f32, aspect_ratio: f32, near: f32) -> Mat4 {
        self.with_field_of_view(
            vertical_fov,
            aspect_ratio,
            vec2(1.0, (self.near_depth - 1.0) * near),
        )
    }
    fn perspective_infinite_reverse(self, vertical_fov: f32, aspect_ratio: f32, near: f32) -> Mat4 {
        self.with_field_of_view(vertical_fov, aspect_ratio, vec2(0.0, near))
    }
    fn frustum(self, left: f32, right: f32, bottom: f32, top: f32, near: f32, far: f32) -> Mat4 {
        let (scale, offset) = self.window(vec2(left, bottom), vec2(right, top));
        self.converging(scale * near, offset, self.depth_terms(near, far))
    }
    fn orthographic(
        self,
        left: f32,
        right: f32,
        bottom: f32,
        top: f32,
        near: f32,
        far: f32,
    ) -> Mat4 {
        let (scale, offset) = self.window(vec2(left, bottom), vec2(right, top));
        let slope = (1.0 - self.near_depth) / (far - near);
        Mat4::from_mat3_translation(
            Mat3::from_diagonal(scale.extend(slope * self.forward)),
            offset.extend(self.near_depth - near * slope),
        )
    }

    /// The scale and offset that take a rectangle to the screen.
    fn window(self, low: Vec2, high: Vec2) -> (Vec2, Vec2) {
        let inverse = vec2(1.0, self.y_sign) / (high - low);
        (inverse * 2.0, -(low + high) * inverse)
    }
    /// `a` and `b` of the depth `a + b / distance`.
    fn depth_terms(self, near: f32, far: f32) -> Vec2 {
        vec2(far - self.near_depth * near, (self.near_depth - 1.0) * near * far) / (far - near)
    }
    fn with_field_of_view(self, vertical_fov: f32, aspect_ratio: f32, depth: Vec2) -> Mat4 {
        self.converging(
            vec2(1.0 / aspect_ratio, self.y_sign) / (vertical_fov * 0.5).tan(),
            Vec2::ZERO,
            depth,
        )
    }
    fn converging(self, scale: Vec2, offset: Vec2, depth: Vec2) -> Mat4 {
        let z_axis = vec4(offset.x, offset.y, depth.x, 1.0) * self.forward;
        mat4(
            vec4(scale.x, 0.0, 0.0, 0.0),
            vec4(0.0, scale.y, 0.0, 0.0),
            z_axis,
            vec4(0.0, 0.0, depth.y, 0.0),
        )
    }
}

/// The view from `eye` whose z axis points along `z_axis`.
fn view_from(eye: Vec3, z_axis: Vec3, up: Vec3) -> Affine3 {
    let x_axis = up.cross(z_axis).normalize();
    let matrix = Mat3::from_rows(x_axis, z_axis.cross(x_axis), z_axis);
    Affine3::from_mat3_translation(matrix, -(matrix * eye))
}
