//! Lists, trees, slices and awkward layouts behind pointers, on the device and on the CPU.

use bytemuck::{Pod, Zeroable};
use shader::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Node {
    value: u32,
    total: u32,
    next: DevicePtr<Node>,
}

#[inline(never)]
fn accumulate(node: &mut Node, total: &mut u32) {
    *total += node.value;
    node.total = *total;
}

/// Stores running totals along a list, and turns it round.
#[shader(compute(threads(1)), capabilities(PhysicalStorageBufferAddresses))]
fn reverse(#[shader(storage_buffer)] head: &mut DevicePtr<Node>) {
    let (mut total, mut previous) = (0, DevicePtr::null());
    while let Some(node) = unsafe { head.as_mut() } {
        accumulate(node, &mut total);
        let next = core::mem::replace(&mut node.next, previous);
        (previous, *head) = (*head, next);
    }
    *head = previous;
}

/// The list 2, 0, 1 at `start`, and what it becomes.
fn lists(start: DevicePtr<Node>) -> [[Node; 3]; 2] {
    let node = |value, total, next: Option<usize>| Node {
        value,
        total,
        next: next.map_or(DevicePtr::null(), |next| start.add(next)),
    };
    [
        [node(1, 0, Some(1)), node(20, 0, None), node(300, 0, Some(0))],
        [node(1, 301, Some(2)), node(20, 321, Some(0)), node(300, 300, None)],
    ]
}

#[test]
fn a_list_is_walked_and_relinked() {
    let gpu = gpu!(reverse);
    let mut nodes = gpu.zeroed_buffer::<Node>(3).unwrap();
    let start = nodes.device_ptr().unwrap();
    let [before, after] = lists(start);
    nodes.write(&before).unwrap();
    let mut head = gpu.buffer(&[start.add(2)]).unwrap();
    dispatch!(gpu, reverse { head: &mut head });
    assert_eq!(nodes.read().unwrap(), after);
    assert_eq!(head.read().unwrap(), [start.add(1)]);
}

