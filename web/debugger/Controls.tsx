import {
  ArrowDownToDot,
  ArrowUpFromDot,
  FastForward,
  type LucideIcon,
  Pause,
  RedoDot,
  Rewind,
  RotateCcw,
  Square,
  UndoDot,
} from "lucide-preact";
import { lineAndColumn } from "../core/places";
import { Button } from "../ui/Button";
import { moveFocus, useWindowEvent } from "../ui/events";
import type { Command } from "../wasm/run";
import { end, give, pause } from "./session";
import { debugging, isWorking } from "./state";

const COMMANDS: { command: Command; label: string; icon: LucideIcon; keys: string }[] = [
  { command: "continue_back", label: "Continue back", icon: Rewind, keys: "Shift+F5" },
  { command: "step_back", label: "Step back", icon: UndoDot, keys: "Shift+F10" },
  { command: "step_over", label: "Step over", icon: RedoDot, keys: "F10" },
  { command: "step_in", label: "Step in", icon: ArrowDownToDot, keys: "F11" },
  { command: "step_out", label: "Step out", icon: ArrowUpFromDot, keys: "Shift+F11" },
  { command: "continue", label: "Continue", icon: FastForward, keys: "F5" },
  { command: "restart", label: "Restart", icon: RotateCcw, keys: "" },
];

function handleKey(event: KeyboardEvent): void {
  const pressed = COMMANDS.find(({ keys }) => keys === (event.shiftKey ? `Shift+${event.key}` : event.key));
  if (!pressed?.keys || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  give(pressed.command);
}

function describeStop(): string {
  const { subject, stop } = debugging.value ?? {};
  if (!subject || !stop) return "Starting…";
  const step = stop.position.toLocaleString("en");
  if (!stop.next) return `Ended at step ${step}`;
  return `Before line ${lineAndColumn(subject.text, stop.next.from).line}, at step ${step}`;
}

/** They stand over the editor, so that any pane can be beside them. */
export function Controls() {
  useWindowEvent("keydown", handleKey);
  return (
    <div
      class="debug-controls"
      role="toolbar"
      aria-label="Debugger"
      onKeyDown={(event) => moveFocus(event, "button", "x")}
    >
      {COMMANDS.map(({ command, label, icon, keys }) => (
        <Button
          key={command}
          variant="quiet"
          icon={icon}
          iconOnly="always"
          title={keys ? `${label} (${keys})` : label}
          onClick={() => give(command)}
        >
          {label}
        </Button>
      ))}
      <output aria-label="Debugger status" aria-busy={isWorking.value}>
        {describeStop()}
      </output>
      {isWorking.value && (
        <span class="debug-working">
          <Button small icon={Pause} onClick={pause}>
            Pause
          </Button>
        </span>
      )}
      <Button small icon={Square} onClick={end}>
        Stop
      </Button>
    </div>
  );
}
