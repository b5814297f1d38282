/** The package's glslang writes lines, but neither the file's name nor its text. This adds both, as `glslang -g` does. */

const HEADER_WORDS = 5;
const [OP_SOURCE_CONTINUED, OP_SOURCE, OP_STRING] = [2, 3, 7];

/** At up to four bytes each, this many characters fit in one instruction. */
const PIECES = /[\s\S]{1,40000}/gu;

function withString(opcode: number, operands: Iterable<number>, string: string): number[] {
  const bytes = new TextEncoder().encode(string);
  const padded = new Uint8Array((bytes.length + 4) & ~3);
  padded.set(bytes);
  const rest = [...operands, ...new Uint32Array(padded.buffer)];
  return [((rest.length + 1) << 16) | opcode, ...rest];
}

export function withSourceText(words: Uint32Array, name: string, text: string): Uint32Array {
  const parts: number[][] = [[...words.subarray(0, HEADER_WORDS)]];
  for (let at = HEADER_WORDS; at < words.length; ) {
    const first = words[at] ?? 0;
    const [opcode, length] = [first & 0xffff, first >>> 16];
    const operands = words.subarray(at + 1, at + length);
    if (opcode === OP_STRING && operands[1] === 0) {
      parts.push(withString(OP_STRING, operands.subarray(0, 1), name));
    } else if (opcode === OP_SOURCE && operands.length >= 3) {
      const [start = "", ...more] = text.match(PIECES) ?? [];
      parts.push(withString(OP_SOURCE, operands.subarray(0, 3), start));
      parts.push(...more.map((piece) => withString(OP_SOURCE_CONTINUED, [], piece)));
    } else {
      parts.push([first, ...operands]);
    }
    at += Math.max(length, 1);
  }
  return Uint32Array.from(parts.flat());
}
