//! Calls into libraries that export their source.

use geometry::shapes::{Shape, Sphere, nearest};
use shader::prelude::*;

use crate::support::map;

struct Floor;

impl Shape for Floor {
    fn distance(&self, point: Vec3) -> f32 {
        point.y + 20.0
    }
}

fn distance(sphere: Sphere) -> f32 {
    const POINT: Sphere = Sphere::new(Vec3::ONE, 0.0);
    nearest(&sphere, &Floor, POINT.center)
}

#[test]
fn a_renamed_librarys_types_traits_and_generics() {
    let spheres = [Sphere::new(vec3(4.0, 5.0, 1.0), 2.0), Sphere::new(Vec3::splat(90.0), 1.0)];
    assert_eq!(spheres.map(distance), [3.0, 21.0]);
    assert_close!(distance, Sphere => f32, spheres, 1e-5);
}

fn steps(height: f32) -> u32 {
    Floor.steps(Vec3::splat(height)).0
}

#[test]
fn a_dependency_of_a_dependency_with_its_features() {
    assert_eq!(steps(27.5), 40);
    assert_same!(steps, f32 => u32, [27.5, 0.0, 99.0]);
}

fn unwrap(rounded: test_numbers::Rounded) -> u32 {
    rounded.0
}

fn by_two_routes(value: u32) -> u32 {
    unwrap(geometry::round(value)) + unwrap(Floor.steps(Vec3::ZERO))
}

#[test]
fn a_crate_reached_by_two_routes_is_one_crate() {
    assert_same!(by_two_routes, u32 => u32, [5, 123]);
}

fn through_a_macro(value: u32) -> u32 {
    test_numbers::shifted!(value * 2)
}

#[test]
fn a_librarys_macro_is_hygienic() {
    assert_eq!(through_a_macro(4), 1008);
    assert_same!(through_a_macro, u32 => u32, [4]);
}

#[test]
fn a_library_has_entry_points_of_its_own() {
    assert!(
        map::<_, u32>(&geometry::round_first::ENTRY, &[57u32]).is_none_or(|output| output == [50])
    );
}
