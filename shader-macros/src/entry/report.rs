//! Tells `cargo shader` about the entry points of the crate that it has Cargo compile.
//!
//! It sets the option `shader_report` for that crate alone, and names an empty folder in `SHADER_REPORT`. The entry
//! points are numbered from 0, and each gets three files there: `.spv`, `.ir`, and `.txt` with its path on the first
//! line and then its description. These never outlive one run, and are no stored format.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use proc_macro2::TokenStream;
use quote::quote;
use shader_frontend::api::{Cfg, Compiled};
use shader_interface::{
    Descriptor, DescriptorCount, Interface, Requirements, Scalar, SpecConstant, Varying,
};
use syn::ext::IdentExt;

use crate::environment::HOST;

static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let folder = std::env::var_os("SHADER_REPORT")?;
    HOST.is_set(&Cfg::new("shader_report", None)).then(|| folder.into())
});

/// Whether a report was asked for.
pub fn is_wanted() -> bool {
    FOLDER.is_some()
}

/// Adds an entry point to the report, if there is one. The statement makes the next request compile the crate again.
pub fn add(
    function: &syn::Ident,
    entry_point: &str,
    compiled: &Compiled,
    spirv: &[u8],
) -> syn::Result<TokenStream> {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let Some(folder) = &*FOLDER else { return Ok(TokenStream::new()) };
    let modules = compiled.facts.module_path.iter().flatten().cloned();
    let path: Vec<_> = [HOST.environment().name]
        .into_iter()
        .chain(modules)
        .chain([function.unraw().to_string()])
        .collect();
    let mut lines = vec![path.join("::"), summary(&compiled.interface, entry_point, spirv.len())];
    lines.extend(parameters(&compiled.interface));
    lines.extend(needs(&compiled.requirements));

    let stem = folder.join(COUNT.fetch_add(1, Ordering::Relaxed).to_string());
    let (ir, text) = (compiled.ir_text.as_deref().unwrap_or_default(), lines.join("\n"));
    for (extension, contents) in [("spv", spirv), ("ir", ir.as_bytes()), ("txt", text.as_bytes())] {
        std::fs::write(stem.with_extension(extension), contents).map_err(|error| {
            syn::Error::new(
                function.span(),
                format!("cannot report to {}: {error}", folder.display()),
            )
        })?;
    }
    let request = folder.join("request").to_string_lossy().into_owned();
    Ok(quote!(let _ = ::core::include_bytes!(#request);))
}

fn summary(interface: &Interface, entry_point: &str, bytes: usize) -> String {
    let threads = interface.workgroup_size.map(|[x, y, z]| format!(", threads({x}, {y}, {z})"));
    format!(
        "{} {entry_point:?}{}, {bytes} bytes",
        interface.stage.name(),
        threads.unwrap_or_default()
    )
}

fn parameters(interface: &Interface) -> impl Iterator<Item = String> {
    let inputs = interface.inputs.iter().map(|input| varying("input", input));
    let outputs = interface.outputs.iter().map(|output| varying("output", output));
    let pushed = interface.push_constants.map(|range| {
        format!(
            "push constant bytes {}..{}: {}",
            range.offset,
            range.offset + range.size,
            range.name
        )
    });
    let descriptors = interface.descriptors.iter().map(descriptor);
    inputs
        .chain(outputs)
        .chain(descriptors)
        .chain(pushed)
        .chain(interface.spec_constants.iter().map(specialization))
}

fn varying(
    direction: &str,
    Varying { name, location, scalar, components, .. }: &Varying,
) -> String {
    let count = if *components > 1 { format!("{components} × ") } else { String::new() };
    format!("{direction} at location {location}: {name}, {count}{}", scalar.name())
}

fn descriptor(descriptor: &Descriptor) -> String {
    let Descriptor { name, set, binding, kind, minimum_size, element_stride, .. } = *descriptor;
    let image = kind.image().map(|image| {
        let texel = image.format.texel().map_or(image.texel.name(), |_| image.format.name());
        format!("{}, {texel}", image.dimension.name())
    });
    let details = [
        image,
        kind.image().filter(|image| image.arrayed).map(|_| "arrayed".to_owned()),
        kind.image().filter(|image| image.multisampled).map(|_| "multisampled".to_owned()),
        (minimum_size > 0).then(|| format!("{minimum_size} bytes")),
        (element_stride > 0).then(|| format!("elements of {element_stride} bytes")),
        descriptor.writable.then(|| "written".to_owned()),
        match descriptor.count {
            DescriptorCount::One => None,
            DescriptorCount::Fixed(length) => Some(format!("an array of {length}")),
            DescriptorCount::Runtime => {
                let id = Descriptor::FIRST_LENGTH_ID + descriptor.parameter;
                Some(format!("an array whose length is specialization constant {id}"))
            }
        },
    ];
    let details: String = details.iter().flatten().map(|detail| format!(", {detail}")).collect();
    format!("set {set}, binding {binding}: {name}, {}{details}", kind.name())
}

fn specialization(&SpecConstant { name, id, scalar, default_bits }: &SpecConstant) -> String {
    let default = match scalar {
        Scalar::F32 => format!("{:?}", f32::from_bits(default_bits)),
        Scalar::I32 => default_bits.cast_signed().to_string(),
        Scalar::Bool => (default_bits != 0).to_string(),
        _ => default_bits.to_string(),
    };
    format!("specialization constant {id}: {name}, {}, {default} by default", scalar.name())
}

fn needs(requirements: &Requirements) -> impl Iterator<Item = String> {
    let names = [requirements.target().name()]
        .into_iter()
        .chain(requirements.extensions().map(|extension| extension.name()))
        .chain(requirements.features().map(|feature| feature.name()))
        .chain(requirements.properties().map(|property| property.name()));
    let limits: Vec<_> =
        requirements.limits().map(|(limit, least)| format!("{limit} {least}")).collect();
    let limits = (!limits.is_empty()).then(|| format!("reaches {}", limits.join(", ")));
    [format!("needs {}", names.collect::<Vec<_>>().join(", "))].into_iter().chain(limits)
}
