//! The IR types of the library's image and sampler types.

use shader_ir as ir;

use crate::error::{Error, Result};
use crate::session::Session;
use crate::types::Type;

/// The IR type of a type that is marked `#[handle]`.
pub(crate) fn handle_type(session: &Session, ty: &Type) -> Result<ir::Type> {
    match session.display(ty).as_str() {
        "Sampler" => Ok(ir::Type::Sampler),
        name => Err(Error::unplaced(format!("`{name}` is not supported as a parameter"))),
    }
}
