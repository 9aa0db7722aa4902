use std::fs;

use sjms::corpus::{CaseDirectory, Corpus};
use sjmsmdl::Limits;

/// It stands before the name of each file, and before its content.
const SEPARATOR: u8 = 0x1E;

/// The built-in cases.
pub fn seeds() -> Vec<Vec<u8>> {
    let joined = |case: &CaseDirectory| {
        let folder = tempfile::tempdir().ok()?;
        case.copy_to(folder.path(), &Limits::DEFAULT).ok()?;
        let mut files = Vec::from_iter(folder.path().read_dir().ok()?.flatten().filter_map(|entry| {
            Some([entry.file_name().into_encoded_bytes(), fs::read(entry.path()).ok()?])
        }));
        files.sort();
        Some(files.concat().join(&SEPARATOR))
    };
    Corpus::built_in().cases().iter().filter_map(joined).collect()
}

/// Any files give a case or an error, and no panic.
pub fn check(input: &[u8]) -> bool {
    let folder = tempfile::tempdir().expect("there should be room for a folder");
    for file in Vec::from_iter(input.split(|byte| *byte == SEPARATOR)).chunks_exact(2).take(8) {
        let is_plain =
            |name: &&str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
        _ = str::from_utf8(file[0])
            .ok()
            .filter(is_plain)
            .map(|name| fs::write(folder.path().join(name), file[1]));
    }
    let corpus = Corpus::open(&[folder.path()]).expect("the folder can be listed");
    corpus.cases().first().is_some_and(|case| case.load(&Limits::DEFAULT).is_ok())
}
