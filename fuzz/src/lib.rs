//! What must hold of each of our parsers, whatever it is given.
//!
//! `make fuzz` lets libFuzzer search for an input on which a target panics. `cargo test` tries seeded ones.

mod adapter;
mod case;
mod message;
mod uri;

/// One parser.
pub struct Target {
    /// As `fuzz/run` knows it.
    pub name: &'static str,
    /// Inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Panics if a property is broken. Says whether the parser accepted the input.
    pub check: fn(&[u8]) -> bool,
}

/// All of them.
pub const TARGETS: [Target; 6] = [
    Target { name: "uri", seeds: uri::seeds, check: uri::check },
    Target { name: "body", seeds: message::body_seeds, check: message::check_body },
    Target { name: "message", seeds: message::file_seeds, check: message::check_file },
    Target { name: "dump", seeds: message::dump_seeds, check: message::check_file },
    Target { name: "case", seeds: case::seeds, check: case::check },
    Target { name: "adapter", seeds: adapter::seeds, check: adapter::check },
];

#[cfg(test)]
mod tests {
    use testkit::generate::damaged;

    #[test]
    fn damaged_seeds_break_no_property() {
        for target in super::TARGETS {
            let (seeds, mut random) = ((target.seeds)(), fastrand::Rng::with_seed(1));
            let accepted = (0..500).filter(|_| {
                let seed = String::from_utf8_lossy(&seeds[random.usize(..seeds.len())]);
                (target.check)(damaged(&mut random, &seed).as_bytes())
            });
            let accepted = accepted.count();
            assert!(
                (10..490).contains(&accepted),
                "{} accepted {accepted} of 500, so it tries too little",
                target.name
            );
        }
    }
}
