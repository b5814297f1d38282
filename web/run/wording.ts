import type { Extent, Finding, Invocation } from "../wasm/run";

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function coordinates([x, y, z]: Extent): string {
  if (z > 0) return `(${x}, ${y}, ${z})`;
  return y > 0 ? `(${x}, ${y})` : String(x);
}

export function describeInvocation({ local, workgroup }: Invocation): string {
  return `invocation ${coordinates(local)} of workgroup ${coordinates(workgroup)}`;
}

export function describeOccurrences({ invocation, count }: Finding): string {
  const where = describeInvocation(invocation);
  return count > 1 ? `${count.toLocaleString("en")} times, first in ${where}` : `In ${where}`;
}

export function duration(milliseconds: number): string {
  const [amount, unit] = milliseconds < 1000 ? [milliseconds, "ms"] : [milliseconds / 1000, "s"];
  return `${amount.toLocaleString("en", { maximumSignificantDigits: 3 })} ${unit}`;
}

/** As in "8 × 8", without the axes at the end that are 1. */
export function describeExtent(extent: Extent): string {
  return extent.slice(0, Math.max(1, extent.findLastIndex((side) => side > 1) + 1)).join(" × ");
}

export function volume([x, y, z]: Extent): number {
  return x * y * z;
}
