use glam::Vec3;
use shader_spirv_std::spirv;

trait Saturate {
    fn saturate(self) -> Self;
}

impl Saturate for Vec3 {
    fn saturate(self) -> Self {
        self.clamp(Vec3::NEG_ONE, Vec3::ONE)
    }
}

#[spirv(fragment)]
fn rivals(color: Vec3, out: &mut Vec3) {
    *out = color.saturate();
}

fn main() {}
