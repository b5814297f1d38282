/** JSON in localStorage, where any access throws if storage is blocked and any write may if it is full. */

function attempt<Result>(access: () => Result): Result | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}

export const local = {
  read: (key: string): unknown => attempt(() => JSON.parse(localStorage.getItem(key) ?? "null")),
  /** Returns whether it was stored. */
  write: (key: string, value: unknown): boolean =>
    attempt(() => {
      localStorage.setItem(key, JSON.stringify(value));
      return true;
    }) ?? false,
  remove: (key: string): void => attempt(() => localStorage.removeItem(key)),
  keys: (prefix: string): string[] =>
    attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [],
};
