//! The library has what glam has, the manual lists what it lacks, and the tables compare the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::declarations::{
    Block, Member, blocks, bracketed, library_blocks, library_names, repository, sources, words,
};

/// The tables, and the parts of the library whose every public name they must use.
const COVERED: &[(&[&str], &[&str])] = &[
    (
        &["integers"],
        &[
            "core/num/bits.rs",
            "core/num/integer.rs",
            "core/num/overflow.rs",
            "core/num/wrapping.rs",
            "core/num/non_zero.rs",
        ],
    ),
    (
        &["floats", "integers"],
        &["core/num/float.rs", "core/num/transcendental.rs", "core/f32.rs", "core/f64.rs"],
    ),
    (&["floats"], &["glam/float_ext.rs", "half"]),
    (
        &["options"],
        &["core/option.rs", "core/result.rs", "core/cmp.rs", "core/control_flow.rs", "core/mem.rs"],
    ),
    (&["slices"], &["core/array.rs", "core/slice"]),
    (&["iterators"], &["core/iter", "core/range.rs"]),
    (&["vectors"], &["glam/vector"]),
    (
        &["matrices", "rotations"],
        &["glam/matrix", "glam/affine2.rs", "glam/affine3.rs", "glam/transform.rs"],
    ),
    (&["rotations", "matrices"], &["glam/quaternion.rs", "glam/camera", "glam/names.rs"]),
    (&["shading"], &["shader/float.rs", "shader/glsl.rs"]),
];

/// Helpers of the library that the real crates lack, so that no shader can name them.
const HELPERS: &str = "power whole_part nearest_whole along_arc matrix_cast from_each_column SIZE is_within part_of \
    part_of_mut bounds numbered SKIPS_EAGERLY skip_eagerly next_by_step succeed success size_hint";

#[test]
fn the_tables_use_every_function_and_constant() {
    let mut unused = Vec::new();
    for (tables, paths) in COVERED {
        let text: String = tables
            .iter()
            .flat_map(|table| sources(&repository(&format!("tests/library/tables/{table}.rs"))))
            .collect();
        let used: BTreeSet<_> = words(&text).chain(words(HELPERS)).collect();
        // The CPU's `usize` is wider, so its vectors cannot be compared.
        let names = library_names(paths)
            .into_iter()
            .filter(|name| !used.contains(name.as_str()) && !name.contains("sizevec"));
        unused.extend(names.map(|name| format!("{name} in {}", tables[0])));
    }
    assert!(unused.is_empty(), "add these to the tables: {unused:#?}");
}

#[test]
fn the_library_and_glam_have_the_same_members() {
    let (library, refused) = (Library::read(), manual_list("glam"));
    let real = glam_members(&glam_folder());
    assert_eq!(
        Vec::from_iter(real.keys()),
        Vec::from_iter(library.aliases.keys()),
        "the types differ"
    );
    let mut differences = Vec::new();
    for (name, real) in &real {
        let ours = library.members_of(name);
        let lacking = real.difference(&ours).filter(|member| !refused.contains(&member.name));
        differences.extend(lacking.map(|member| format!("the library lacks {name}::{member:?}")));
        let surplus =
            ours.difference(real).filter(|member| !is_cast_to_own_lanes(name, &member.name));
        differences.extend(surplus.map(|member| format!("glam lacks {name}::{member:?}")));
    }
    assert!(differences.is_empty(), "{differences:#?}");
}

#[test]
fn the_library_has_the_free_functions_and_float_methods_of_glam() {
    let folder = glam_folder();
    let real_names = |path: &str| {
        let members = sources(&folder.join(path))
            .into_iter()
            .flat_map(|source| blocks(&source))
            .flat_map(|block| block.members);
        members.map(|member| member.name).collect::<BTreeSet<_>>()
    };
    assert_eq!(real_names("float.rs"), library_names(&["glam/float_ext.rs"]));
    for module in ["lh", "rh"] {
        assert_eq!(
            real_names(&format!("camera/{module}")),
            library_names(&[&format!("glam/camera/{module}.rs")])
        );
    }
    assert_eq!(real_names("camera/model.rs"), library_names(&["glam/camera/model.rs"]));
    let constructors = Library::read()
        .aliases
        .into_keys()
        .filter(|name| !name.contains("Affine"))
        .map(|name| name.to_lowercase());
    assert_eq!(
        constructors.collect::<BTreeSet<_>>(),
        library_names(&["glam/names.rs", "glam/vector/names.rs"])
    );
}

#[test]
fn the_manual_lists_exactly_what_is_refused() {
    let core = [
        "core/num",
        "core/option.rs",
        "core/result.rs",
        "core/array.rs",
        "core/slice",
        "core/iter",
        "core/mem.rs",
    ];
    for (heading, paths) in [("glam", &["glam"][..]), ("`core`", &core), ("half", &["half"])] {
        let refused: BTreeSet<_> =
            library_blocks(paths).into_iter().flat_map(|block| block.refused).collect();
        assert_eq!(manual_list(heading), refused, "docs/library.md, \"Left out of {heading}\"");
    }
}

