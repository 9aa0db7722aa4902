use std::io::{self, BufRead, Read};

use crate::Limits;

/// Replaces `line` with the next one, which is empty at the end of the input. Of a line that is longer than
/// [`Limits::file`], it reads one byte too many, and no more.
pub fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>, limits: &Limits) -> io::Result<()> {
    const USUAL: usize = 1 << 20;
    line.clear();
    if input.take(USUAL as u64).read_until(b'\n', line)? == USUAL && !line.ends_with(b"\n") {
        let room = limits.file().saturating_add(1) - USUAL;
        // Room that is not touched costs nothing, whereas growing by steps holds two copies.
        _ = line.try_reserve_exact(room);
        input.take(room as u64).read_until(b'\n', line)?;
    }
    Ok(())
}
