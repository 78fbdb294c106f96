//! Plain descriptions of what a compiled shader takes and needs.
