export function decodeUtf8(bytes: Uint8Array): string {
  try {
    // Without its byte order mark, ASCII in UTF-16 is valid UTF-8, every other byte being zero.
    if (!bytes.includes(0)) return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {}
  throw new Error("It is not UTF-8 text. If it is UTF-16, as PowerShell writes, save it as UTF-8.");
}
