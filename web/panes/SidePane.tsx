import { computed, signal, useSignal } from "@preact/signals";
import { PanelRight, X } from "lucide-preact";
import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { causeOf } from "../state/notices";
import { Button } from "../ui/Button";
import { moveFocus } from "../ui/events";
import { useSize } from "../ui/size";
import { openPane, type Pane, panes } from "./registry";
import "./side-pane.css";

const available = computed(() => panes.filter((pane) => pane.applies?.() ?? true));

/** Work that names no pane opens on the one that was last in use. */
const lastUsed = signal<string>();

export const shownPane = computed(() => {
  if (openPane.value === "") return undefined;
  return available.value.find(({ id }) => id === (openPane.value ?? lastUsed.value)) ?? available.value[0];
});

function choose(id: string | undefined): void {
  if (id) lastUsed.value = id;
  openPane.value = id;
}

/** Names the pane that shows by default, so that a link still opens on it when the default changes. */
export function rememberPane(): void {
  choose(shownPane.peek()?.id ?? "");
}

export function SidePaneToggle() {
  if (available.value.length === 0) return null;
  const isShown = shownPane.value !== undefined;
  const toggle = () => choose(isShown ? "" : undefined);
  return (
    <Button variant="quiet" icon={PanelRight} iconOnly="always" aria-pressed={isShown} onClick={toggle}>
      Side pane
    </Button>
  );
}

export function SidePane({ pane }: { pane: Pane }) {
  // A narrow window has no room for every tab, and Run or a link may have chosen one out of sight.
  const tabs = useRef<HTMLDivElement>(null);
  const { width } = useSize(tabs).value;
  useEffect(() => {
    const tab = tabs.current?.querySelector<HTMLElement>("[aria-selected=true]");
    if (tab) tabs.current?.scrollTo({ left: tab.offsetLeft + (tab.offsetWidth - width) / 2 });
  }, [pane, width, available.value]);
  return (
    <section class="side-pane" aria-label="Side pane">
      <div class="tab-bar">
        <div class="tabs" ref={tabs} role="tablist" onKeyDown={(event) => moveFocus(event, "[role=tab]", "x")?.click()}>
          {available.value.map(({ id, title }) => (
            <button
              key={id}
              type="button"
              role="tab"
              id={`tab-${id}`}
              aria-selected={id === pane.id}
              aria-controls="pane"
              tabIndex={id === pane.id ? 0 : -1}
              onClick={() => choose(id)}
            >
              {title}
            </button>
          ))}
        </div>
        <Button variant="quiet" small icon={X} iconOnly="always" onClick={() => choose("")}>
          Close the pane
        </Button>
      </div>
      <div class="pane" id="pane" role="tabpanel" aria-labelledby={`tab-${pane.id}`}>
        <PaneBody key={pane.id} pane={pane} />
      </div>
    </section>
  );
}

/** A pane that fails to load or to render takes nothing else with it. */
function PaneBody({ pane }: { pane: Pane }) {
  const loaded = useSignal<{ default?: ComponentType; error?: unknown }>({});
  const [thrown] = useErrorBoundary();
  useEffect(() => {
    const receive = (result: typeof loaded.value) => {
      loaded.value = result;
    };
    pane.load().then(receive, (error: unknown) => receive({ error }));
  }, [pane, loaded]);
  const { default: Content, error = thrown } = loaded.value;
  if (error) return <p class="pane-message">This view failed: {causeOf(error)}</p>;
  return Content ? <Content /> : null;
}
