//! Runs the examples as a user would. Each checks its own result, and here its picture is checked to be a PNG.
//!
//! `cargo test` builds them beside this binary, which `cargo test --test examples` alone does not.

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::Command;

/// An example that is about to run, in a folder of its own.
struct Example {
    command: Command,
    folder: PathBuf,
}

impl Example {
    fn find(name: &str) -> Option<Self> {
        let (test, file) =
            (std::env::current_exe().unwrap(), format!("{name}{}", std::env::consts::EXE_SUFFIX));
        let places = [test.with_file_name("../examples").join(&file), test.with_file_name(&file)];
        let Some(program) = places.into_iter().find(|place| place.is_file()) else {
            support::skip(format_args!("the example `{name}` has not been built"));
            return None;
        };
        let thread = format!("{:?}", std::thread::current().id()).replace(['(', ')'], "");
        let folder =
            std::env::temp_dir().join(format!("shader-{name}-{}-{thread}", std::process::id()));
        std::fs::create_dir_all(&folder).unwrap();
        let mut command = Command::new(program);
        command.current_dir(&folder);
        Some(Self { command, folder })
    }

    /// The example under the validation layer, which the loader is told to insert.
    fn on_gpu(name: &str) -> Option<Self> {
        support::gpu_with_all_features(&[])?;
        let mut example = Self::find(name)?;
        example.command.envs([
            ("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"),
            ("VK_KHRONOS_VALIDATION_VALIDATE_SYNC", "true"),
            ("VK_KHRONOS_VALIDATION_SYNCVAL_SHADER_ACCESSES_HEURISTIC", "true"),
            ("VK_KHRONOS_VALIDATION_REPORT_FLAGS", "error,warn,perf"),
        ]);
        Some(example)
    }

    fn without_a_driver(name: &str) -> Option<Self> {
        let mut example = Self::find(name)?;
        let missing = example.folder.join("missing.json");
        example.command.env("VK_DRIVER_FILES", &missing).env("VK_ICD_FILENAMES", &missing);
        Some(example)
    }

    /// What it prints, on a run that succeeds or fails as expected.
    #[track_caller]
    fn run(&mut self, arguments: &[&str], succeeds: bool) -> String {
        let output = self.command.args(arguments).output().unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert_eq!(output.status.success(), succeeds, "{text}");
        assert!(!text.contains("Validation ") && !text.contains("panicked at"), "{text}");
        text
    }

    /// The size of a picture that it wrote, and its pixels.
    fn picture(&self, name: &str) -> ([u32; 2], Vec<u8>) {
        let file = BufReader::new(File::open(self.folder.join(name)).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        ([frame.width, frame.height], bytes)
    }
}

impl Drop for Example {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.folder);
    }
}

#[track_caller]
fn check_picture(name: &str, size: [u32; 2], says: &str) {
    let Some(mut example) = Example::on_gpu(name) else { return };
    let text = example.run(&["--out", "a picture.png"], true);
    assert!(text.contains(says), "{text}");
    assert_eq!(example.picture("a picture.png").0, size);
}

#[test]
fn saxpy() {
    let Some(mut example) = Example::on_gpu("saxpy") else { return };
    assert!(example.run(&[], true).contains("all 100000 results equal"));
}

#[test]
fn raw_ash() {
    let Some(mut example) = Example::on_gpu("raw_ash") else { return };
    assert!(example.run(&[], true).contains("all 256 results equal"));
}

#[test]
fn gpu_panic() {
    let Some(mut example) = Example::on_gpu("gpu_panic") else { return };
    let output = example.command.output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    let parts = [
        "pixel 1024 is [1.000, 0.500, 0.000, 1.000], for bin 8\n",
        "shader `histogram`, invocation [1024, 0, 0], panicked at examples",
        "gpu_panic.rs:24:5:\nindex out of bounds: the len is 8 but the index is 8\n",
        "counted [0, 0, 0, 0, 640, 128, 128, 128]",
    ];
    assert!(
        parts.iter().all(|part| text.contains(part)) && !text.contains("Validation "),
        "{text}"
    );
}

