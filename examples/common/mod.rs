//! What the examples share: their command line, and writing a picture.

use std::fs::File;
use std::io::BufWriter;

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The arguments of an example, each of which is a `--name VALUE` or a `--name=VALUE`.
pub struct Arguments(Vec<(String, String)>);

impl Arguments {
    /// Reads the command line. `usage` lists what it may have, as in `[--out PATH]`.
    pub fn parse(usage: &str) -> Self {
        let (mut words, mut pairs) = (std::env::args().skip(1), Vec::new());
        while let Some(word) = words.next() {
            let pair = match word.split_once('=') {
                Some((name, value)) => Some((name.to_owned(), value.to_owned())),
                None => words.next().map(|value| (word.clone(), value)),
            };
            let Some(pair) = pair.filter(|(name, _)| usage.contains(&format!("[{name} "))) else {
                eprintln!("usage: {} {usage}", env!("CARGO_CRATE_NAME"));
                std::process::exit(if word == "--help" { 0 } else { 2 });
            };
            pairs.push(pair);
        }
        Self(pairs)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|(given, _)| given == name).map(|(_, value)| value.as_str())
    }

    /// Writes a PNG to `--out`, or to a file in the current folder that is named after the example.
    pub fn save(&self, [width, height]: [u32; 2], pixels: &[[u8; 4]]) -> Result {
        let path = self.get("--out").unwrap_or(concat!(env!("CARGO_CRATE_NAME"), ".png"));
        let file = File::create(path).map_err(|error| format!("cannot write {path}: {error}"))?;
        let mut encoder = png::Encoder::new(BufWriter::new(file), width, height);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.as_flattened())?;
        writer.finish()?;
        println!("wrote {path}");
        Ok(())
    }
}
