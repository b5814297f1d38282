/** Makes up for three ways in which the package's build of glslang falls short of a current one. */

import type { Request } from "./request";

const HEADER_WORDS = 5;
const Op = {
  SourceContinued: 2,
  Source: 3,
  String: 7,
  Line: 8,
  TypeArray: 28,
  SpecConstantOp: 52,
  Function: 54,
  CompositeExtract: 81,
  LoopMerge: 246,
  Label: 248,
  Branch: 249,
};

/** At up to four bytes each, this many characters fit in one instruction. */
const PIECES = /[\s\S]{1,40000}/gu;

interface Instruction {
  opcode: number;
  operands: number[];
}

function decode(words: Uint32Array): Instruction[] {
  const instructions: Instruction[] = [];
  for (let at = HEADER_WORDS; at < words.length; ) {
    const first = words[at] ?? 0;
    const end = at + Math.max(first >>> 16, 1);
    instructions.push({ opcode: first & 0xffff, operands: [...words.subarray(at + 1, end)] });
    at = end;
  }
  return instructions;
}

function withString(opcode: number, operands: number[], string: string): Instruction {
  const bytes = new TextEncoder().encode(string);
  const padded = new Uint8Array((bytes.length + 4) & ~3);
  padded.set(bytes);
  return { opcode, operands: [...operands, ...new Uint32Array(padded.buffer)] };
}

/** It writes lines, but neither the file's name nor its text. */
function addSource(instructions: Instruction[], { name, text }: Request): Instruction[] {
  return instructions.flatMap((instruction) => {
    const { opcode, operands } = instruction;
    if (opcode === Op.String && operands[1] === 0) return withString(opcode, operands.slice(0, 1), name);
    if (opcode !== Op.Source || operands.length < 3) return instruction;
    const [start = "", ...more] = text.match(PIECES) ?? [];
    const continued = more.map((piece) => withString(Op.SourceContinued, [], piece));
    return [withString(opcode, operands.slice(0, 3), start), ...continued];
  });
}

/** A line ends with its block, and it does not say so again for a block that goes on in the same line. */
function repeatLines(instructions: Instruction[]): Instruction[] {
  let line: Instruction | undefined;
  return instructions.flatMap((instruction, at) => {
    const [{ opcode }, next] = [instruction, instructions[at + 1]?.opcode];
    if (opcode === Op.Line) line = instruction;
    if (opcode === Op.Function) line = undefined;
    const startsCode = opcode === Op.Label && next !== Op.Line && next !== Op.LoopMerge && next !== Op.Branch;
    return line && startsCode ? [instruction, line] : instruction;
  });
}

/** For `shared int a[gl_WorkGroupSize.x]` with a specialized size, it computes the length inside a function. */
function hoistArrayLengths(instructions: Instruction[]): Instruction[] {
  const having = (wanted: number) => instructions.filter(({ opcode }) => opcode === wanted);
  const lengths = new Set(having(Op.TypeArray).map(({ operands }) => operands[2]));
  const misplaced = new Set(having(Op.CompositeExtract).filter(({ operands }) => lengths.has(operands[1])));
  const waiting = new Map([...misplaced].map(({ operands }) => [operands[1], operands]));
  return instructions.flatMap((instruction) => {
    if (misplaced.has(instruction)) return [];
    const extract = instruction.opcode === Op.TypeArray && waiting.get(instruction.operands[2]);
    if (!extract) return instruction;
    waiting.delete(extract[1]);
    return [{ opcode: Op.SpecConstantOp, operands: extract.toSpliced(2, 0, Op.CompositeExtract) }, instruction];
  });
}

export function mend(words: Uint32Array, request: Request): Uint32Array {
  const hoisted = hoistArrayLengths(decode(words));
  const instructions = request.debug ? addSource(repeatLines(hoisted), request) : hoisted;
  const body = instructions.flatMap(({ opcode, operands }) => [((operands.length + 1) << 16) | opcode, ...operands]);
  return Uint32Array.from([...words.subarray(0, HEADER_WORDS), ...body]);
}
