pub fn from_library() -> u32 {
    300
}
