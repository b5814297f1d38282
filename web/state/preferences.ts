import { effect, type Signal, signal } from "@preact/signals";
import { local } from "../storage/local";

/** A setting of this browser, as opposed to a part of the work. */
export function preference<Value extends string | number | boolean>(name: string, initial: Value): Signal<Value> {
  const key = `spvlab.preference.${name}`;
  const stored = local.read(key);
  const setting = signal(typeof stored === typeof initial ? (stored as Value) : initial);
  effect(() => {
    if (setting.value === initial) local.remove(key);
    else local.write(key, setting.value);
  });
  return setting;
}

export const theme = preference<"system" | "light" | "dark">("theme", "system");
export const wrapLines = preference<boolean>("wrap", false);
