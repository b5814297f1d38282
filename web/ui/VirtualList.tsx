import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useSize } from "./size";
import "./virtual-list.css";

/** Rows are drawn in steps of this many, with one step to spare at each end. */
const STEP = 8;

interface VirtualListProps {
  /** A row's id is this, a dash and its index. */
  id: string;
  label: string;
  count: number;
  rowHeight: number;
  /** It is scrolled into view when it changes. */
  active: number | undefined;
  row(index: number): { content: ComponentChildren; className?: string };
  /** The arrow keys went to a row. */
  onMove(index: number): void;
  /** A row was clicked, or Enter was pressed on it. */
  onChoose?(index: number): void;
  /** These rows are about to be drawn. */
  onWindow?(start: number, end: number): void;
}

/** The row that a key leads to, if it is one that moves. */
export function rowAfterKey(key: string, active: number | undefined, count: number, page: number): number | undefined {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: count, Home: -count }[key];
  return step === undefined || count === 0 ? undefined : Math.max(0, Math.min(count - 1, (active ?? -1) + step));
}

/** A list box of rows of one height, of which only those in view exist. */
export function VirtualList(props: VirtualListProps) {
  const { id, label, count, rowHeight, active, row, onMove, onChoose = onMove, onWindow } = props;
  const list = useRef<HTMLDivElement>(null);
  const { height } = useSize(list).value;
  const step = useSignal(0);
  const page = Math.max(1, Math.floor(height / rowHeight));
  const start = Math.max(0, Math.min((step.value - 1) * STEP, count - page - STEP));
  const end = Math.min(count, start + page + 3 * STEP + 1);

  const followScroll = () => {
    step.value = Math.floor((list.current?.scrollTop ?? 0) / rowHeight / STEP);
  };
  useLayoutEffect(() => onWindow?.(start, end), [start, end]);
  useLayoutEffect(() => {
    if (!list.current || active === undefined) return;
    const { scrollTop, clientHeight } = list.current;
    const top = active * rowHeight;
    const nearest = Math.max(top + rowHeight - clientHeight, Math.min(top, scrollTop));
    list.current.scrollTop = Math.abs(nearest - scrollTop) > 2 * rowHeight ? top - clientHeight / 3 : nearest;
    followScroll();
  }, [active, rowHeight, height]);

  const onKeyDown = (event: KeyboardEvent) => {
    const next = rowAfterKey(event.key, active, count, page);
    if (next !== undefined) onMove(next);
    else if (event.key === "Enter" && active !== undefined) onChoose(active);
    else return;
    event.preventDefault();
  };
  const drawn = Array.from({ length: end - start }, (_, offset) => {
    const index = start + offset;
    const { content, className = "" } = row(index);
    return (
      // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list has the focus and the keys
      <div
        key={index}
        id={`${id}-${index}`}
        class={`virtual-row ${className}`}
        role="option"
        aria-selected={index === active}
        aria-posinset={index + 1}
        aria-setsize={count}
        style={{ height: `${rowHeight}px` }}
        onClick={() => onChoose(index)}
      >
        {content}
      </div>
    );
  });
  return (
    <div
      ref={list}
      id={id}
      class="virtual-list"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={active !== undefined && start <= active && active < end ? `${id}-${active}` : undefined}
      onScroll={followScroll}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: `${count * rowHeight}px`, paddingTop: `${start * rowHeight}px` }}>{drawn}</div>
    </div>
  );
}
