use std::io::{self, BufRead, Read};

use crate::Limits;

/// Replaces `line` with the next one, which is empty at the end of the input. Of a line that is longer than
/// [`Limits::file`], it reads one byte too many, and no more.
pub fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>, limits: &Limits) -> io::Result<()> {
    let most = limits.file().saturating_add(1);
    let usual = most.min(8 << 20);
    line.clear();
    if input.take(usual as u64).read_until(b'\n', line)? == usual && !line.ends_with(b"\n") {
        // Room that is not touched costs no memory, whereas growing by steps holds two copies.
        _ = line.try_reserve_exact(most - usual);
        input.take((most - usual) as u64).read_until(b'\n', line)?;
    }
    Ok(())
}
