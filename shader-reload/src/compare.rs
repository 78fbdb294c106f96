//! Decides whether new words can stand in for those that the program was built with.

use shader_frontend::api::Compiled;
use shader_interface::{Descriptor, DescriptorCount, Entry, Interface, Recipe, Requirements};

/// What the host, or another stage, would have to do differently for `new`.
pub(crate) fn change(built: &Entry, recipe: &Recipe, new: &Compiled) -> Option<String> {
    let has_other_name = built.name.to_bytes() != new.name.as_bytes();
    has_other_name
        .then(|| "its name in the module has changed".to_owned())
        .or_else(|| shared_type_change(recipe, new))
        .or_else(|| interface_change(&built.interface, &new.interface))
        .or_else(|| new_needs(&built.requirements, &new.requirements))
        .or_else(|| new_shared_type(recipe, new))
}

fn shared_type_change(recipe: &Recipe, new: &Compiled) -> Option<String> {
    let (name, _) = new.facts.shared_types.iter().find(|(name, digest)| {
        let mut namesakes = recipe.shared_types.iter().filter(|(old, _)| old == name).peekable();
        namesakes.peek().is_some() && namesakes.all(|(_, old)| old != digest)
    })?;
    Some(format!("{name} has changed"))
}

/// Nothing says how the host lays out a type that the built shader did not use.
fn new_shared_type(recipe: &Recipe, new: &Compiled) -> Option<String> {
    let is_new = |name: &str| recipe.shared_types.iter().all(|(old, _)| *old != name);
    let (name, _) = new.facts.shared_types.iter().find(|(name, _)| is_new(name))?;
    Some(format!("it now depends on {name}"))
}

fn interface_change(old: &Interface, new: &Interface) -> Option<String> {
    let Interface {
        stage,
        workgroup_size,
        primitives,
        descriptors,
        push_constants,
        inputs,
        outputs,
        ray_data,
        spec_constants,
        matrices,
        messages: _,
    } = *new;
    let whole = |is_same: bool| (!is_same).then(String::new);
    let parts = [
        ("its stage has", whole(stage == old.stage)),
        ("its workgroup size has", whole(workgroup_size == old.workgroup_size)),
        ("its primitives have", whole(primitives == old.primitives)),
        ("its bindings have", list_change(old.descriptors, descriptors, |it| it.name, fits)),
        ("its push constants have", whole(push_constants == old.push_constants)),
        ("its inputs have", list_change(old.inputs, inputs, |it| it.name, PartialEq::eq)),
        ("its outputs have", list_change(old.outputs, outputs, |it| it.name, PartialEq::eq)),
        ("its payloads or its record have", whole(ray_data == old.ray_data)),
        (
            "its specialization constants have",
            list_change(old.spec_constants, spec_constants, |it| it.name, PartialEq::eq),
        ),
        (
            "the shapes of its cooperative matrices have",
            whole(matrices.iter().all(|need| old.matrices.contains(need))),
        ),
    ];
    parts.into_iter().find_map(|(part, detail)| Some(format!("{part} changed{}", detail?)))
}

/// If the lists differ, the end of a sentence that names the first item to blame.
fn list_change<T>(
    old: &[T],
    new: &[T],
    name: fn(&T) -> &str,
    fits: fn(&T, &T) -> bool,
) -> Option<String> {
    let first_missing = |from: &[T], within: &[T], verdict: &str| {
        let is_missing = |item: &&T| within.iter().all(|other| name(other) != name(item));
        from.iter().find(is_missing).map(|item| format!(": `{}` is {verdict}", name(item)))
    };
    let different = std::iter::zip(old, new).find(|(old, new)| !fits(old, new));
    (different.is_some() || old.len() != new.len()).then(|| {
        first_missing(new, old, "new")
            .or_else(|| first_missing(old, new, "gone"))
            .or_else(|| Some(format!(": `{}` is not as it was built", name(different?.0))))
            .unwrap_or_default()
    })
}

/// Whether what the host binds for `old` will do for `new`.
fn fits(old: &Descriptor, new: &Descriptor) -> bool {
    // A builtin may come or go before it, unless its position is the number of the constant that holds its length.
    let positioned = if old.count == DescriptorCount::Runtime { new } else { old };
    let Descriptor { parameter, sampler_parameter, .. } = *positioned;
    new.minimum_count <= old.minimum_count
        && new.sampler_parameter.is_some() == old.sampler_parameter.is_some()
        && *old
            == Descriptor { parameter, sampler_parameter, minimum_count: old.minimum_count, ..*new }
}

fn new_needs(old: &Requirements, new: &Requirements) -> Option<String> {
    let target =
        (new.target().vk_api_version() > old.target().vk_api_version()).then(|| new.target());
    let features = new.features().filter(|feature| !old.needs_feature(*feature));
    let extensions = new.extensions().filter(|extension| !old.needs_extension(*extension));
    let properties = new.properties().filter(|property| !old.needs_property(*property));
    let limits = new.limits().filter(|(limit, least)| *least > old.limit(*limit));
    let needs: Vec<_> = (target.into_iter().map(|target| format!("`{}`", target.name())))
        .chain(features.map(|feature| format!("`{feature}`")))
        .chain(extensions.map(|extension| format!("`{extension}`")))
        .chain(properties.map(|property| format!("`{property}`")))
        .chain(limits.map(|(limit, least)| format!("a `{limit}` of {least}")))
        .collect();
    (!needs.is_empty()).then(|| format!("it needs more of the device: {}", needs.join(", ")))
}
