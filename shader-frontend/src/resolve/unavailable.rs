//! What to say about a name that leads nowhere.

use super::Namespace;
use crate::attribute::{BUILTINS, Builtin};
use crate::error::Error;
use crate::session::Session;
use crate::symbol::Symbol;

impl Session {
    /// The error for the call of a function that is not found, if it is GLSL's. Anywhere but in a call, such a name
    /// is more likely a mistyped variable.
    pub fn glsl_function(&self, name: Symbol) -> Option<Error> {
        match name.as_str() {
            "texture" => Some(is_glsl("texture", "call the method `sample` of the image")),
            _ => self.not_imported("glsl", name, Namespace::Value),
        }
    }

    /// The error for a name that this module of the `shader` crate has. rustc does not suggest the import.
    pub(super) fn not_imported(
        &self,
        module: &str,
        name: Symbol,
        namespace: Namespace,
    ) -> Option<Error> {
        let inner =
            |outer, name| self.own_item(outer, Symbol::new(name), Namespace::Type)?.definition();
        self.member(inner(inner(self.library_root(), "shader")?, module)?, name, namespace)
            .ok()??;
        let error = Error::unplaced(format!("`{name}` is not imported"));
        Some(error.help(format!("add `use shader::{module}::*;` to this module")))
    }
}

fn is_glsl(name: &str, fix: impl Into<String>) -> Error {
    Error::unplaced(format!("`{name}` is GLSL, not Rust")).help(fix)
}

/// The error for a path that a shader cannot follow. Unless it is known to be the host's or GLSL's, it may be a typo.
pub(super) fn unavailable(path: &str) -> Error {
    if let Some(fix) = instead_of_glsl(path) {
        return is_glsl(path, fix);
    }
    let error = Error::unplaced(format!("`{path}` is not available in a shader"));
    let general =
        "shaders can use this crate's own items, glam, and the parts of `core` that suit a GPU";
    let is_standard = matches!(path.split_once("::"), Some(("std" | "core" | "alloc", _)));
    match path.rsplit("::").find_map(|name| instead_of_standard(name, is_standard)) {
        Some(fix) => error.help(fix),
        None if is_standard => error.help(general),
        None => error.help(general).if_rustc_accepts(),
    }
}

/// What to use for an item of the standard library. A name that needs an import counts only in a path into it.
fn instead_of_standard(name: &str, is_standard: bool) -> Option<&'static str> {
    const HEAP: &str = "a GPU has no heap: use an array or a buffer";
    Some(match name {
        "Vec" => HEAP,
        "Box" => "a GPU has no heap: hold the value itself, or an index into a buffer",
        "String" | "str" | "char" => "a shader has no text: use numbers",
        "u128" | "i128" => "use a type of at most 64 bits",
        _ if !is_standard => return None,
        "rc" | "Arc" | "collections" | "vec" | "boxed" => HEAP,
        "cell" | "Mutex" | "RwLock" => "pass `&mut` instead, or use an atomic",
        "time" => "a shader has no clock: pass the time in a push constant",
        "thread" => "the GPU already runs an invocation for each vertex, pixel or item: remove it",
        "fs" | "io" | "env" | "net" | "process" => {
            "do this on the host, and pass the result in a buffer"
        }
        _ => return None,
    })
}

/// What to write for a word of GLSL that rustc would only call unknown.
fn instead_of_glsl(name: &str) -> Option<String> {
    if let Some(variable) = name.strip_prefix("gl_") {
        let wanted = variable.to_lowercase();
        let builtin = BUILTINS.iter().find(|builtin| builtin.name.replace('_', "") == wanted);
        let general = "an input is a parameter, and an output is a `&mut` parameter or the result";
        return Some(builtin.map_or(general.to_owned(), as_parameter));
    }
    let fix = match name {
        "discard" => "call `kill()`",
        "barrier" => "call `workgroup_memory_barrier_with_group_sync()`",
        "sampler2D" => "write `&SampledImage<Image!(2D, type=f32, sampled)>`",
        "texture2D" => {
            "write `&Image!(2D, type=f32, sampled)` for the type, and `image.sample(..)` to sample it"
        }
        "textureLod" => "call the method `sample_by_lod` of the image",
        "texelFetch" => "call the method `fetch` of the image",
        "imageLoad" => "call the method `read` of the image",
        "imageStore" => "call the method `write` of the image",
        "atomicAdd" => "make the number an `AtomicU32`, and call `fetch_add`",
        "dFdx" => "write `value.dfdx()`",
        "dFdy" => "write `value.dfdy()`",
        _ => return None,
    };
    Some(fix.to_owned())
}

fn as_parameter(Builtin { name, ty, output_of, .. }: &Builtin) -> String {
    let passing = if output_of.is_empty() { "" } else { ", behind `&mut` to write it" };
    format!("give the entry point a parameter with `#[shader({name})]`, of the type {ty}{passing}")
}
