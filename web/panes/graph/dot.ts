/** A graph in Graphviz's language. It holds sizes and numbers only: the page draws all the text itself. */

import type { Graph, GraphBlock } from "../../wasm/core";

export const METRICS = { character: 6.6, line: 15, title: 24, padding: 10 };

/** Past this many blocks, Graphviz is told to settle for a rougher layout sooner. */
const LARGE = 150;
const POINTS_PER_INCH = 72;

function sizeOf({ label, code }: GraphBlock): string {
  const characters = Math.max(label.length + 1, ...code.map((line) => line.length));
  const width = characters * METRICS.character + 2 * METRICS.padding;
  const height = METRICS.title + (code.length > 0 ? code.length * METRICS.line + 6 : 0);
  return `width=${(width / POINTS_PER_INCH).toFixed(3)} height=${(height / POINTS_PER_INCH).toFixed(3)}`;
}

/** Straightening takes `nslimit` steps for each node, and each step may visit every node. */
function effortFor(blocks: number): string {
  const steps = 2 * Math.min(1, ((3 * LARGE) / blocks) ** 2);
  return blocks > LARGE ? `nslimit=${steps.toFixed(2)} nslimit1=2 mclimit=0.2` : "";
}

export function dotOf({ blocks, edges, regions }: Graph): string {
  const top: string[] = [];
  const inside = regions.map((): string[] => []);
  const lastBlock: number[] = [];
  const listFor = (region: number | undefined) => inside[region ?? -1] ?? top;
  blocks.forEach((block, at) => {
    listFor(block.region).push(`${at} [${sizeOf(block)}]`);
    const { region, first_line } = block;
    if (region !== undefined && first_line > (blocks[lastBlock[region] ?? -1]?.first_line ?? 0)) lastBlock[region] = at;
  });
  for (const [at, { parent, merge, kind }] of [...regions.entries()].reverse()) {
    const members = listFor(at);
    if (members.length > 0)
      listFor(parent).push(`subgraph cluster${at} { label=${kind} margin=14 ${members.join("\n")} }`);
    // What follows a region goes below all of it, as in the text.
    const last = lastBlock[at];
    if (last !== undefined && merge !== undefined) top.push(`${last} -> ${merge} [style=invis weight=0]`);
  }
  const arrows = edges.map(({ from, to, label, is_back }, at) => {
    const room = label && `label="${"x".repeat(label.length + 1)}"`;
    return is_back ? `${to} -> ${from} [id=e${at} dir=back weight=0 ${room}]` : `${from} -> ${to} [id=e${at} ${room}]`;
  });
  return `digraph {
    newrank=true nodesep=0.3 ranksep=0.3 labeljust=l fontsize=10 fontname=Courier
    ${effortFor(blocks.length)}
    node [shape=box fixedsize=true label=""]
    edge [fontsize=11 fontname=Courier arrowsize=0.65]
    ${top.join("\n")}
    ${arrows.join("\n")}
  }`;
}
