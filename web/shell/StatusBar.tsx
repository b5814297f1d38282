import { CircleAlert, CircleCheck, Monitor, Moon, Sun, WrapText } from "lucide-preact";
import { lineAndColumn } from "../core/places";
import { convertToIr, selection } from "../editor/commands";
import { FORM_NAMES, isConvertible } from "../editor/paste";
import { theme, wrapLines } from "../state/preferences";
import { report } from "../state/report";
import { opening } from "../state/session";
import { work } from "../state/work";
import { Button } from "../ui/Button";
import { count } from "../ui/wording";
import "./status-bar.css";

const THEMES = {
  system: { icon: Monitor, label: "Theme: as the system", next: "light" },
  light: { icon: Sun, label: "Theme: light", next: "dark" },
  dark: { icon: Moon, label: "Theme: dark", next: "system" },
} as const;

function Verdict() {
  if (opening.value) return <>Opening {opening.value}…</>;
  if (!report.value) return <>{work.value.text.length > 0 && "Checking…"}</>;
  const { answer } = report.value;
  if (answer?.problems.length === 0) {
    return (
      <>
        <CircleCheck class="valid" size={14} aria-hidden /> Valid SPIR-V {answer.reading.version}
        {answer.reading.needsLowering && " once lowered"}
        {answer.warnings.length > 0 && `, with ${count(answer.warnings.length, "warning")} for Vulkan`}
      </>
    );
  }
  return (
    <>
      <CircleAlert class="invalid" size={14} aria-hidden />
      {answer ? count(answer.problems.length, "error") : "Not checked"}
    </>
  );
}

function Conversion() {
  const outcome = report.value;
  if (!outcome?.answer || !isConvertible(outcome.answer.reading)) return null;
  return (
    <Button small onClick={() => convertToIr(outcome.text)}>
      Convert from {FORM_NAMES[outcome.answer.reading.form]}
    </Button>
  );
}

function Position() {
  const { text } = work.value;
  const { line, column } = lineAndColumn(text, selection.value.head);
  return (
    <span class="position">
      Line {line.toLocaleString("en")} of {text.lines.toLocaleString("en")}, column {column}
    </span>
  );
}

export function StatusBar() {
  const { icon, label, next } = THEMES[theme.value] ?? THEMES.system;
  const nextTheme = () => {
    theme.value = next;
  };
  const toggleWrap = () => {
    wrapLines.value = !wrapLines.value;
  };
  return (
    <footer class="status-bar">
      <output class="verdict">
        <Verdict />
      </output>
      <Conversion />
      <Position />
      <Button variant="quiet" small icon={WrapText} iconOnly="always" aria-pressed={wrapLines} onClick={toggleWrap}>
        Wrap long lines
      </Button>
      <Button variant="quiet" small icon={icon} iconOnly="always" onClick={nextTheme}>
        {label}
      </Button>
    </footer>
  );
}
