//! The shader of a table, and the layout of its two buffers.
//!
//! Both are arrays of `u32`, or of `f64` in a table that has any: reading an `f64` from words would need `u64`.

use std::collections::BTreeSet;

use super::shape::{Kind, Shape};
use super::{Case, Inputs, SAMPLES, Table};

const DOUBLE: Kind = Kind::Float { bits: 64 };
const THREADS: usize = 64;

pub struct Program<'a> {
    table: &'a Table,
    cases: &'a [Case],
    capabilities: BTreeSet<String>,
    /// The cells that each sample of each case has for its result.
    stride: usize,
}

impl<'a> Program<'a> {
    pub fn new(table: &'a Table, cases: &'a [Case]) -> Self {
        let shapes = table.cases.iter().map(|case| &case.shape).chain([&table.arguments]);
        let capabilities = shapes.flat_map(Shape::kinds).filter_map(Kind::capability).collect();
        let stride = cases.iter().map(|case| cell_count(&case.shape)).max().unwrap_or(1);
        Self { table, cases, capabilities, stride }
    }

    pub fn has_doubles(&self) -> bool {
        self.capabilities.contains("Float64")
    }

    pub fn workgroups(&self) -> [u32; 3] {
        [(SAMPLES / THREADS) as u32, self.cases.len() as u32, 1]
    }

    pub fn output_cells(&self) -> usize {
        self.cases.len() * SAMPLES * self.stride
    }

    /// A whole crate, whose last item is the entry point.
    pub fn source(&self) -> String {
        let cell = if self.has_doubles() { "f64" } else { "u32" };
        let aliases: String = self
            .table
            .aliases
            .iter()
            .map(|(name, meaning)| format!("type {name} = {meaning};\n"))
            .collect();
        let capabilities = Vec::from_iter(self.capabilities.iter().cloned()).join(", ");
        let (pattern, arguments) = (self.table.pattern, load(&self.table.arguments, &mut 0));
        let (width, stride) = (cell_count(&self.table.arguments), self.stride);
        let arm = |(index, case): (usize, &Case)| {
            format!(
                "        {index} => {{ let result = {};\n{} }}\n",
                case.text,
                store(&case.shape, "result", &mut 0)
            )
        };
        let arms: String = self.cases.iter().enumerate().map(arm).collect();
        let options = if self.table.inputs == Inputs::Special { "strict_floats, " } else { "" };
        let imports = include_str!("../tables/imports.rs");
        format!(
            "{imports}{aliases}type Cell = {cell};
#[shader(compute(threads({THREADS})), {options}capabilities({capabilities}))]
fn table(
    #[shader(workgroup_id)] group: UVec3,
    #[shader(global_invocation_id)] id: UVec3,
    #[shader(storage_buffer, descriptor_set = 0, binding = 0)] input: &[Cell],
    #[shader(storage_buffer, descriptor_set = 0, binding = 1)] output: &mut [Cell],
) {{
    let from = id.x as usize * {width};
    let to = (group.y * {SAMPLES} + id.x) as usize * {stride};
    let {pattern} = {arguments};
    match group.y {{
{arms}        _ => {{}}
    }}
}}
"
        )
    }

    /// The cells of the input, each as the `f64` that holds it exactly.
    pub fn input(&self) -> Vec<f64> {
        let kinds = self.table.arguments.kinds();
        let mut cells = Vec::new();
        for (&kind, &bits) in self.table.samples.iter().flat_map(|sample| kinds.iter().zip(sample))
        {
            match kind {
                DOUBLE => cells.push(f64::from_bits(bits)),
                Kind::Float { bits: 16 } => {
                    cells.extend(kind.float(bits).map(|half| f64::from((half as f32).to_bits())))
                }
                _ => cells.extend(
                    (0..cells_of(kind)).map(|word| f64::from((bits >> (32 * word)) as u32)),
                ),
            }
        }
        cells
    }

    /// The bits of each scalar of one case's result, for each sample.
    pub fn results(&self, output: &[f64], case: usize) -> Vec<Vec<u64>> {
        let kinds = self.cases[case].shape.kinds();
        let decode = |mut cells: &[f64]| {
            let mut scalar = |&kind| {
                decode_scalar(
                    kind,
                    cells.split_off(..cells_of(kind)).expect("the stride is the widest"),
                )
            };
            kinds.iter().map(&mut scalar).collect()
        };
        output.chunks(self.stride).skip(case * SAMPLES).take(SAMPLES).map(decode).collect()
    }
}

fn decode_scalar(kind: Kind, cells: &[f64]) -> u64 {
    match kind {
        DOUBLE => cells[0].to_bits(),
        Kind::Float { bits: 16 } => kind.float_bits(f32::from_bits(cells[0] as u32).into()),
        _ => {
            cells.iter().rfold(0, |bits, &word| bits << 32 | word as u64)
                & (u64::MAX >> (64 - kind.bits()))
        }
    }
}

fn cells_of(kind: Kind) -> usize {
    if matches!(kind, Kind::Integer { bits: 64, .. }) { 2 } else { 1 }
}

fn cell_count(shape: &Shape) -> usize {
    shape.kinds().into_iter().map(cells_of).sum()
}

/// The number of the next cell.
fn advance(offset: &mut usize) -> usize {
    *offset += 1;
    *offset - 1
}

fn load(shape: &Shape, offset: &mut usize) -> String {
    match shape {
        Shape::Scalar(kind) => {
            let cell = format!("input[from + {}]", advance(offset));
            let name = kind.name();
            match *kind {
                DOUBLE => cell,
                Kind::Bool => format!("({cell} as u32 != 0)"),
                Kind::Float { bits: 16 } => format!("f16::from_f32(f32::from_bits({cell} as u32))"),
                Kind::Float { .. } => format!("f32::from_bits({cell} as u32)"),
                Kind::Integer { bits: 64, .. } => format!(
                    "({cell} as u64 | (input[from + {}] as u64) << 32) as {name}",
                    advance(offset)
                ),
                _ => format!("{cell} as u32 as {name}"),
            }
        }
        Shape::Composite { build, parts } => build.replace(
            '#',
            &Vec::from_iter(parts.iter().map(|(_, part)| load(part, offset))).join(", "),
        ),
        Shape::Optional(value) => format!(
            "if {} {{ Some({}) }} else {{ None }}",
            load(&Shape::Scalar(Kind::Bool), offset),
            load(value, offset)
        ),
    }
}

fn store(shape: &Shape, value: &str, offset: &mut usize) -> String {
    let mut cell = |number: &str| format!("output[to + {}] = {number} as Cell;\n", advance(offset));
    match shape {
        Shape::Scalar(DOUBLE) => cell(value),
        Shape::Scalar(Kind::Float { bits: 16 }) => cell(&format!("{value}.to_f32().to_bits()")),
        Shape::Scalar(Kind::Float { .. }) => cell(&format!("{value}.to_bits()")),
        Shape::Scalar(Kind::Integer { bits: 64, .. }) => {
            cell(&format!("{value} as u32")) + &cell(&format!("({value} >> 32) as u32"))
        }
        Shape::Scalar(_) => cell(&format!("{value} as u32")),
        Shape::Composite { parts, .. } => parts
            .iter()
            .map(|(read, part)| store(part, &read.replace('#', value), offset))
            .collect(),
        Shape::Optional(inner) => format!(
            "if let Some(inner) = {value} {{\n{}{}}}\n",
            cell("1u32"),
            store(inner, "inner", offset)
        ),
    }
}
