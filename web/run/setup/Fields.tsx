import { useSignal } from "@preact/signals";
import { RotateCcw } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { causeOf, notifyFailure } from "../../state/notices";
import { Button } from "../../ui/Button";
import { useWindowEvent } from "../../ui/events";
import { Prose } from "../../ui/Prose";
import type { Extent } from "../../wasm/run";
import { mistyped, setInJob } from "../form";

interface TextFieldProps {
  /** For those who don't see what stands around the field. */
  label: string;
  caption?: ComponentChildren;
  value: string;
  placeholder?: string;
  multiline?: boolean;
  /** Resolves once `value` shows the change. If it rejects, the text stays, with the reason. */
  onCommit(text: string): Promise<unknown>;
}

export function TextField({ label, caption, value, placeholder, multiline, onCommit }: TextFieldProps) {
  const draft = useSignal<string>();
  const refusal = useSignal<string>();
  useEffect(() => () => void mistyped.delete(draft), [draft]);
  // Until it is committed, a draft is saved nowhere.
  useWindowEvent("beforeunload", (event) => draft.value !== undefined && event.preventDefault());
  const commit = async (text: string) => {
    mistyped.delete(draft);
    try {
      await onCommit(text);
      refusal.value = undefined;
      if (draft.value === text) draft.value = undefined;
    } catch (error) {
      refusal.value = causeOf(error);
      mistyped.set(draft, `${label}: ${refusal.value}`);
    }
  };
  type Change = { currentTarget: { value: string } };
  const props = {
    "aria-label": label,
    "aria-invalid": refusal.value !== undefined,
    value: draft.value ?? value,
    placeholder,
    spellcheck: false,
    onInput: (event: Change) => {
      draft.value = event.currentTarget.value;
    },
    onChange: (event: Change) => commit(event.currentTarget.value),
    // Typing that ends where it began is no change, so nothing commits it.
    onBlur: () => {
      if (draft.value === value) draft.value = undefined;
    },
  };
  return (
    <span class="run-field" data-multiline={multiline}>
      {caption && <span>{caption}</span>}
      {multiline ? <textarea {...props} /> : <input {...props} style={{ width: widthFor(props.value) }} />}
      {refusal.value && (
        <span class="fault" role="alert">
          <Prose text={refusal.value} />
        </span>
      )}
    </span>
  );
}

function widthFor(text: string): string {
  return `${Math.min(24, Math.max(4, text.length) + 3)}ch`;
}

interface ExtentFieldProps {
  label: string;
  value: Extent;
  axes?: number;
  separator?: string;
  /** Gets a JSON list. */
  onCommit(text: string): Promise<unknown>;
}

export function ExtentField({ label, value, axes = 3, separator = "×", onCommit }: ExtentFieldProps) {
  return (
    <span class="run-extent">
      {["x", "y", "z"].slice(0, axes).map((axis, index) => (
        <TextField
          key={axis}
          label={`${label} ${axis}`}
          caption={index > 0 && separator}
          value={String(value[index])}
          onCommit={(text) => onCommit(`[${value.map((side, at) => (at === index ? text : side))}]`)}
        />
      ))}
    </span>
  );
}

/** For a change that has no field to show its refusal in. */
export function reportingFailure(change: Promise<unknown>): void {
  change.catch((error: unknown) => notifyFailure("job", "Could not change the set-up", error));
}

export function Reset({ path, what }: { path: string[]; what: string }) {
  const reset = (event: Event) => {
    event.currentTarget?.dispatchEvent(new Event("reset", { bubbles: true }));
    reportingFailure(setInJob(path));
  };
  return (
    <Button variant="quiet" small icon={RotateCcw} iconOnly="always" onClick={reset}>
      {`Reset ${what}`}
    </Button>
  );
}

export function Row({
  title,
  hint,
  children,
}: {
  title: ComponentChildren;
  hint?: string;
  children: ComponentChildren;
}) {
  // A reset makes the fields anew, without what was typed in them and refused.
  const resets = useSignal(0);
  return (
    <div class="run-row" onReset={() => resets.value++}>
      <div class="run-row-title">
        <span>{title}</span>
        {hint && <small title={hint}>{hint}</small>}
      </div>
      <div key={resets.value} class="run-row-fields">
        {children}
      </div>
    </div>
  );
}
