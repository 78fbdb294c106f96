//! Cameras in left-handed space.

pub mod view {
    pub fn look_to_affine3(eye: Vec3, direction: Vec3, up: Vec3) -> Affine3 {
        super::super::view_from(eye, direction, up)
    }
    pub fn look_at_affine3(eye: Vec3, center: Vec3, up: Vec3) -> Affine3 {
        look_to_affine3(eye, (center - eye).normalize(), up)
    }
    pub fn look_to_affine3a(eye: Vec3, direction: Vec3, up: Vec3) -> Affine3A {
        look_to_affine3(eye, direction, up).into()
    }
    pub fn look_at_affine3a(eye: Vec3, center: Vec3, up: Vec3) -> Affine3A {
        look_to_affine3a(eye, (center - eye).normalize(), up)
    }
    pub fn look_to_mat4(eye: Vec3, direction: Vec3, up: Vec3) -> Mat4 {
        look_to_affine3(eye, direction, up).into()
    }
    pub fn look_at_mat4(eye: Vec3, center: Vec3, up: Vec3) -> Mat4 {
        look_to_mat4(eye, (center - eye).normalize(), up)
    }
    pub fn look_to_mat3(direction: Vec3, up: Vec3) -> Mat3 {
        look_to_affine3(Vec3::ZERO, direction, up).matrix3
    }
    pub fn look_at_mat3(eye: Vec3, center: Vec3, up: Vec3) -> Mat3 {
        look_to_mat3((center - eye).normalize(), up)
    }
    pub fn look_to_mat3a(direction: Vec3, up: Vec3) -> Mat3A {
        look_to_mat3(direction, up).into()
    }
    pub fn look_at_mat3a(eye: Vec3, center: Vec3, up: Vec3) -> Mat3A {
        look_to_mat3a((center - eye).normalize(), up)
    }
    pub fn look_to_quat(direction: Vec3, up: Vec3) -> Quat {
        Quat::from_mat3(&look_to_mat3(direction, up))
    }
    pub fn look_at_quat(eye: Vec3, center: Vec3, up: Vec3) -> Quat {
        look_to_quat((center - eye).normalize(), up)
    }
}

pub mod proj {
    pub mod opengl {
        const CLIP: Convention = Convention { forward: 1.0, y_sign: 1.0, near_depth: -1.0 };

        pub fn perspective(vertical_fov: f32, aspect_ratio: f32, near: f32, far: f32) -> Mat4 {
            CLIP.perspective(vertical_fov, aspect_ratio, near, far)
        }
        pub fn orthographic(
            left: f32,
            right: f32,
            bottom: f32,
            top: f32,
            near: f32,
            far: f32,
        ) -> Mat4 {
            CLIP.orthographic(left, right, bottom, top, near, far)
        }
        pub fn frustum(left: f32, right: f32, bottom: f32, top: f32, near: f32, far: f32) -> Mat4 {
            CLIP.frustum(left, right, bottom, top, near, far)
        }
    }

    pub mod vulkan {
        const CLIP: Convention = Convention { forward: 1.0, y_sign: -1.0, near_depth: 0.0 };

        pub fn perspective(vertical_fov: f32, aspect_ratio: f32, near: f32, far: f32) -> Mat4 {
            CLIP.perspective(vertical_fov, aspect_ratio, near, far)
        }
        pub fn orthographic(
            left: f32,
            right: f32,
            bottom: f32,
            top: f32,
            near: f32,
            far: f32,
        ) -> Mat4 {
            CLIP.orthographic(left, right, bottom, top, near, far)
        }
        pub fn frustum(left: f32, right: f32, bottom: f32, top: f32, near: f32, far: f32) -> Mat4 {
            CLIP.frustum(left, right, bottom, top, near, far)
        }
        pub fn perspective_infinite(vertical_fov: f32, aspect_ratio: f32, near: f32) -> Mat4 {
            CLIP.perspective_infinite(vertical_fov, aspect_ratio, near)
        }
        pub fn perspective_infinite_reverse(
            vertical_fov: f32,
            aspect_ratio: f32,
            near: f32,
        ) -> Mat4 {
            CLIP.perspective_infinite_reverse(vertical_fov, aspect_ratio, near)
        }
    }

    pub mod directx {
        const CLIP: Convention = Convention { forward: 1.0, y_sign: 1.0, near_depth: 0.0 };

        pub fn perspective(vertical_fov: f32, aspect_ratio: f32, near: f32, far: f32) -> Mat4 {
            CLIP.perspective(vertical_fov, aspect_ratio, near, far)
        }
        pub fn orthographic(
            left: f32,
            right: f32,
            bottom: f32,
            top: f32,
            near: f32,
            far: f32,
        ) -> Mat4 {
            CLIP.orthographic(left, right, bottom, top, near, far)
        }
        pub fn frustum(left: f32, right: f32, bottom: f32, top: f32, near: f32, far: f32) -> Mat4 {
            CLIP.frustum(left, right, bottom, top, near, far)
        }
        pub fn perspective_infinite(vertical_fov: f32, aspect_ratio: f32, near: f32) -> Mat4 {
            CLIP.perspective_infinite(vertical_fov, aspect_ratio, near)
        }
        pub fn perspective_infinite_reverse(
            vertical_fov: f32,
            aspect_ratio: f32,
            near: f32,
        ) -> Mat4 {
            CLIP.perspective_infinite_reverse(vertical_fov, aspect_ratio, near)
        }
    }
}
