const CODE = /(`[^`]+`|(?<![\w.])[%@^][\w$.-]*[\w$])/;

/** Plain text in which `backticks` and sigils mark code, as they do in the core's messages. */
export function Prose({ text }: { text: string }) {
  const code = (part: string) => <code key={part}>{part.replaceAll("`", "")}</code>;
  return <>{text.split(CODE).map((part, index) => (index % 2 ? code(part) : part))}</>;
}
