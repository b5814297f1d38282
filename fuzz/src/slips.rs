//! Mutations that often leave a module valid, which changes to single bytes seldom do.

use libfuzzer_sys::fuzzer_mutate;
use spvlab_ir::Form;

/// Puts one word of the input in the place of another that is like it, or drops or repeats a line.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut state = u64::from(seed);
    let mut below = |count: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        (state >> 33) as usize % count.max(1)
    };
    let (input, is_binary) = (&data[..size], Form::of(&data[..size]) == Form::Binary);
    let pieces: Vec<&[u8]> = match below(8) {
        0 => return fuzzer_mutate(data, size, most),
        _ if is_binary => input.chunks(4).collect(),
        1 => input.split_inclusive(|&byte| byte == b'\n').collect(),
        _ => input.chunk_by(|&a, &b| is_in_word(a) == is_in_word(b)).collect(),
    };
    let at = below(pieces.len());
    let Some(&old) = pieces.get(at) else { return fuzzer_mutate(data, size, most) };
    let is_like = |new: &[u8]| match is_binary {
        // An opcode word has its instruction's length in its high half, where ids and small numbers have zero.
        true => new.get(2..) == old.get(2..),
        false => new[0] == old[0] || new[0].is_ascii_digit() && old[0].is_ascii_digit(),
    };
    let others: Vec<&[u8]> = pieces.iter().copied().filter(|&new| new != old && is_like(new)).collect();
    let new = match others.get(below(others.len())) {
        _ if !is_binary && old.ends_with(b"\n") => old.repeat(2 * below(2)),
        Some(new) => new.to_vec(),
        None => return fuzzer_mutate(data, size, most),
    };
    let mutated = [pieces[..at].concat(), new, pieces[at + 1..].concat()].concat();
    let size = mutated.len().min(most);
    data[..size].copy_from_slice(&mutated[..size]);
    size
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"%^@!._$".contains(&byte)
}
