/** A field over a list of choices, in a dialog: for the outline, references, ids and renaming. */

import { useSignal } from "@preact/signals";
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { causeOf } from "../../state/notices";
import { Code } from "../../ui/Code";
import { Prose } from "../../ui/Prose";
import { rowAfterKey, VirtualList } from "../../ui/VirtualList";
import "./palette.css";

const ROW_HEIGHT = 28;
const ROWS_SHOWN = 11;

export interface Choice {
  code: string;
  note: string;
  run(): void;
}

export interface Found {
  choices: Choice[];
  /** Backticks mark code. */
  message: string;
}

interface Request {
  title: string;
  placeholder: string;
  initial?: string;
  find(query: string): Found | Promise<Found>;
}

export function showPalette(request: Request): void {
  const dialog = document.body.appendChild(Object.assign(document.createElement("dialog"), { className: "palette" }));
  dialog.ariaLabel = request.title;
  dialog.onclick = ({ target }) => void (target === dialog && dialog.close());
  dialog.onclose = () => {
    render(null, dialog);
    dialog.remove();
  };
  render(<Palette {...request} close={() => dialog.close()} />, dialog);
  dialog.showModal();
  dialog.querySelector("input")?.select();
}

function Palette({ title, placeholder, initial = "", find, close }: Request & { close(): void }) {
  const found = useSignal<Found>({ choices: [], message: "" });
  const active = useSignal(0);
  const latest = useRef<Promise<Found>>(undefined);
  const search = async (query: string) => {
    const asked = Promise.resolve(find(query)).catch((error: unknown) => ({ choices: [], message: causeOf(error) }));
    latest.current = asked;
    const answer = await asked;
    if (latest.current === asked) [found.value, active.value] = [answer, 0];
  };
  useLayoutEffect(() => void search(initial), []);

  const choose = (choice: Choice | undefined) => {
    if (!choice) return;
    close();
    choice.run();
  };
  const { choices, message } = found.value;
  const onKeyDown = async (event: KeyboardEvent) => {
    const isForField = event.key === "Home" || event.key === "End" || event.isComposing;
    const next = rowAfterKey(event.key, active.value, choices.length, ROWS_SHOWN);
    if (isForField || (next === undefined && event.key !== "Enter")) return;
    event.preventDefault();
    if (next !== undefined) active.value = next;
    // A quick typist's Enter comes before the answer to what they typed.
    else choose((await latest.current)?.choices[active.value]);
  };
  const hasChoices = choices.length > 0;
  return (
    <>
      <label>
        <span>{title}</span>
        <input
          type="text"
          role="combobox"
          aria-expanded={hasChoices}
          aria-controls={hasChoices ? "choices" : undefined}
          aria-activedescendant={hasChoices ? `choices-${active.value}` : undefined}
          placeholder={placeholder}
          defaultValue={initial}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={({ currentTarget }) => search(currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </label>
      {hasChoices && (
        <div class="palette-choices" style={{ height: `${Math.min(choices.length, ROWS_SHOWN) * ROW_HEIGHT}px` }}>
          <VirtualList
            id="choices"
            label="Choices"
            count={choices.length}
            rowHeight={ROW_HEIGHT}
            active={active.value}
            onMove={(index) => {
              active.value = index;
            }}
            onChoose={(index) => choose(choices[index])}
            row={(index) => ({
              content: (
                <>
                  <Code text={choices[index]?.code ?? ""} /> <small>{choices[index]?.note}</small>
                </>
              ),
            })}
          />
        </div>
      )}
      <output>
        <Prose text={message} />
      </output>
    </>
  );
}
