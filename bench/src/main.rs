//! Prints the benchmark tables. Its arguments are the `sjms` program and the class path of `java/Baseline.java`.

mod check;
mod corpus;
mod envelopes;
mod jdk;
mod parser;
mod pipeline;
mod program;
mod verify;
mod wsdl;

use std::error::Error;

/// As in the `sjms` program.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn median(mut rates: Vec<f64>) -> f64 {
    rates.sort_by(f64::total_cmp);
    rates[rates.len() / 2]
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, sjms, class_path] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give the sjms program and the class path of Baseline".into());
    };
    verify::print_table(sjms)?;
    println!();
    wsdl::print_table(sjms)?;
    println!();
    check::print_tables(sjms, class_path)?;
    println!();
    corpus::print_table(sjms)?;
    println!();
    parser::print_table(class_path)
}
