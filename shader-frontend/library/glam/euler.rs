//! Euler angles.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EulerRot {
    ZYX,
    ZXY,
    #[default]
    YXZ,
    YZX,
    XYZ,
    XZY,
    ZYZ,
    ZXZ,
    YXY,
    YZY,
    XYX,
    XZX,
    ZYXEx,
    ZXYEx,
    YXZEx,
    YZXEx,
    XYZEx,
    XZYEx,
    ZYZEx,
    ZXZEx,
    YXYEx,
    YZYEx,
    XYXEx,
    XZXEx,
}

/// The axes of the three factors, left to right. An extrinsic order is the intrinsic one backwards.
fn axes(order: EulerRot) -> (usize, usize, usize) {
    match order {
        EulerRot::ZYX | EulerRot::XYZEx => (2, 1, 0),
        EulerRot::ZXY | EulerRot::YXZEx => (2, 0, 1),
        EulerRot::YXZ | EulerRot::ZXYEx => (1, 0, 2),
        EulerRot::YZX | EulerRot::XZYEx => (1, 2, 0),
        EulerRot::XYZ | EulerRot::ZYXEx => (0, 1, 2),
        EulerRot::XZY | EulerRot::YZXEx => (0, 2, 1),
        EulerRot::ZYZ | EulerRot::ZYZEx => (2, 1, 2),
        EulerRot::ZXZ | EulerRot::ZXZEx => (2, 0, 2),
        EulerRot::YXY | EulerRot::YXYEx => (1, 0, 1),
        EulerRot::YZY | EulerRot::YZYEx => (1, 2, 1),
        EulerRot::XYX | EulerRot::XYXEx => (0, 1, 0),
        EulerRot::XZX | EulerRot::XZXEx => (0, 2, 0),
    }
}

fn in_factor_order<T>(order: EulerRot, a: T, b: T, c: T) -> (T, T, T) {
    let is_extrinsic = order as u32 >= EulerRot::ZYXEx as u32;
    (op_select(is_extrinsic, c, a), b, op_select(is_extrinsic, a, c))
}

pub fn euler_rotation<T>(order: EulerRot, a: T, b: T, c: T) -> Quaternion<T> {
    let ((i, j, k), (a, b, c)) = (axes(order), in_factor_order(order, a, b, c));
    let about = |axis: usize, angle: T| {
        let direction = Vector3::<T>::from_each_lane(|lane| op_select(lane == axis, 1.0, 0.0));
        Quaternion::<T>::from_axis_angle(direction, angle)
    };
    about(i, a) * about(j, b) * about(k, c)
}

/// Where the outer axes line up, the first factor takes the whole turn.
pub fn euler_angles<M, T>(matrix: M, order: EulerRot) -> (T, T, T) {
    let (i, j, last) = axes(order);
    let (k, is_proper) = (3 - i - j, last == i);
    let (first, second, third) = (matrix.col(i), matrix.col(j), matrix.col(k));
    let spread = op_select(is_proper, first[j].hypot(first[k]), first[i].hypot(second[i]));
    let (a, b, c) = if is_proper {
        (first[j].atan2(first[k]), spread.atan2(first[i]), second[i].atan2(-third[i]))
    } else {
        (third[j].atan2(third[k]), (-third[i]).atan2(spread), second[i].atan2(first[i]))
    };
    let (a, c) =
        if spread > 16.0 * T::EPSILON { (a, c) } else { ((-second[k]).atan2(second[j]), 0.0) };
    let sign: T = op_select(j == (i + 1) % 3, -1.0, 1.0);
    in_factor_order(order, a * sign, b * sign, c * sign)
}
