interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  /** The text of each value. */
  choices: Partial<Record<Value, string>>;
  onChoose(value: Value): unknown;
}

export function Choice<Value extends string>({ label, value, choices, onChoose }: ChoiceProps<Value>) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChoose(event.currentTarget.value as Value)}>
      {Object.entries<string | undefined>(choices).map(([choice, text]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** Choices whose values are their places in the list. */
export function byIndex(texts: string[]): Record<string, string> {
  return Object.fromEntries(texts.entries());
}

export function byName(names: string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, name]));
}
