//! Transforms that turn a model to face something.

pub fn look_to_affine3(
    eye: Vec3,
    direction: Vec3,
    up: Vec3,
    forward_axis: Vec3,
    up_axis: Vec3,
) -> Affine3 {
    let up = up.reject_from_normalized(direction).normalize();
    let to_frame = Mat3::from_rows(forward_axis, up_axis, forward_axis.cross(up_axis));
    Affine3::from_mat3_translation(mat3(direction, up, direction.cross(up)) * to_frame, eye)
}

pub fn look_at_affine3(
    eye: Vec3,
    center: Vec3,
    up: Vec3,
    forward_axis: Vec3,
    up_axis: Vec3,
) -> Affine3 {
    look_to_affine3(eye, (center - eye).normalize(), up, forward_axis, up_axis)
}

pub fn look_to_affine3a(
    eye: Vec3,
    direction: Vec3,
    up: Vec3,
    forward_axis: Vec3,
    up_axis: Vec3,
) -> Affine3A {
    look_to_affine3(eye, direction, up, forward_axis, up_axis).into()
}

pub fn look_at_affine3a(
    eye: Vec3,
    center: Vec3,
    up: Vec3,
    forward_axis: Vec3,
    up_axis: Vec3,
) -> Affine3A {
    look_to_affine3a(eye, (center - eye).normalize(), up, forward_axis, up_axis)
}

pub fn look_to_mat4(
    eye: Vec3,
    direction: Vec3,
    up: Vec3,
    forward_axis: Vec3,
    up_axis: Vec3,
) -> Mat4 {
    look_to_affine3(eye, direction, up, forward_axis, up_axis).into()
}

pub fn look_at_mat4(eye: Vec3, center: Vec3, up: Vec3, forward_axis: Vec3, up_axis: Vec3) -> Mat4 {
    look_to_mat4(eye, (center - eye).normalize(), up, forward_axis, up_axis)
}

pub fn look_to_mat3(direction: Vec3, up: Vec3, forward_axis: Vec3, up_axis: Vec3) -> Mat3 {
    look_to_affine3(Vec3::ZERO, direction, up, forward_axis, up_axis).matrix3
}

pub fn look_at_mat3(eye: Vec3, center: Vec3, up: Vec3, forward_axis: Vec3, up_axis: Vec3) -> Mat3 {
    look_to_mat3((center - eye).normalize(), up, forward_axis, up_axis)
}

pub fn look_to_mat3a(direction: Vec3, up: Vec3, forward_axis: Vec3, up_axis: Vec3) -> Mat3A {
    look_to_mat3(direction, up, forward_axis, up_axis).into()
}

pub fn look_at_mat3a(
    eye: Vec3,
    center: Vec3,
    up: Vec3,
    forward_axis: Vec3,
    up_axis: Vec3,
) -> Mat3A {
    look_to_mat3a((center - eye).normalize(), up, forward_axis, up_axis)
}

pub fn look_to_quat(direction: Vec3, up: Vec3, forward_axis: Vec3, up_axis: Vec3) -> Quat {
    Quat::from_mat3(&look_to_mat3(direction, up, forward_axis, up_axis))
}

pub fn look_at_quat(eye: Vec3, center: Vec3, up: Vec3, forward_axis: Vec3, up_axis: Vec3) -> Quat {
    look_to_quat((center - eye).normalize(), up, forward_axis, up_axis)
}
