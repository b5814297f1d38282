import { useLayoutEffect, useRef } from "preact/hooks";

/** Listens in the capture phase, ahead of the editor. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const listen = (event: WindowEventMap[Type]) => latest.current(event);
    addEventListener(type, listen, true);
    return () => removeEventListener(type, listen, true);
  }, [type]);
}

/** Moves the focus among a container's items with the arrow keys, Home and End. Returns the item that it moved to. */
export function moveFocus(event: KeyboardEvent, selector: string, axis: "x" | "y"): HTMLElement | undefined {
  const items = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>(selector)];
  const at = items.indexOf(document.activeElement as HTMLElement);
  const [back, forth] = axis === "x" ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
  const target = { [back]: Math.max(at, 0) - 1, [forth]: (at + 1) % items.length, Home: 0, End: -1 }[event.key];
  if (target === undefined) return undefined;
  event.preventDefault();
  items.at(target)?.focus();
  return items.at(target);
}
