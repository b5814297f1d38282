/** What the page opens on, and what it does when its address changes. */

import { effect } from "@preact/signals";
import { core } from "./core/client";
import { isEmbedded } from "./embed/entry";
import { downloadText } from "./files/download";
import { showExample } from "./files/open";
import { keepAddress, readAddress, showInAddress, writeAddress } from "./link/address";
import { showLink } from "./link/links";
import { keepOffline } from "./offline/entry";
import { dismiss, notify, notifyFailure } from "./state/notices";
import { theme } from "./state/preferences";
import { keepChecked } from "./state/report";
import { keepSaved, open, showSaved } from "./state/session";
import { work } from "./state/work";
import * as library from "./storage/library";
import { idleFailure } from "./worker/supervisor";

type Address = ReturnType<typeof readAddress>;

/** Returns whether the address named anything. Its saved work comes first, since that also has the original file. */
async function showAddress(address: Address): Promise<boolean> {
  const { writer, fragment } = address;
  const id = (writer && (await library.idOfEdits(writer))) || address.id;
  if (id && (await showSaved(id))) {
    if (fragment && !work.peek().edited) showInAddress(work.peek(), fragment);
    return true;
  }
  if (fragment) await showLink(fragment);
  return fragment !== "";
}

async function showLastOrExample(): Promise<void> {
  const [last] = isEmbedded ? [] : await library.list();
  if (!last || !(await showSaved(last.id))) await showExample();
}

async function showFirst(address: Address): Promise<void> {
  await library.recover();
  try {
    if (await showAddress(address)) return;
  } catch (error) {
    await showLastOrExample();
    return notifyFailure("open", "Could not open this link", error);
  }
  await showLastOrExample();
}

function warnOfRisk(): void {
  if (!library.isAtRisk.value) {
    dismiss("storage");
    return;
  }
  notify({
    topic: "storage",
    tone: "warning",
    title: "This browser's storage is full or blocked",
    details: ["Your edits last only as long as this tab."],
    actions: [{ label: "Save as a file", run: downloadText }],
    until: "dismissed",
  });
}

export function start(): void {
  core.warm();
  keepSaved();
  keepChecked();
  effect(warnOfRisk);
  effect(() => {
    if (idleFailure.value) notifyFailure("worker", "A part of the page had to be restarted", idleFailure.value);
  });
  effect(() => {
    document.documentElement.dataset.theme = theme.value;
  });
  effect(() => {
    document.title = `${work.value.name} · spvlab`;
  });
  addEventListener("popstate", () => {
    const address = readAddress();
    void open("this link", async () => {
      await showAddress(address).finally(writeAddress);
    });
  });
  const address = readAddress();
  void open("the playground", () => showFirst(address).finally(keepAddress)).then(keepOffline);
}
