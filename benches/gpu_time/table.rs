//! Prints the results as a Markdown table, a row at a time.

use crate::Result;
use crate::contest::{Outcome, Unsuitable};
use crate::side::Side;

const RUST: [Side; 2] = [Side::Rust, Side::FastRust];
const SIZED: [Side; 3] = [Side::Rust, Side::FastRust, Side::Glslang];

#[derive(Default)]
pub struct Table {
    /// For each of [`RUST`], its times over those of the best twins.
    ratios: [Vec<f64>; 2],
    /// The total for each of [`SIZED`].
    bytes: [usize; 3],
    faults: Vec<String>,
}

impl Table {
    pub fn start(device: &str) -> Self {
        let mut titles = vec!["Kernel".to_owned(), "Size".to_owned()];
        titles.extend(Side::ALL.map(|side| format!("{}, ms", side.name())));
        titles.extend(RUST.map(|side| format!("{} ratio", side.name())));
        titles.extend(SIZED.map(|side| format!("{}, bytes", side.name())));
        println!("{device}\n\n| {} |\n|{}", titles.join(" | "), "---|".repeat(titles.len()));
        Self::default()
    }

    pub fn add(&mut self, name: &str, outcome: Result<Outcome>) {
        let Outcome { size, scores, faults } = match outcome {
            Ok(outcome) => outcome,
            Err(error) if error.is::<Unsuitable>() => return println!("| {name} | {error} |"),
            Err(error) => return self.faults.push(format!("{name}: {error}")),
        };
        self.faults.extend(faults.iter().map(|fault| format!("{name}, {fault}")));
        let time = |side| scores.get(&side).map(|score| score.time.as_secs_f64() * 1e3);
        let best = Side::TWINS.into_iter().filter_map(time).reduce(f64::min);
        let ratios = RUST.map(|side| Some(time(side)? / best?));
        self.ratios.iter_mut().zip(ratios).for_each(|(all, ratio)| all.extend(ratio));
        let bytes = SIZED.map(|side| scores.get(&side).map(|score| score.bytes));
        self.bytes.iter_mut().zip(bytes).for_each(|(total, bytes)| *total += bytes.unwrap_or(0));
        print_row([name, &size], Side::ALL.map(time), ratios, bytes);
    }

    /// Prints the last row, and fails if any kernel did.
    pub fn finish(self) -> Result {
        let means = self.ratios.map(|ratios| {
            let product = ratios.iter().copied().reduce(|product, ratio| product * ratio)?;
            Some(product.powf(1.0 / ratios.len() as f64))
        });
        print_row(["all", "geometric mean, total"], [None; 5], means, self.bytes.map(Some));
        self.faults.iter().for_each(|fault| eprintln!("{fault}"));
        if self.faults.is_empty() { Ok(()) } else { Err("some kernels failed".into()) }
    }
}

fn print_row(
    labels: [&str; 2],
    times: [Option<f64>; 5],
    ratios: [Option<f64>; 2],
    bytes: [Option<usize>; 3],
) {
    let figures = times.into_iter().chain(ratios).map(|figure| Some(format!("{:.3}", figure?)));
    let cells = figures.chain(bytes.map(|bytes| Some(bytes?.to_string())));
    let cells: Vec<_> = cells.map(Option::unwrap_or_default).collect();
    println!("| {} | {} |", labels.join(" | "), cells.join(" | "));
}
