import { Download, PenLine } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { saveFile } from "../files/download";
import { TryAgain } from "../shell/TryAgain";
import { work } from "../state/work";
import { Button } from "../ui/Button";
import { Prose } from "../ui/Prose";
import { count } from "../ui/wording";
import { changeSource, mistakes, mountEditor, sourceView } from "./editor";
import { compileAfresh, keepFollowing, outcome } from "./follow";
import { isLanguage, kindOf, LANGUAGES, type Language } from "./language";
import type { Mistake } from "./request";
import { isAhead, isHandEdited, readSource, source, VERSIONS, type Version } from "./source";
import "./source.css";

function status(): string {
  const { length } = mistakes.value;
  if (length > 0) return count(length, "error") + (work.value.text.length > 0 ? ". The IR is out of date" : "");
  if (isHandEdited.value) return "";
  return isAhead.value ? "Compiling…" : "Compiled";
}

function Options() {
  const { text, language, version, debug } = readSource(source.value);
  const { name } = work.value;
  const kind = language ?? kindOf(name, text);
  const fileName = name.includes(".") ? name : `${name}.${kind}`;
  return (
    <div class="source-bar">
      <select
        aria-label="Language"
        value={kind}
        onChange={({ currentTarget }) => changeSource({ language: currentTarget.value as Language })}
      >
        {!isLanguage(kind) && <option value={kind}>GLSL</option>}
        {Object.entries(LANGUAGES).map(([key, label]) => (
          <option key={key} value={key}>
            {label}
          </option>
        ))}
      </select>
      <select
        aria-label="Target version"
        value={version}
        onChange={({ currentTarget }) => changeSource({ version: currentTarget.value as Version })}
      >
        {VERSIONS.map((known) => (
          <option key={known} value={known}>
            SPIR-V {known}
          </option>
        ))}
      </select>
      <label title="Puts this text and its line numbers in the module, which links the two editors">
        <input type="checkbox" checked={debug} onChange={() => changeSource({ debug: !debug })} />
        Debug info
      </label>
      <output aria-label="Compilation" data-failed={mistakes.value.length > 0}>
        {status()}
      </output>
      <Button variant="quiet" small icon={Download} iconOnly="always" onClick={() => saveFile(fileName, text)}>
        Save the shader code
      </Button>
    </div>
  );
}

function Place({ mistake: { range } }: { mistake: Mistake }) {
  if (!range) return <span class="place">file</span>;
  const line = outcome.value?.source.text.slice(0, range.from).split("\n").length;
  const go = () => {
    const view = sourceView.peek();
    view?.dispatch({ selection: { anchor: Math.min(range.from, view.state.doc.length) }, scrollIntoView: true });
    view?.focus();
  };
  return (
    <button type="button" class="place" title="Show in the shader code" onClick={go}>
      line {line}
    </button>
  );
}

function Mistakes() {
  if (mistakes.value.length === 0) return null;
  return (
    <section class="problems" aria-label="Compile errors">
      <ul>
        {mistakes.value.map((mistake, index) => (
          <li key={index}>
            <Place mistake={mistake} />
            <div class="problem-text">
              <span>
                <Prose text={mistake.message} />
              </span>
              {outcome.value?.hasCrashed && <TryAgain />}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}

function HandEdits() {
  if (!isHandEdited.value) return null;
  return (
    <p class="hand-edits" role="status">
      <PenLine size={14} aria-hidden />
      <span>The IR has edits of its own, so it no longer follows this code.</span>
      <Button small title="Your edited version stays under Recent" onClick={compileAfresh}>
        Compile a fresh copy
      </Button>
    </p>
  );
}

export default function SourcePanel() {
  const host = useRef<HTMLDivElement>(null);
  const shown = work.value;
  useLayoutEffect(keepFollowing, []);
  useLayoutEffect(() => (host.current ? mountEditor(host.current) : undefined), [shown]);
  return (
    <section class="source-panel" aria-label="Shader">
      <Options />
      <div class="editor" ref={host} />
      <Mistakes />
      <HandEdits />
    </section>
  );
}
