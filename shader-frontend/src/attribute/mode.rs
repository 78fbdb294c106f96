//! The execution modes that belong to a stage. A new one is one row of [`FLAGS`].

use shader_interface::Primitive;
use shader_interface::Stage::{
    self, Fragment, Geometry, Mesh, TessellationControl, TessellationEvaluation,
};
use shader_ir::a_shader_of;
use shader_ir::spirv::ExecutionMode as Mode;
use syn::{Expr, Result};

use super::Spanned;
use super::argument::{Argument, refusal};

/// An entry point's workgroup size and execution modes.
#[derive(Clone, Default)]
pub struct Modes {
    /// One to three workgroup dimensions. Present exactly in a stage that has workgroups.
    pub threads: Option<Spanned<Vec<Expr>>>,
    /// The modes without a number, apart from the origin, which is always the upper left.
    pub flags: Vec<Spanned<Mode>>,
    /// The modes with a number.
    pub counts: Vec<(Mode, Spanned<Expr>)>,
    /// The number in rust-gpu's `output_triangle_strip = 3`, which serves if there is no `output_vertices`.
    strip_length: Option<Spanned<Expr>>,
}

/// A question that a stage answers with at most one mode.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    /// The mode is there or it is not.
    Alone,
    DepthBound,
    /// The primitive that a geometry shader takes, or the shape of a patch.
    Input,
    Output,
    Spacing,
    Winding,
}

type Row = (&'static str, Mode, Choice, &'static [Stage]);

const EVALUATION: &[Stage] = &[TessellationEvaluation];

const FLAGS: &[Row] = &[
    ("origin_upper_left", Mode::OriginUpperLeft, Choice::Alone, &[Fragment]),
    ("early_fragment_tests", Mode::EarlyFragmentTests, Choice::Alone, &[Fragment]),
    ("depth_replacing", Mode::DepthReplacing, Choice::Alone, &[Fragment]),
    ("depth_greater", Mode::DepthGreater, Choice::DepthBound, &[Fragment]),
    ("depth_less", Mode::DepthLess, Choice::DepthBound, &[Fragment]),
    ("depth_unchanged", Mode::DepthUnchanged, Choice::DepthBound, &[Fragment]),
    ("post_depth_coverage", Mode::PostDepthCoverage, Choice::Alone, &[Fragment]),
    ("stencil_ref_replacing_ext", Mode::StencilRefReplacingEXT, Choice::Alone, &[Fragment]),
    ("triangles", Mode::Triangles, Choice::Input, &[TessellationEvaluation, Geometry]),
    ("quads", Mode::Quads, Choice::Input, EVALUATION),
    ("isolines", Mode::Isolines, Choice::Input, EVALUATION),
    ("spacing_equal", Mode::SpacingEqual, Choice::Spacing, EVALUATION),
    ("spacing_fraction_even", Mode::SpacingFractionalEven, Choice::Spacing, EVALUATION),
    ("spacing_fraction_odd", Mode::SpacingFractionalOdd, Choice::Spacing, EVALUATION),
    ("vertex_order_cw", Mode::VertexOrderCw, Choice::Winding, EVALUATION),
    ("vertex_order_ccw", Mode::VertexOrderCcw, Choice::Winding, EVALUATION),
    ("point_mode", Mode::PointMode, Choice::Alone, EVALUATION),
    ("input_points", Mode::InputPoints, Choice::Input, &[Geometry]),
    ("input_lines", Mode::InputLines, Choice::Input, &[Geometry]),
    ("input_lines_adjacency", Mode::InputLinesAdjacency, Choice::Input, &[Geometry]),
    ("input_triangles_adjacency", Mode::InputTrianglesAdjacency, Choice::Input, &[Geometry]),
    ("output_points", Mode::OutputPoints, Choice::Output, &[Geometry, Mesh]),
    ("output_line_strip", Mode::OutputLineStrip, Choice::Output, &[Geometry]),
    ("output_triangle_strip", Mode::OutputTriangleStrip, Choice::Output, &[Geometry]),
    ("output_lines_ext", Mode::OutputLinesEXT, Choice::Output, &[Mesh]),
    ("output_triangles_ext", Mode::OutputTrianglesEXT, Choice::Output, &[Mesh]),
];

const COUNTS: &[Row] = &[
    (
        "output_vertices",
        Mode::OutputVertices,
        Choice::Alone,
        &[TessellationControl, Geometry, Mesh],
    ),
    ("output_primitives_ext", Mode::OutputPrimitivesEXT, Choice::Alone, &[Mesh]),
    ("invocations", Mode::Invocations, Choice::Alone, &[Geometry]),
];

fn row_of(mode: Mode) -> &'static Row {
    FLAGS.iter().chain(COUNTS).find(|row| row.1 == mode).expect("every mode comes from a row")
}

