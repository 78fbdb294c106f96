//! Makes an output of a panic's message. The programs on the CPU include this file as text.

/// Spaces are left out, because a shader spells an assertion's condition with those of rustfmt.
pub fn of_message(message: &str) -> u128 {
    let bytes = message.bytes().filter(|byte| !byte.is_ascii_whitespace());
    bytes.fold(0, |digest: u128, byte| digest.rotate_left(7) ^ u128::from(byte))
}
