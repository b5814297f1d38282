import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { notifyFailure } from "../state/notices";

/** A component whose code is fetched when it first shows. `what` names it if that fails. */
export function lazy<Props extends object>(what: string, load: () => Promise<{ default: ComponentType<Props> }>) {
  const loaded = signal<{ default: ComponentType<Props> }>();
  let isRequested = false;
  return (props: Props) => {
    if (!isRequested)
      load().then(
        (module) => {
          loaded.value = module;
        },
        (error: unknown) => notifyFailure("load", `Could not load ${what}. Reload the page to try again`, error),
      );
    isRequested = true;
    const Content = loaded.value?.default;
    return Content ? <Content {...props} /> : null;
  };
}