/// The names in the last column of the manual's table of what is left out of a crate.
fn manual_list(heading: &str) -> BTreeSet<String> {
    let manual = sources(&repository("docs/library.md")).concat();
    let (_, section) =
        manual.split_once(&format!("Left out of {heading}\n")).expect("the manual has the heading");
    let cells = section
        .lines()
        .take_while(|line| !line.starts_with('#'))
        .filter_map(|line| line.rsplit('|').nth(1));
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(str::to_owned).collect()
}

/// glam omits `Vec3::as_vec3` and its like. The library's one impl for all lane types cannot.
fn is_cast_to_own_lanes(vector: &str, method: &str) -> bool {
    method.trim_end_matches('a') == format!("as_{}", vector.trim_end_matches('A').to_lowercase())
}

fn glam_folder() -> PathBuf {
    let mut command = Command::new(env!("CARGO"));
    command.args([
        "metadata",
        "--format-version=1",
        "--offline",
        "--filter-platform",
        &host_target(),
    ]);
    let output = command.current_dir(repository("")).output().expect("cargo runs");
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    let glam = metadata["packages"]
        .as_array()
        .into_iter()
        .flatten()
        // The tests of ported crates bring an older one, which comes first.
        .rfind(|package| package["name"] == "glam");
    Path::new(glam.and_then(|glam| glam["manifest_path"].as_str()).expect("glam is a dependency"))
        .with_file_name("src")
}

/// Without it, cargo would want the dependencies of every platform.
fn host_target() -> String {
    let version = Command::new(env!("CARGO")).arg("-vV").output().expect("cargo runs").stdout;
    String::from_utf8_lossy(&version)
        .lines()
        .find_map(|line| line.strip_prefix("host: "))
        .expect("cargo names its host")
        .to_owned()
}

/// The inherent members of each of glam's types, from all of its SIMD back ends.
fn glam_members(folder: &Path) -> BTreeMap<String, BTreeSet<Member>> {
    let modules = words("bool f32 f64 i8 u8 i16 u16 i32 u32 i64 u64 isize usize");
    let mut types = BTreeMap::<_, BTreeSet<_>>::new();
    for block in
        modules.flat_map(|module| sources(&folder.join(module))).flat_map(|source| blocks(&source))
    {
        if let Some(name) = block
            .header
            .strip_prefix("impl ")
            .filter(|name| !name.contains(' ') && !block.members.is_empty())
        {
            types.entry(name.to_owned()).or_default().extend(block.members);
        }
    }
    types
}

/// The library's glam.
struct Library {
    blocks: Vec<Block>,
    /// Each of glam's names, and the instance of a generic type that it stands for.
    aliases: BTreeMap<String, String>,
}

impl Library {
    fn read() -> Self {
        let files = ["glam/names.rs", "glam/vector/names.rs"]
            .map(|path| repository("shader-frontend/library").join(path));
        let text: String = files.iter().flat_map(|path| sources(path)).collect();
        let aliases = text.lines().filter_map(|line| {
            line.strip_prefix("pub type ")?.strip_suffix(';')?.split_once(" = ")
        });
        let aliases =
            aliases.map(|(name, meaning)| (name.to_owned(), meaning.to_owned())).collect();
        Self { blocks: library_blocks(&["glam"]), aliases }
    }

    fn members_of(&self, alias: &str) -> BTreeSet<Member> {
        let impls =
            self.blocks.iter().filter(|block| self.applies(block, None, &self.aliases[alias]));
        impls.flat_map(|block| block.members.iter().cloned()).collect()
    }

    /// Whether `block` is an impl for `instance`, of a trait or inherent.
    fn applies(&self, block: &Block, of_trait: Option<&str>, instance: &str) -> bool {
        let Some(header) = block.header.strip_prefix("impl") else { return false };
        let (generics, subject) = bracketed(header, '<');
        let (implemented, pattern) = subject
            .trim()
            .split_once(" for ")
            .map_or((None, subject.trim()), |(name, pattern)| (Some(name), pattern));
        let fits = |pattern: &str, argument: &str| match generics
            .iter()
            .find(|generic| words(generic.trim_start_matches("const ")).next() == Some(pattern))
        {
            Some(generic) if generic.starts_with("const ") => true,
            Some(generic) => words(generic).skip(1).all(|bound| self.satisfies(argument, bound)),
            None => pattern == argument,
        };
        implemented == of_trait
            && if pattern.contains('<') {
                words(pattern)
                    .zip(words(instance))
                    .all(|(pattern, argument)| fits(pattern, argument))
            } else {
                fits(pattern, instance)
            }
    }

    fn satisfies(&self, argument: &str, bound: &str) -> bool {
        let first_letters = match bound {
            "Number" => "fiu",
            "Signed" => "fi",
            "Integer" => "iu",
            "Float" => "f",
            "SignedInteger" => "i",
            "UnsignedInteger" => "u",
            _ => return self.blocks.iter().any(|block| self.applies(block, Some(bound), argument)),
        };
        argument.starts_with(|letter| first_letters.contains(letter))
    }
}
