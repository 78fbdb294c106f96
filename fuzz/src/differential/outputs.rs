//! The inputs that every program gets, and what it makes of them.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::random::Random;

/// One invocation's input or output.
pub type Words = [u32; 4];

/// The words of a number, from the highest.
pub fn words_of(number: u128) -> Words {
    [96, 64, 32, 0].map(|shift| (number >> shift) as u32)
}

/// The inputs, one for each invocation of a workgroup.
pub static INPUTS: LazyLock<Vec<Words>> = LazyLock::new(|| {
    let mut random = Random::new(0);
    let mut inputs = random.vec(24, |random| [(); 4].map(|()| random.edgy_u32()));
    inputs.extend(random.vec(8, |random| [(); 4].map(|()| random.below(6))));
    inputs
});

/// A program's output for each of the [`INPUTS`]. There is none where it panics.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outputs(pub Vec<Option<Words>>);

impl Outputs {
    /// Whether the program panics on every input, so that there is nothing to compare.
    pub fn is_vacuous(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    /// Describes the first output that is not the expected one. A run that panics may give anything.
    pub fn difference_from(&self, expected: &Self) -> Option<String> {
        INPUTS.iter().zip(self.0.iter().zip(&expected.0)).find_map(|(input, (found, expected))| {
            let (found, expected) = (found.as_ref()?, expected.as_ref()?);
            (found != expected)
                .then(|| format!("{input:?} gives {found:?}, and {expected:?} on the CPU"))
        })
    }
}

/// One line, with each output as a hexadecimal number or `-`.
impl fmt::Display for Outputs {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|output| match output {
            Some([a, b, c, d]) => write!(formatter, "{a:08x}{b:08x}{c:08x}{d:08x} "),
            None => formatter.write_str("- "),
        })
    }
}

impl FromStr for Outputs {
    type Err = ParseIntError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let parse = |word| (word != "-").then(|| u128::from_str_radix(word, 16).map(words_of));
        line.split_whitespace()
            .map(|word| parse(word).transpose())
            .collect::<Result<_, _>>()
            .map(Self)
    }
}