#[test]
fn the_same_list_is_walked_on_the_cpu() {
    let mut nodes = [Node::zeroed(); 3];
    let all = DevicePtr::from_mut(&mut nodes);
    let ([before, after], mut head) = (lists(all.cast()), all.cast::<Node>().add(2));
    unsafe { all.write(before) };
    reverse(&mut head);
    assert_eq!((nodes, head), (after, all.cast::<Node>().add(1)));
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tree {
    children: [DevicePtr<Tree>; 2],
    leaves: DeviceSlice<u32>,
}

/// Follows the bits of its id down a tree, with a reference that starts in a uniform buffer.
#[shader(compute(threads(4)), capabilities(PhysicalStorageBufferAddresses))]
fn descend(
    #[shader(local_invocation_index)] id: u32,
    #[shader(uniform)] root: &Tree,
    #[shader(storage_buffer)] sums: &mut [u32],
) {
    let (mut tree, mut way) = (root, id as usize);
    while let Some(child) = unsafe { tree.children[way & 1].as_ref() } {
        (tree, way) = (child, way >> 1);
    }
    sums[id as usize] = unsafe { tree.leaves.as_slice() }.iter().sum();
}

#[test]
fn a_tree_spans_several_buffers() {
    let gpu = gpu!(descend);
    let numbers = gpu.buffer(&[1_u32, 20, 300, 4000]).unwrap();
    let leaves = |range| numbers.slice(range).unwrap().device_slice().unwrap();
    let tree = |children, leaves| gpu.buffer(&[Tree { children, leaves }]).unwrap();
    let null = DevicePtr::null();
    let deep = tree([null; 2], leaves(1..4));
    let left = tree([null, deep.device_ptr().unwrap()], leaves(0..2));
    let right = tree([null; 2], DeviceSlice::default());
    let root = &tree([&left, &right].map(|tree| tree.device_ptr().unwrap()), leaves(0..1));
    let mut sums = gpu.buffer(&[9_u32; 4]).unwrap();
    dispatch!(gpu, descend { root, sums: &mut sums });
    assert_eq!(sums.read().unwrap(), [21, 0, 4320, 0]);
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slices {
    some: DeviceSlice<u32>,
    none: DeviceSlice<u32>,
}

#[inline(never)]
fn exchange(slice: &mut [u32], index: usize, value: u32) -> u32 {
    core::mem::replace(&mut slice[index], value)
}

#[shader(compute(threads(1)), capabilities(PhysicalStorageBufferAddresses))]
fn overreach(#[shader(push_constant)] slices: &Slices, #[shader(storage_buffer)] io: &mut [u32]) {
    let (some, none) = unsafe { (slices.some.as_mut_slice(), slices.none.as_mut_slice()) };
    let far = io[0] as usize;
    some.sort_unstable();
    io[0] = exchange(some, far, 77);
    io[1] = exchange(none, 0, 77) + none[far..].first().unwrap_or(&5);
    io[2] = exchange(&mut some[1..], 0, 25);
    io[3] = exchange(&mut some[far..], 0, 77);
}

#[test]
fn a_slice_has_the_usual_bounds_and_an_empty_one_is_never_read() {
    let gpu = gpu!(overreach);
    let numbers = gpu.buffer(&[99_u32, 30, 10, 20, 99]).unwrap();
    let some = numbers.slice(1..4).unwrap().device_slice().unwrap();
    let mut io = gpu.buffer(&[3_u32, 9, 9, 9]).unwrap();
    let slices = Slices { some, none: DeviceSlice::default() };
    dispatch!(gpu, overreach { slices, io: &mut io });
    assert_eq!(io.read().unwrap(), [30, 5, 20, 0]);
    assert_eq!(numbers.read().unwrap(), [99, 10, 25, 30, 99]);
}

#[shader(compute(threads(1)), capabilities(PhysicalStorageBufferAddresses))]
fn optional(
    #[shader(push_constant)] both: &[DevicePtr<u32>; 2],
    #[shader(storage_buffer)] found: &mut [u32; 2],
) {
    *found = both.map(|pointer| unsafe { pointer.as_ref() }.copied().unwrap_or(7));
}

#[test]
fn null_is_not_followed_in_a_short_branch() {
    let gpu = gpu!(optional);
    let (number, mut found) = (gpu.buffer(&[5_u32]).unwrap(), gpu.buffer(&[[0_u32; 2]]).unwrap());
    let both = [DevicePtr::null(), number.device_ptr().unwrap()];
    dispatch!(gpu, optional { both, found: &mut found });
    assert_eq!(found.read().unwrap(), [[7, 5]]);
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Tight {
    bytes: [u8; 2],
    short: u16,
    position: Vec3,
    frame: Mat3,
    table: [Vec2; 20],
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Wide {
    matrix: Mat4,
    color: Vec4,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Layouts {
    tight: DevicePtr<Tight>,
    wide: DevicePtr<Wide>,
}

#[shader(compute(threads(1)), capabilities(auto))]
fn rearrange(#[shader(push_constant)] at: &Layouts) {
    unsafe { at.tight.add(1).write(at.tight.read()) };
    let (tight, wide) = unsafe { (at.tight.add(1).as_mut_unchecked(), at.wide.as_mut_unchecked()) };
    tight.position = tight.frame * tight.position;
    tight.table[tight.short as usize].y += tight.bytes[1] as f32;
    tight.bytes[0] += 1;
    wide.color = wide.matrix * wide.color;
    wide.color[tight.bytes[0] as usize] = -1.0;
}

#[test]
fn a_pointee_has_the_hosts_layout() {
    let gpu = gpu!(rearrange);
    let count = |index: usize| index as f32;
    let first = Tight {
        bytes: [1, 200],
        short: 17,
        position: vec3(1.0, 2.0, 3.0),
        frame: Mat3::from_cols_array(&std::array::from_fn(count)),
        table: std::array::from_fn(|index| Vec2::splat(count(index))),
    };
    let mut tight = [first, Tight::zeroed()];
    let mut wide =
        Wide { matrix: Mat4::from_cols_array(&std::array::from_fn(count)), color: Vec4::ONE };
    let buffers = (gpu.buffer(&tight).unwrap(), gpu.buffer(&[wide]).unwrap());
    let at =
        Layouts { tight: buffers.0.device_ptr().unwrap(), wide: buffers.1.device_ptr().unwrap() };
    dispatch!(gpu, rearrange { at });
    let (on_cpu, at) = (DevicePtr::from_mut(&mut tight).cast(), DevicePtr::from_mut(&mut wide));
    rearrange(&Layouts { tight: on_cpu, wide: at });
    assert_eq!((tight[1].table[17].y, wide.color), (217.0, vec4(24.0, 28.0, -1.0, 36.0)));
    assert_eq!(buffers.0.read().unwrap(), tight);
    assert_eq!(buffers.1.read().unwrap(), [wide]);
}

#[shader(compute(threads(1)), capabilities(auto))]
fn alignments(#[shader(push_constant)] at: &DevicePtr<Wide>) {
    let wide = unsafe { at.as_mut_unchecked() };
    wide.matrix.y_axis = Vec4::ONE;
    wide.color.z = 1.0;
    wide.color.w = 1.0;
    unsafe { at.cast::<Tight>().as_mut_unchecked() }.bytes[1] = 1;
    unsafe { at.cast::<Vec2>().write(Vec2::ONE) };
}

#[test]
fn each_access_states_what_its_address_is_aligned_to() {
    crate::support::validate(&alignments::ENTRY);
    let text = disassembly!(alignments);
    let stated =
        text.with("Aligned").into_iter().map(|line| line.rsplit_once("Aligned ").unwrap().1);
    assert_eq!(Vec::from_iter(stated), ["16", "8", "4", "1", "4"]);
}

#[inline(never)]
fn bump(pointer: DevicePtr<u32>) {
    unsafe { pointer.write(pointer.read() + 1) }
}

#[shader(compute(threads(1)), capabilities(PhysicalStorageBufferAddresses))]
fn overlap(#[shader(push_constant)] both: &[DevicePtr<u32>; 2]) {
    let [first, second] = *both;
    unsafe {
        first.write(1);
        second.cast::<UVec2>().write(uvec2(5, 0));
        bump(second);
        for _ in 0..20 {
            second.write(first.read() + 2);
        }
        first.add(1).write(first.read());
    }
}

#[test]
fn two_pointers_may_lead_to_the_same_memory() {
    let gpu = gpu!(overlap);
    let numbers = gpu.zeroed_buffer::<u32>(2).unwrap();
    dispatch!(gpu, overlap { both: [numbers.device_ptr().unwrap(); 2] });
    assert_eq!(numbers.read().unwrap(), [46, 46]);
}
