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
