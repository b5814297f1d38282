import { useSignal } from "@preact/signals";
import { ask } from "../../core/client";
import { isSelected, selectLines } from "../../editor/linked";
import { Button } from "../../ui/Button";
import { Code } from "../../ui/Code";
import { byteSize, count } from "../../ui/wording";
import type { ByteMap, Interface, InterfaceItem, Share, Size } from "../../wasm/core";
import { Shown, useAnswer } from "../answer";
import { Bytes } from "./Bytes";
import "./interface.css";

/** A long list grows by this many items at a time. */
const PAGE = 40;
/** The byte maps of this many blocks start open. */
const OPEN_MAPS = 4;

export default function InterfacePane() {
  const entryPoint = useSignal(0);
  const wanted = entryPoint.value;
  const answered = useAnswer(
    (_work, text, stale) => ask(text, (module) => Promise.all([module.interfaceOf(wanted), module.size()]), stale),
    [wanted],
  );
  const choose = (index: number) => {
    entryPoint.value = index;
  };
  return (
    <Shown of={answered}>
      {([found, size]) => (
        <div class="interface">
          <EntryPoints {...found} onChoose={choose} />
          {found.groups.map((group) => (
            <Group key={`${found.chosen} ${group.title}`} {...group} maps={found.maps} />
          ))}
          {size && <Sizes {...size} />}
        </div>
      )}
    </Shown>
  );
}

function EntryPoints({ entry_points, chosen, modes, onChoose }: Interface & { onChoose(index: number): void }) {
  const entry = entry_points[chosen];
  if (!entry) return <p class="interface-muted">This module has no entry point, as a library has none.</p>;
  const choose = ({ currentTarget: { selectedIndex } }: { currentTarget: HTMLSelectElement }) => {
    onChoose(selectedIndex);
    selectLines(entry_points[selectedIndex]?.line ?? 0);
  };
  return (
    <section aria-label="Entry point">
      <div class="entry-point">
        <span class="stage">{entry.stage}</span>
        {entry_points.length === 1 ? (
          <button type="button" onClick={() => selectLines(entry.line)}>
            {entry.name || "Unnamed"}
          </button>
        ) : (
          <>
            <select aria-label="Entry point" value={chosen} onChange={choose}>
              {entry_points.map(({ name, stage }, at) => (
                <option key={at} value={at}>
                  {stage === entry.stage ? name : `${name} (${stage})`}
                </option>
              ))}
            </select>
            <span class="interface-muted">of {count(entry_points.length, "entry point")}</span>
          </>
        )}
      </div>
      {modes.length > 0 && <p class="interface-muted">{modes.join(" · ")}</p>}
    </section>
  );
}

function Group({ title, items, maps }: { title: string; items: InterfaceItem[]; maps: ByteMap[] }) {
  const shown = useSignal(PAGE);
  const startOpen = items.filter(({ map }) => map !== undefined).slice(0, OPEN_MAPS);
  const showMore = () => {
    shown.value += PAGE;
  };
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <ul>
        {items.slice(0, shown.value).map((item, at) => {
          const map = item.map === undefined ? undefined : maps[item.map];
          return (
            <li key={at}>
              <Item {...item} />
              {map && <Bytes map={map} name={item.name} startsOpen={startOpen.includes(item)} />}
            </li>
          );
        })}
      </ul>
      {items.length > shown.value && (
        <Button small onClick={showMore}>
          Show more of the {items.length.toLocaleString("en")}
        </Button>
      )}
    </section>
  );
}

function Item({ slot, name, ty, notes, line }: InterfaceItem) {
  return (
    <button type="button" class="interface-row item" aria-current={isSelected(line)} onClick={() => selectLines(line)}>
      <span class="interface-muted">{slot}</span>
      <span>
        <Code text={`${name} : ${ty}`} /> <small>{notes.join(" · ")}</small>
      </span>
    </button>
  );
}

function Sizes({ bytes, debug_bytes, parts, functions }: Size) {
  const percent = (part: number) => (part < bytes / 200 ? "<1%" : `${Math.round((100 * part) / bytes)}%`);
  const figures = (share: Share) => (
    <>
      <span class="share-bar" style={{ "--share": `${(100 * share.bytes) / bytes}%` }} />
      <span>{byteSize(share.bytes)}</span>
      <span class="interface-muted">{percent(share.bytes)}</span>
    </>
  );
  return (
    <>
      <section aria-label="Size">
        <h2>
          Size
          <small>
            {byteSize(bytes)}
            {debug_bytes > 0 && `, of which ${percent(debug_bytes)} is debug information`}
          </small>
        </h2>
        <ul>
          {parts.map((part) => (
            <li key={part.name} class="interface-row share">
              <span>{part.name}</span>
              {figures(part)}
            </li>
          ))}
        </ul>
      </section>
      {functions.length > 1 && (
        <section aria-label="Largest functions">
          <h2>Largest functions</h2>
          {functions.map((it) => (
            <button
              key={it.line}
              type="button"
              class="interface-row share"
              title={it.name}
              aria-current={isSelected(it.line)}
              onClick={() => selectLines(it.line)}
            >
              <Code text={it.name} />
              {figures(it)}
            </button>
          ))}
        </section>
      )}
    </>
  );
}
