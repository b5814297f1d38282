/** All of source input that the first load holds. */

import { computed } from "@preact/signals";
import { Code } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { OpenedFile } from "../files/open";
import { preference } from "../state/preferences";
import { open } from "../state/session";
import { work } from "../state/work";
import { lazy } from "../ui/lazy";
import { MenuItem } from "../ui/Menu";
import { Split } from "../ui/Split";

const SourcePanel = lazy("the source editor", () => import("./SourcePanel"));
const hasSource = computed(() => work.value.fields.source !== undefined);
const shareBeside = preference<number>("source-share", 42);
const shareAbove = preference<number>("source-share-above", 56);

/** Puts the work's GLSL or WGSL, if it has any, beside its IR. Where a side pane takes the width, it goes above. */
export function WithSource({ stacked, children }: { stacked: boolean; children: ComponentChildren }) {
  return (
    <Split
      share={stacked ? shareAbove : shareBeside}
      stacked={stacked}
      first={hasSource.value && <SourcePanel />}
      second={children}
    />
  );
}

/** Returns whether the file is GLSL or WGSL. If so, it is now on screen. */
export async function showIfSource(file: OpenedFile): Promise<boolean> {
  return (await import("./open")).showIfSource(file);
}

export async function isPastedSource(text: string): Promise<boolean> {
  return (await import("./open")).isPastedSource(text);
}

export function SourceMenuItems() {
  return (["GLSL", "WGSL"] as const).map((language) => (
    <MenuItem
      key={language}
      icon={Code}
      onSelect={() => open(`a ${language} shader`, async () => (await import("./open")).showStarter(language))}
    >
      Write {language}
    </MenuItem>
  ));
}
