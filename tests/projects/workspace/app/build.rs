//! Generates code, some of it spelled in ways that an editor or a formatter would not leave alone.

const FILES: [(&str, &str); 5] = [
    ("items.rs", "fn generated() -> u32 { include!(\"table.rs\")[1] }"),
    ("table.rs", "[11, 22, 33]"),
    ("by_name.rs", "fn chosen_by_a_macro() -> u32 { 44 }"),
    (
        "entry.rs",
        "#[shader(compute(threads(1)))]
        pub fn in_generated_file(#[shader(storage_buffer)] out: &mut [u32]) { out[0] = generated() }",
    ),
    (
        "spelling.rs",
        concat!(
            "\u{feff}\u{c}fn after_form_feed() -> u32 { 2 }\r",
            "\u{b}fn\rafter_vertical_tab() -> u32 { 3 } // A lone \r } does not end a comment.\r\n",
            "\u{2028}fn\u{85}wide_spaces()\u{200e}-> u32 {\u{2029}4 }\r\n",
            "fn cafe\u{301}() -> u32 { let the\u{301} = 5; th\u{e9} }\r\n",
            "fn \u{212b}ngstrom() -> u32 { 6 }\r\n",
            "const LINES: &[u8] = b\"a\r\nb\\\r\n  c\";\r\n",
            "const RAW_LINES: &[u8] = br\"a\r\nb\";\r\n",
            "macro_rules! lines { (\"a\r\nb\", e\u{301}) => { 7 }; ($($other:tt)*) => { 0 } }\r\n",
            "fn e\u{301}e\u{301}e\u{301}e\u{301}e\u{301}e\u{301}() -> u32 { 8 } ",
            "#[shader(compute(threads(1)))] pub fn e\u{301}te\u{301}(#[shader(storage_buffer)] out: &mut [u32]) ",
            "{ out[0] = \u{e9}\u{e9}\u{e9}\u{e9}\u{e9}\u{e9}() }",
        ),
    ),
];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    for (name, text) in FILES {
        std::fs::write(folder.join(name), text).unwrap();
    }
}
