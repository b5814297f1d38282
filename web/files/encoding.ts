/** Windows PowerShell writes what is redirected to a file as UTF-16, and so does Excel its "Unicode text". */

const BY_MARK: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** SPIR-V's magic number, read as characters. */
const MAGIC = "\x03\x02#\x07";

/** A file that may be text, in the UTF-8 that all readers take. No SPIR-V binary starts with a byte order mark. */
export function inUtf8(bytes: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  const encoding = BY_MARK[bytes.subarray(0, 2).join()];
  if (!encoding) return bytes;
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.startsWith(MAGIC)) {
    throw new Error(
      "It is a binary that was spoilt by being saved as UTF-16 text, as PowerShell's `>` does. Use `-o`.",
    );
  }
  return new TextEncoder().encode(text);
}
