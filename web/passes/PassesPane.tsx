/** A pipeline of passes over the editor's text, with what each one changed. */

import type { Text } from "@codemirror/state";
import { useSignal } from "@preact/signals";
import { ArrowLeftToLine, X } from "lucide-preact";
import { ask } from "../core/client";
import { describeNote } from "../core/places";
import { editorView } from "../editor/commands";
import { withExtension } from "../files/download";
import { PaneMessage, Shown, useAnswer } from "../panes/answer";
import { TextDiff } from "../panes/diff/TextDiff";
import { open, show } from "../state/session";
import { pauseIfHuge, stringOf, textOf } from "../state/text";
import { useJob } from "../state/use-job";
import { Work, work } from "../state/work";
import { Button } from "../ui/Button";
import { Prose } from "../ui/Prose";
import type { PassInfo } from "../wasm/run";
import { listPasses, loweringOf, runPasses } from "./client";
import type { Stages } from "./passes.worker";
import { LONGEST_PIPELINE, pipeline } from "./pipeline";
import "./passes.css";

const SIMPLIFYING = ["inline", "mem2reg", "canonicalize", "cse", "symbol-dce"];

interface Run extends Omit<Stages, "problems"> {
  known: PassInfo[];
  names: string[];
  /** Why the pipeline stopped. */
  failure?: string;
}

/** The stage becomes work of its own, so the text that it came from stays under Recent, comments and all. */
async function adopt(stage: Text, names: string[], step: number): Promise<void> {
  const from = work.peek();
  const name = withExtension(from.name, `${step + 1}-${names[step]}.mlir`);
  const { job, lesson, pane, source } = from.fields;
  const fields = { job, lesson, pane, pipeline: names.slice(step + 1) };
  // A binary that was compiled here would pass for a file with ids of its own.
  const original = source ? new TextEncoder().encode(stringOf(from.text)) : from.original;
  await open(name, async () => show(new Work({ name, text: stringOf(stage), fields }, original, true)));
  editorView.peek()?.focus();
}

function Adder({ known, names }: Run) {
  const presets = { "Lower to SPIR-V": loweringOf(known), "Simplify for reading": SIMPLIFYING };
  const add = ({ currentTarget: select }: { currentTarget: HTMLSelectElement }) => {
    pipeline.value = presets[select.value as keyof typeof presets] ?? [...names, select.value];
    select.value = "";
  };
  return (
    <select aria-label="Add a pass" onChange={add}>
      <option value="">Add a pass…</option>
      <optgroup label="Whole pipelines">
        {Object.keys(presets).map((title) => (
          <option key={title}>{title}</option>
        ))}
      </optgroup>
      <optgroup label="Passes" disabled={names.length >= LONGEST_PIPELINE}>
        {known.map(({ name, summary }) => (
          <option key={name} title={summary}>
            {name}
          </option>
        ))}
      </optgroup>
    </select>
  );
}

function Steps({ run, shown, onShow }: { run: Run; shown: number; onShow(step: number): void }) {
  // The last run lags behind an edit of the pipeline, and the next edit must not start from it.
  const names = pipeline.value ?? run.names;
  const effectOf = (step: number) => {
    if (names.join() !== run.names.join()) return undefined;
    if (step >= run.changed.length) return "not run";
    return run.changed[step] ? undefined : "no change";
  };
  const remove = (step: number) => {
    pipeline.value = names.toSpliced(step, 1);
  };
  return (
    <div class="passes-steps">
      <ol aria-label="Pipeline">
        {names.map((name, step) => (
          <li key={step} data-idle={effectOf(step) !== undefined} data-shown={step === shown}>
            <button type="button" aria-current={step === shown && "step"} onClick={() => onShow(step)}>
              {name} {effectOf(step) && <small>{effectOf(step)}</small>}
            </button>
            <Button variant="quiet" small icon={X} iconOnly="always" onClick={() => remove(step)}>
              {`Remove ${name}`}
            </Button>
          </li>
        ))}
      </ol>
      <Adder {...run} names={names} />
    </div>
  );
}

async function textIn(bytes: Uint8Array = new Uint8Array()): Promise<Text> {
  await pauseIfHuge(bytes);
  const string = new TextDecoder().decode(bytes);
  await pauseIfHuge(string);
  return textOf(string);
}

function Stage({ run: { known, names, texts }, step }: { run: Run; step: number }) {
  const [before, after] = [texts[step], texts[step + 1]];
  const { value: sides } = useJob(
    async () => ({ before: await textIn(before), after: await textIn(after) }),
    [before, after],
  );
  return (
    <>
      <p class="passes-summary">{known.find(({ name }) => name === names[step])?.summary}.</p>
      {sides && (
        <TextDiff {...sides}>
          <Button small icon={ArrowLeftToLine} onClick={() => adopt(sides.after, names, step)}>
            Edit this stage
          </Button>
        </TextDiff>
      )}
    </>
  );
}

function Pipeline(run: Run) {
  const chosen = useSignal<number>();
  const { names, changed, failure } = run;
  const shown = Math.min(chosen.value ?? Math.max(changed.indexOf(true), 0), names.length - 1);
  const choose = (step: number) => {
    chosen.value = step;
  };
  return (
    <>
      <Steps run={run} shown={shown} onShow={choose} />
      {failure && (
        <p class="pane-note" role="status">
          The pipeline stopped. <Prose text={failure} />
        </p>
      )}
      {names.length === 0 && <PaneMessage title="No passes">Add one to see what it does to this module.</PaneMessage>}
      {shown >= 0 && shown < changed.length && <Stage key={shown} run={run} step={shown} />}
    </>
  );
}

export default function PassesPane() {
  const chosen = pipeline.value;
  const run = useAnswer<Run>(
    async (_work, text, stale) => {
      const known = await listPasses(stale);
      const { needsLowering } = await ask(text, (module) => module.reading(), stale);
      const names = chosen ?? (needsLowering ? loweringOf(known) : SIMPLIFYING);
      const { problems, ...stages } = await runPasses(text, names, stale);
      return { known, names, ...stages, failure: problems[0] && describeNote(problems[0], text) };
    },
    [chosen],
  );
  return <Shown of={run}>{(answer) => <Pipeline {...answer} />}</Shown>;
}
