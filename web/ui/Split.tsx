import type { Signal } from "@preact/signals";
import type { ComponentChildren, TargetedPointerEvent } from "preact";
import { isNarrow } from "./narrow";
import "./split.css";

const [LEAST, MOST, STEP] = [20, 80, 4];
const STEPS: Record<string, number> = { ArrowLeft: -STEP, ArrowUp: -STEP, ArrowRight: STEP, ArrowDown: STEP };

interface SplitProps {
  /** The first part's share, in percent. */
  share: Signal<number>;
  /** Without one part, the other fills the space. */
  first?: ComponentChildren;
  second?: ComponentChildren;
  /** Stacks them however wide the window is. */
  stacked?: boolean;
}

/** Two parts with a handle between them: side by side, or stacked in a narrow window. */
export function Split({ share, first, second, stacked }: SplitProps) {
  const isStacked = stacked || isNarrow.value;
  const resize = (percent: number) => {
    share.value = Math.min(MOST, Math.max(LEAST, percent));
  };
  const drag = ({ currentTarget, pointerId, clientX, clientY }: TargetedPointerEvent<HTMLElement>) => {
    const box = currentTarget.parentElement?.getBoundingClientRect();
    if (!box || !currentTarget.hasPointerCapture(pointerId)) return;
    resize(100 * (isStacked ? (clientY - box.top) / box.height : (clientX - box.left) / box.width));
  };
  return (
    <div class="split" data-stacked={isStacked}>
      {first && (
        <div class="split-part" style={{ flex: second ? `0 0 ${share.value}%` : undefined }}>
          {first}
        </div>
      )}
      {first && second && (
        <hr
          class="split-handle"
          tabIndex={0}
          aria-label="Resize"
          aria-orientation={isStacked ? "horizontal" : "vertical"}
          aria-valuenow={Math.round(share.value)}
          aria-valuemin={LEAST}
          aria-valuemax={MOST}
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onPointerMove={drag}
          onKeyDown={({ key }) => resize(share.value + (STEPS[key] ?? 0))}
        />
      )}
      {second && <div class="split-part">{second}</div>}
    </div>
  );
}
