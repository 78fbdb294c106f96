//! What the stages between the vertices and the rasterizer take and make.

/// A shape that is made of vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Primitive {
    /// One vertex.
    Point,
    /// Two vertices.
    Line,
    /// A line between the vertex before it and the one after it.
    LineWithAdjacency,
    /// Three vertices.
    Triangle,
    /// A triangle with the far corner of each of its neighbours.
    TriangleWithAdjacency,
}

impl Primitive {
    /// Its name in the plural, for messages.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Point => "points",
            Self::Line => "lines",
            Self::LineWithAdjacency => "lines with adjacency",
            Self::Triangle => "triangles",
            Self::TriangleWithAdjacency => "triangles with adjacency",
        }
    }

    /// The number of its vertices.
    pub const fn vertices(self) -> u32 {
        match self {
            Self::Point => 1,
            Self::Line => 2,
            Self::Triangle => 3,
            Self::LineWithAdjacency => 4,
            Self::TriangleWithAdjacency => 6,
        }
    }
}

/// What a tessellation, geometry, task or mesh shader exchanges with its neighbours, besides its varyings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Primitives {
    /// What a geometry shader takes.
    pub taken: Option<Primitive>,
    /// What a tessellation evaluation, geometry or mesh shader makes.
    pub made: Option<Primitive>,
    /// The length of its longest array of inputs with an element for each vertex.
    pub input_vertices: u32,
    /// The value of `output_vertices`.
    pub output_vertices: u32,
    /// The type of a task or mesh shader's payload, with the names of structs and fields left out.
    pub payload: Option<&'static str>,
}

impl Primitives {
    /// Those of any other stage.
    pub const NONE: Self =
        Self { taken: None, made: None, input_vertices: 0, output_vertices: 0, payload: None };
}

/// What an input or an output has one value for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rate {
    /// Each vertex, or each fragment.
    #[default]
    Vertex,
    /// Each patch of the tessellation stages.
    Patch,
    /// Each primitive of a mesh shader.
    Primitive,
}

impl Rate {
    /// The word that follows "for each".
    pub const fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::Patch => "patch",
            Self::Primitive => "primitive",
        }
    }
}
