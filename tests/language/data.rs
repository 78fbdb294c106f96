//! Structs, tuples and arrays, and what is derived for them.

use shader::prelude::*;

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Point {
    x: i32,
    y: i32,
}

#[derive(Clone, Default, PartialEq)]
struct Path {
    points: [Point; 3],
    closed: bool,
    weights: (f32, [u32; 20]),
    color: Vec3,
}

struct Meters(u32);
struct Marker;

impl Path {
    const START: Point = Point { x: 1, y: -1 };

    fn new(n: u32) -> Self {
        Self {
            points: [Self::START, Point { y: n as i32, ..Self::START }, Point::default()],
            ..Default::default()
        }
    }

    fn shift(&mut self, index: usize, by: i32) -> &mut Self {
        self.points[index].x += by;
        self.weights.1[index * 7] += 1;
        self
    }

    fn length(&self) -> Meters {
        Meters(
            self.points.iter().map(|point| point.x.unsigned_abs() + point.y.unsigned_abs()).sum(),
        )
    }
}

#[test]
fn structs_nest_and_have_methods() {
    fn walk(n: u32) -> [u32; 4] {
        let mut path = Path::new(n);
        let before = path.clone();
        path.shift(n as usize % 3, n as i32 % 2).shift(1, 0);
        let (Meters(length), Marker) = (path.length(), Marker);
        let Path { points: [_, Point { y, .. }, _], closed, .. } = path;
        [
            length,
            y as u32 + closed as u32,
            (before == path) as u32 + 2 * (before == Path::new(5)) as u32,
            path.weights.1[7],
        ]
    }
    check!(walk => [u32; 4]);
}

#[test]
fn derived_order_is_lexicographic() {
    fn order(n: u32) -> u32 {
        let (a, b) = (Point { x: n as i32 % 3, y: n as i32 / 3 % 3 }, Point { x: 1, y: 1 });
        let tuples = ((n % 2, n as f32) <= (1, 9.0)) as u32 + 2 * ([n % 4, 2] > [2, n % 3]) as u32;
        (a < b) as u32
            + 2 * (a >= b) as u32
            + 4 * (a != b) as u32
            + 8 * tuples
            + 32 * (n, 1).cmp(&(7, 1)).is_eq() as u32
    }
    check!(order);
}

#[test]
fn arrays_are_values() {
    fn reversed(mut values: [u32; 40]) -> [u32; 40] {
        values.reverse();
        values
    }
    fn copies(n: u32) -> [u32; 4] {
        let mut grid = [[n; 40]; 3];
        for (index, cell) in grid[1].iter_mut().enumerate() {
            *cell += index as u32;
        }
        let kept = grid;
        grid[2] = reversed(grid[1]);
        grid[1][n as usize % 40] = 0;
        let chosen = if n % 2 == 0 { grid[1] } else { grid[2] };
        let empty: [u32; 0] = [];
        [
            kept[1][n as usize % 40],
            grid[2][3],
            chosen[n as usize % 5],
            [n, 1, 2][n as usize % 3] + empty.len() as u32,
        ]
    }
    check!(copies => [u32; 4]);
}

#[test]
fn vectors_have_fields_patterns_and_indices() {
    fn lanes(n: u32) -> [u32; 4] {
        let mut v = UVec4 { x: n, y: 2, z: 3, w: 4 };
        v.z += v.x;
        v[n as usize % 4] *= 10;
        let UVec4 { x, w: last, .. } = v;
        let mut matrix = Mat3::IDENTITY;
        matrix.y_axis.z = n as f32;
        *matrix.col_mut(n as usize % 3) *= 2.0;
        let swizzled = v.wzx().with_zy(uvec2(8, 9));
        [x + last, v[(n as usize + 1) % 4], matrix.col(1)[2] as u32, swizzled.x + swizzled.y * 100]
    }
    check!(lanes => [u32; 4]);
}

#[test]
fn a_written_clone_is_called_by_a_derived_one() {
    struct Counted(u32);
    impl Clone for Counted {
        fn clone(&self) -> Self {
            Self(self.0 + 1)
        }
    }
    impl Default for Counted {
        fn default() -> Self {
            Self(40)
        }
    }
    #[derive(Clone, Default)]
    struct Holder([Counted; 2], (u32, Counted), Option<Counted>);
    fn clones(n: u32) -> u32 {
        let holder =
            Holder { 2: (n > 5).then_some(Counted(n)), ..Holder::default() }.clone().clone();
        holder.0[1].0 + holder.1.1.0 + holder.2.map_or(0, |counted| counted.0)
    }
    check!(clones);
}
