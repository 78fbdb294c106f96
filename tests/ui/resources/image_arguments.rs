use shader::Image;

type Empty = Image!();
type NoShape = Image!(type=f32, sampled);
type Rectangle = Image!(rect, type=f32, sampled);
type NoComma = Image!(2D, type=f32 sampled);
type Misspelt = Image!(2D, format=rgba8, readonly);
type Twice = Image!(2D, type=f32, sampled, sampled=false);
type NotBoolean = Image!(2D, type=f32, sampled=no);
type NoValue = Image!(2D, format, sampled);
type LayeredVolume = Image!(3D, type=f32, sampled, arrayed);
type MultisampledCube = Image!(cube, type=f32, sampled, multisampled);
type NoTexels = Image!(2D, sampled);
type Swapchain = Image!(2D, format=bgra8, sampled=false);
type Doubles = Image!(2D, type=f64, sampled);
type FormatAndType = Image!(2D, format=rgba8, type=f32, sampled);
type FormatAndComponents = Image!(2D, format=rgba8, components=3, sampled);
type FiveComponents = Image!(2D, type=f32, components=5, sampled);
type NoUsage = Image!(2D, type=f32);
type NoAccess = Image!(2D, type=f32, read_only, write_only);
type WrittenTexture = Image!(2D, type=f32, sampled, write_only);
type DepthStorage = Image!(2D, type=f32, sampled=false, depth);
type SampledAttachment = Image!(subpass, type=f32, sampled);
type AttachmentFormat = Image!(subpass, format=rgba8);

fn main() {}
