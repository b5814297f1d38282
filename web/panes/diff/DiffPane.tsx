import type { Text } from "@codemirror/state";
import { signal } from "@preact/signals";
import { FileDiff, X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { ask } from "../../core/client";
import { openedText, textOfFile } from "../../core/compare";
import { selectedLines, selectLines } from "../../editor/linked";
import { chooseFiles, dropZones } from "../../files/Intake";
import { readFile } from "../../files/open";
import { dismiss, notifyFailure } from "../../state/notices";
import { type Work, work } from "../../state/work";
import { Button } from "../../ui/Button";
import { Shown, useAnswer } from "../answer";
import { TextDiff } from "./TextDiff";

/** The second file. It stays while other panes show, and goes with the work that it was compared with. */
const second = signal<{ work: Work; name: string; text: Text }>();

async function compareWith([file]: File[]): Promise<void> {
  if (!file) return;
  try {
    const { bytes } = await readFile(file);
    const text = await textOfFile(bytes);
    if (!text) throw new Error((await ask(bytes, (module) => module.reading())).errors[0]?.message);
    dismiss("compare");
    second.value = { work: work.peek(), name: file.name, text };
  } catch (error) {
    notifyFailure("compare", `Could not compare with ${file.name}`, error);
  }
}

function forgetSecond(): void {
  second.value = undefined;
}

export default function DiffPane() {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const zone = { element, title: "Drop to compare", receive: compareWith };
    dropZones.add(zone);
    return () => dropZones.delete(zone);
  }, []);
  const other = second.value?.work === work.value ? second.value : undefined;
  const texts = useAnswer(async (work, after) => ({ after, before: other?.text ?? (await openedText(work)) }), [other]);
  return (
    <div class="pane-content" ref={element}>
      <Shown of={texts}>
        {({ before, after }) => (
          <TextDiff before={before ?? after} after={after} line={selectedLines.value.first} onLine={selectLines}>
            <span class="diff-base">Against {other ? <b>{other.name}</b> : "the module as opened"}</span>
            {other ? (
              <Button variant="quiet" small icon={X} iconOnly="always" onClick={forgetSecond}>
                Compare with the module as opened
              </Button>
            ) : (
              <Button small icon={FileDiff} onClick={() => chooseFiles(compareWith)}>
                Another file…
              </Button>
            )}
          </TextDiff>
        )}
      </Shown>
    </div>
  );
}
