//! The intermediate representation of shaders, its passes and its SPIR-V writer.
