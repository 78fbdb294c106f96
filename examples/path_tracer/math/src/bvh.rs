//! A bounding volume hierarchy over items of any type.

use bytemuck::{Pod, Zeroable};
use shader::prelude::*;

use crate::Ray;

/// A box around some items. Nodes are stored depth first, so a walk needs no stack.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    /// The lowest corner.
    pub min: Vec3,
    /// The first item of a leaf, or the first node after the children of any other node.
    pub index: u32,
    /// The highest corner.
    pub max: Vec3,
    /// The number of items in a leaf, or else 0.
    pub count: u32,
}

/// A tree, and the items that its leaves refer to.
pub struct Bvh<'a, T> {
    /// The root, then the rest.
    pub nodes: &'a [Node],
    /// The items, with those of one leaf side by side.
    pub items: &'a [T],
}

impl<T> Bvh<'_, T> {
    /// The item that `ray` meets first within `limit`, and how far away, as `distance_to` measures it.
    pub fn nearest(
        &self,
        ray: &Ray,
        mut limit: f32,
        distance_to: impl Fn(&T) -> Option<f32>,
    ) -> Option<(&T, f32)> {
        let mut nearest = None;
        let mut next = 0;
        while let Some(node) = self.nodes.get(next) {
            next += 1;
            if ray.enters_box(node.min, node.max, limit) {
                for item in self.items.iter().skip(node.index as usize).take(node.count as usize) {
                    if let Some(distance) = distance_to(item)
                        && distance < limit
                    {
                        (nearest, limit) = (Some(item), distance);
                    }
                }
            } else if node.count == 0 {
                next = node.index as usize;
            }
        }
        nearest.map(|item| (item, limit))
    }
}
