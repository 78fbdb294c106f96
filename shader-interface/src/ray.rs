//! What the stages of a ray-tracing pipeline hand to each other.

/// A value that an entry point sends to another ray-tracing stage, or is given by one or by the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RayData {
    /// The way that it takes.
    pub class: RayClass,
    /// Its Rust type, for messages.
    pub type_name: &'static str,
    /// Its scalars, vectors and arrays in order, such as `(f32x3, [u32; 2])`, on which two stages have to agree. It is
    /// empty for a record, which has the host's layout.
    pub layout: &'static str,
    /// Its size in bytes.
    pub size: u32,
    /// For what is sent: the number of the miss shader or the callable shader, if that is a constant.
    pub receiver: Option<u32>,
}

/// The way that a [`RayData`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RayClass {
    /// Sent with a ray.
    Payload,
    /// Received with a ray.
    IncomingPayload,
    /// Written by an intersection shader, and read by the hit shaders of its group.
    HitAttribute,
    /// Sent to a callable shader.
    CallableData,
    /// Received by a callable shader.
    IncomingCallableData,
    /// Stored by the host in the shader binding table.
    Record,
}

impl RayClass {
    /// Every class.
    pub const ALL: [Self; 6] = [
        Self::Payload,
        Self::IncomingPayload,
        Self::HitAttribute,
        Self::CallableData,
        Self::IncomingCallableData,
        Self::Record,
    ];

    /// The class as an attribute spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Payload => "ray_payload",
            Self::IncomingPayload => "incoming_ray_payload",
            Self::HitAttribute => "hit_attribute",
            Self::CallableData => "callable_data",
            Self::IncomingCallableData => "incoming_callable_data",
            Self::Record => "shader_record_buffer",
        }
    }
}
