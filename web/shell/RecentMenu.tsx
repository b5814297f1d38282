import { useSignal } from "@preact/signals";
import { Check, File, FilePen, FilePlus, History, Sparkles, Trash2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { editorView } from "../editor/commands";
import { showExample } from "../files/open";
import { SourceMenuItems } from "../source/entry";
import { notify } from "../state/notices";
import { open, openSaved, show } from "../state/session";
import { blankWork, work } from "../state/work";
import type { Summary } from "../storage/database";
import * as library from "../storage/library";
import { Button } from "../ui/Button";
import { Menu, MenuItem } from "../ui/Menu";
import { timeAgo } from "../ui/wording";

async function remove(id: string): Promise<void> {
  const removed = await library.load(id);
  if (!removed) return;
  await library.remove(removed);
  const undo = { label: "Undo", run: () => library.restore(removed) };
  notify({ topic: "removed", tone: "info", title: `Removed ${removed.name} from this browser`, actions: [undo] });
}

function Row({ summary: { id, name, edited, savedAt } }: { summary: Summary }) {
  const isCurrent = id === work.value.id.value;
  const hint = isCurrent ? "On screen" : `${edited ? "Edited" : "Opened"} ${timeAgo(savedAt)}`;
  return (
    <div class="recent-row">
      <MenuItem icon={isCurrent ? Check : edited ? FilePen : File} hint={hint} onSelect={() => openSaved(id)}>
        {name}
      </MenuItem>
      {!isCurrent && (
        <Button
          role="menuitem"
          tabIndex={-1}
          variant="quiet"
          icon={Trash2}
          iconOnly="always"
          onClick={() => remove(id)}
        >
          {`Remove ${name}`}
        </Button>
      )}
    </div>
  );
}

function SavedWork() {
  const summaries = useSignal<Summary[]>([]);
  useEffect(() => {
    void library.list().then((listed) => {
      summaries.value = listed;
    });
  }, [summaries]);
  return (
    <>
      {summaries.value.length > 0 && <hr />}
      {summaries.value.map((summary) => (
        <Row key={summary.id} summary={summary} />
      ))}
    </>
  );
}

async function startBlank(): Promise<void> {
  await open("an empty editor", async () => show(blankWork()));
  editorView.peek()?.focus();
}

export function RecentMenu() {
  return (
    <Menu label="Recent" variant="quiet" icon={History} iconOnly="narrow">
      <MenuItem icon={FilePlus} onSelect={startBlank}>
        New, to type or paste into
      </MenuItem>
      <SourceMenuItems />
      <MenuItem icon={Sparkles} onSelect={() => open("the example", showExample)}>
        Example shader
      </MenuItem>
      <SavedWork />
    </Menu>
  );
}
