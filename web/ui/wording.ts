/** As in "1 error" and "2,048 lines". */
export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

export function timeAgo(time: number): string {
  const elapsed = Date.now() - time;
  const [unit, length] = UNITS.find(([, length]) => elapsed >= length) ?? [];
  return unit ? `${count(Math.floor(elapsed / length), unit)} ago` : "just now";
}

/** As in "212 bytes" and "2.4 MiB". */
export function byteSize(bytes: number): string {
  if (bytes < 10_240) return count(bytes, "byte");
  return bytes < 1 << 20 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / (1 << 20)).toFixed(1)} MiB`;
}