impl Modes {
    /// The name of each argument that [`add`](Self::add) takes.
    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        FLAGS.iter().chain(COUNTS).map(|row| row.0).chain(["threads"])
    }

    /// Takes an argument, if it is a mode.
    pub(super) fn add(&mut self, argument: &Argument) -> Option<Result<()>> {
        let named = |rows: &'static [Row]| rows.iter().find(|row| row.0 == argument.name);
        if let Some(&(_, mode, choice, _)) = named(FLAGS) {
            Some(self.add_flag(argument, mode, choice))
        } else if let Some(row) = named(COUNTS) {
            Some(argument.value("3").map(|count| self.counts.push((row.1, count))))
        } else {
            (argument.name == "threads").then(|| self.add_threads(argument))
        }
    }

    fn add_flag(&mut self, argument: &Argument, mode: Mode, choice: Choice) -> Result<()> {
        // rust-gpu lets a number follow a primitive.
        match (choice, argument.has_value()) {
            (Choice::Input, true) => {}
            (Choice::Output, true) => self.strip_length = Some(argument.value("3")?),
            _ => _ = argument.flag(())?,
        }
        self.flags.push(argument.with(mode));
        Ok(())
    }

    fn add_threads(&mut self, argument: &Argument) -> Result<()> {
        let dimensions = argument.expressions()?;
        if !(1..=3).contains(&dimensions.len()) {
            return Err(argument.refuse(
                "`threads` takes one to three dimensions",
                "write `threads(64)` or `threads(8, 8)`",
            ));
        }
        argument.set(&mut self.threads, argument.with(dimensions))
    }

    /// Checks the modes against the stage and each other, and adds those that have a default.
    pub(super) fn finish(mut self, stage: Spanned<Stage>) -> Result<Self> {
        if self.counts.iter().all(|(mode, _)| *mode != Mode::OutputVertices) {
            self.counts.extend(self.strip_length.take().map(|count| (Mode::OutputVertices, count)));
        }
        self.check_threads(stage)?;
        self.check_each(*stage)?;
        self.check_complete(stage)?;
        self.flags.retain(|mode| **mode != Mode::OriginUpperLeft);
        if *stage == TessellationEvaluation {
            for default in [Mode::SpacingEqual, Mode::VertexOrderCcw] {
                if self.chosen(row_of(default).2).is_none() {
                    self.flags.push(Spanned::new(default, stage.span()));
                }
            }
        }
        Ok(self)
    }

    fn chosen(&self, choice: Choice) -> Option<Mode> {
        self.flags.iter().map(|mode| **mode).find(|&mode| row_of(mode).2 == choice)
    }

    fn has(&self, wanted: Mode) -> bool {
        self.flags.iter().any(|mode| **mode == wanted)
    }

    fn check_threads(&self, stage: Spanned<Stage>) -> Result<()> {
        match (&self.threads, stage.has_workgroups()) {
            (None, true) => Err(refusal(
                stage.span(),
                format!("{} needs a workgroup size", a_shader_of(&[*stage])),
                format!("write `{}(threads(64))`, with one to three dimensions", stage.name()),
            )),
            (Some(threads), false) => Err(refusal(
                threads.span(),
                "only a compute, task_ext or mesh_ext shader has `threads`",
                "remove it",
            )),
            _ => Ok(()),
        }
    }

    fn check_each(&self, stage: Stage) -> Result<()> {
        let flags = self.flags.iter().map(|mode| (**mode, mode.span()));
        let counts = self.counts.iter().map(|(mode, count)| (*mode, count.span()));
        let all: Vec<_> = flags.chain(counts).collect();
        for (index, &(mode, span)) in all.iter().enumerate() {
            let &(name, _, choice, stages) = row_of(mode);
            let clashes = |&(earlier, _): &(Mode, _)| {
                earlier == mode || choice != Choice::Alone && row_of(earlier).2 == choice
            };
            if !stages.contains(&stage) {
                let belongs_next =
                    stage == TessellationControl && stages[0] == TessellationEvaluation;
                let fix = if belongs_next { "move it there" } else { "remove it" };
                return Err(refusal(
                    span,
                    format!("only {} has `{name}`", a_shader_of(stages)),
                    fix,
                ));
            } else if all[..index].iter().any(clashes) {
                return Err(refusal(
                    span,
                    "this mode repeats or contradicts an earlier one",
                    "keep one",
                ));
            } else if mode == Mode::PostDepthCoverage && !self.has(Mode::EarlyFragmentTests) {
                let cause = "`post_depth_coverage` needs the tests to run first";
                return Err(refusal(span, cause, "add `early_fragment_tests`"));
            }
        }
        Ok(())
    }

    /// Names all that the stage must say and does not.
    fn check_complete(&self, stage: Spanned<Stage>) -> Result<()> {
        let mut missing = Vec::new();
        for choice in [Choice::Input, Choice::Output] {
            let options = FLAGS.iter().filter(|row| row.2 == choice && row.3.contains(&stage));
            let options: Vec<_> = options.map(|row| format!("`{}`", row.0)).collect();
            if !options.is_empty() && self.chosen(choice).is_none() {
                missing.push(format!("one of {}", options.join(", ")));
            }
        }
        for (name, mode, _, stages) in COUNTS {
            let is_given = self.counts.iter().any(|(given, _)| given == mode);
            if stages.contains(&stage) && !is_given && *mode != Mode::Invocations {
                missing.push(format!("`{name} = N`"));
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        let cause = format!("{} must say what it takes and makes", a_shader_of(&[*stage]));
        let fix = format!("add to `{}(..)` {}", stage.name(), missing.join("; and "));
        Err(refusal(stage.span(), cause, fix))
    }

    /// The primitive that a geometry shader takes.
    pub(crate) fn taken(&self, stage: Stage) -> Option<Primitive> {
        Some(match self.chosen(Choice::Input).filter(|_| stage == Geometry)? {
            Mode::InputPoints => Primitive::Point,
            Mode::InputLines => Primitive::Line,
            Mode::InputLinesAdjacency => Primitive::LineWithAdjacency,
            Mode::InputTrianglesAdjacency => Primitive::TriangleWithAdjacency,
            _ => Primitive::Triangle,
        })
    }

    /// The primitive that a tessellation evaluation, geometry or mesh shader makes.
    pub(crate) fn made(&self) -> Option<Primitive> {
        Some(match self.chosen(Choice::Output).or(self.chosen(Choice::Input))? {
            _ if self.has(Mode::PointMode) => Primitive::Point,
            Mode::OutputPoints => Primitive::Point,
            Mode::OutputLineStrip | Mode::OutputLinesEXT | Mode::Isolines => Primitive::Line,
            _ => Primitive::Triangle,
        })
    }
}