#[test]
fn kernels() {
    let Some(mut example) = Example::on_gpu("kernels") else { return };
    assert!(example.run(&[], true).contains("all checked results are as worked out"));
}

#[test]
fn tensor_product() {
    let Some(mut example) = Example::on_gpu("tensor_product") else { return };
    assert!(
        example.run(&["--size", "256"], true).contains("all 256 checked results are as worked out")
    );
}

#[test]
fn triangle() {
    check_picture("triangle", [256, 256], "pixels are as worked out on the CPU");
}

#[test]
fn textured_cube() {
    check_picture("textured_cube", [640, 400], "pixels show what a ray cast on the CPU meets");
}

#[test]
fn mesh_shader() {
    check_picture("mesh_shader", [384, 384], "slices are as worked out on the CPU");
}

#[test]
fn bindless() {
    check_picture("bindless", [384, 384], "147456 pixels are as worked out on the CPU");
}

#[test]
fn particles() {
    check_picture("particles", [512, 512], "8000 particles are drawn where the CPU puts them");
}

#[test]
fn ray_tracing() {
    check_picture("ray_tracing", [480, 270], "checked pixels are as worked out on the CPU");
}

#[test]
fn image_filter() {
    check_picture("image_filter", [300, 200], "pixels are as worked out on the CPU");
}

#[test]
fn image_filter_takes_a_gray_png_and_refuses_other_files() {
    let Some(mut example) = Example::on_gpu("image_filter") else { return };
    let encoder = png::Encoder::new(File::create(example.folder.join("gray.png")).unwrap(), 5, 3);
    encoder.write_header().unwrap().write_image_data(&[90; 15]).unwrap();
    example.run(&["--in", "gray.png"], true);
    assert_eq!(example.picture("image_filter.png"), ([5, 3], [90, 90, 90, 255].repeat(15)));

    std::fs::write(example.folder.join("notes.txt"), "no picture").unwrap();
    assert!(example.run(&["--in", "notes.txt"], false).contains("cannot read notes.txt as a PNG"));
}

#[test]
fn path_tracer() {
    let Some(mut example) = Example::on_gpu("path_tracer") else { return };
    let text = example.run(&["--width=96", "--samples=4"], true);
    assert!(text.contains("difference from the CPU, over 5184 pixels"), "{text}");
    assert_eq!(example.picture("path_tracer.png").0, [96, 54]);
}

#[test]
fn raymarch() {
    let Some(mut example) = Example::on_gpu("raymarch") else { return };
    let text = example.run(&["--width=160"], true);
    assert!(
        ["device: ", "time: ", "difference from the CPU"].iter().all(|line| text.contains(line)),
        "{text}"
    );
    assert_eq!(example.picture("raymarch.png").0, [160, 90]);
}

#[test]
fn raymarch_renders_on_the_cpu_without_a_driver() {
    let Some(mut example) = Example::without_a_driver("raymarch") else { return };
    assert!(example.run(&["--width", "48"], true).contains("rendering on the CPU instead"));
    let (size, bytes) = example.picture("raymarch.png");
    assert_eq!(size, [48, 27]);
    assert!(bytes.chunks(4).any(|pixel| pixel[0] / 2 > pixel[2]), "the red ring is missing");
}

#[test]
fn on_cpu() {
    let Some(mut example) = Example::without_a_driver("on_cpu") else { return };
    let text = example.run(&[], true);
    assert!(text.contains("is 524800") && text.contains("in invocation [1000, 0, 0]"), "{text}");
    assert_eq!(example.picture("on_cpu.png").0, [192, 96]);
}

#[test]
fn a_missing_driver_is_explained() {
    let Some(mut example) = Example::without_a_driver("saxpy") else { return };
    assert!(example.run(&[], false).contains("no Vulkan driver was found"));
}

#[test]
fn the_environment_chooses_the_device() {
    let Some(mut example) = Example::on_gpu("saxpy") else { return };
    example.command.env("SHADER_DEVICE", "an abacus");
    assert!(example.run(&[], false).contains("no Vulkan device matches \"an abacus\""));
    example.command.env("SHADER_DEVICE", "0");
    example.run(&[], true);
}
