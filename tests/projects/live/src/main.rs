//! Answers each line of its input with one of output, from pipelines that it creates once.

mod debugged;
mod helpers;
mod shaders;

use debugged::checked;
use shader::runtime::reload::Watch;
use shader::runtime::{Device, Geometry, Result, format::Rgba8, shape::D2};
use shaders::{Mode, Settings, count, cover, paint, stamped};

fn main() -> Result<()> {
    let device = Device::builder().validate(|message| println!("invalid: {message:?}")).open()?;
    let counting = device.compute_pipeline(count::Shader)?;
    let stamping = device.compute_pipeline(stamped::Shader)?;
    let drawing = device.graphics_pipeline(cover::Shader, paint::Shader)?;
    let checking = device.compute_pipeline(checked::Shader)?;
    let mut watch = Watch::new(count::Shader);
    let [settings, _] = &[Mode::Add, Mode::Keep].map(|mode| Settings { first: 1, second: 2, mode });
    let mut recorded = Vec::new();
    for line in std::io::stdin().lines().map_while(std::io::Result::ok) {
        let mut out = device.zeroed_buffer::<u32>(4)?;
        match line.as_str() {
            "count" => {
                counting.dispatch([1; 3], count::Bindings { settings, out: &mut out })?;
                println!("{:?}", out.read()?);
            }
            "stamp" => {
                stamping.dispatch([1; 3], stamped::Bindings { out: &mut out })?;
                println!("{}", out.read()?[0]);
            }
            "draw" => {
                let mut picture = device.texture::<D2, Rgba8>([1, 1])?;
                let bindings = (cover::Bindings {}, paint::Bindings {});
                drawing.draw(&mut picture, &Geometry::generated(3), bindings)?;
                println!("{:?}", picture.read()?[0]);
            }
            "check" => {
                let outcome = checking.dispatch([1; 3], checked::Bindings { out: &mut out });
                println!("{:?}", outcome.map_err(|error| error.to_string()));
            }
            "record" => {
                let mut commands = device.commands()?;
                commands.dispatch(&counting, [1; 3], count::Bindings { settings, out: &mut out })?;
                recorded.push((commands, out));
                println!("{}", recorded.len());
            }
            "submit" => {
                let (commands, out) = recorded.remove(0);
                commands.run()?;
                println!("{:?}", out.read()?);
            }
            "watch" => {
                let (is_news, has_error) = (watch.update(), watch.error().is_some());
                let is_as_built = watch.entries()[0].spirv == count::SPIRV;
                println!("news: {is_news}, as built: {is_as_built}, error: {has_error}");
            }
            _ => panic!("`{line}` is no request"),
        }
    }
    Ok(())
}
