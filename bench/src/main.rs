//! Prints the benchmark tables. Its arguments are the `sjms` program, the class path of `java/` with the kit, and the
//! names of the tables to print, or none for all.

mod check;
mod commands;
mod envelopes;
mod explore;
mod interfaces;
mod jdk;
mod load;
mod parser;
mod pipeline;
mod program;
mod shapes;
mod target;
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

type Printed = Result<(), Box<dyn Error>>;

fn main() -> Printed {
    let [_, sjms, class_path, wanted @ ..] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give the sjms program and the class path of Baseline and Kit".into());
    };
    let tables: [(&str, &dyn Fn() -> Printed); 8] = [
        ("parser", &|| parser::print_table(class_path)),
        ("interfaces", &|| interfaces::print_table(sjms, class_path)),
        ("check", &|| check::print_tables(sjms, class_path)),
        ("commands", &|| commands::print_tables(sjms)),
        ("wsdl", &|| wsdl::print_table(sjms)),
        ("load", &|| load::print_tables(sjms)),
        ("explore", &|| explore::print_table(sjms)),
        ("verify", &|| verify::print_table(sjms)),
    ];
    let names = tables.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(sjmsmdl::unknown_name("table", unknown, &names).into());
    }
    let mut chosen =
        tables.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|one| one == name));
    chosen.try_for_each(|(_, print)| print().map(|()| println!()))
}
