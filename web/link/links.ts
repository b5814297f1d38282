/** Making and opening links. Compression takes long enough on a large module to need a worker. */

import { rememberLines } from "../editor/linked";
import { downloadText } from "../files/download";
import { LESSON_LINK, showLesson } from "../lessons/entry";
import { rememberPane } from "../panes/SidePane";
import { dismiss, notify, notifyFailure, showToast } from "../state/notices";
import { settledWork, show } from "../state/session";
import { Work, work } from "../state/work";
import { Supervisor } from "../worker/supervisor";
import { showInAddress } from "./address";
import type { LinkApi } from "./link.worker";

/** Discord's limit on a message, the lowest among common chat apps. */
const CHAT_LIMIT = 2000;
/** Firefox opens no longer address. */
const BROWSER_LIMIT = 1 << 20;

const worker = new Supervisor<LinkApi>(
  () => new Worker(new URL("./link.worker.ts", import.meta.url), { type: "module" }),
);

const offerFile = [{ label: "Save as a file", run: downloadText }];

export async function showLink(fragment: string): Promise<void> {
  if (fragment.startsWith(LESSON_LINK)) return showLesson(fragment);
  const decoded = await worker.run(async (remote) => remote.decode(fragment));
  if ("refused" in decoded) throw new Error(decoded.refused);
  const linked = new Work(decoded.snapshot);
  show(linked);
  showInAddress(linked, fragment);
}

/** The fragment of a link to the work on screen. If there can be none, the user has been told why. */
export async function makeFragment(): Promise<string | undefined> {
  const shared = await settledWork();
  const { edits } = shared;
  rememberPane();
  rememberLines();
  const snapshot = shared.snapshot();
  const encoded = await worker.run(async (remote) => remote.encode(snapshot));
  if ("refused" in encoded || encoded.fragment.length > BROWSER_LIMIT) {
    const title = "This module is too large for a link that browsers would open";
    notify({ topic: "share", tone: "warning", title, actions: offerFile });
    return undefined;
  }
  // A link that lacks the last keystrokes would pass for the current one.
  if (shared !== (await settledWork()) || shared.edits !== edits) return makeFragment();
  return encoded.fragment;
}

export async function share(): Promise<void> {
  try {
    const fragment = await makeFragment();
    if (!fragment) return;
    showInAddress(work.peek(), fragment);
    await announce(location.href);
  } catch (error) {
    notifyFailure("share", "Could not make a link", error);
  }
}

async function announce(link: string): Promise<void> {
  const copied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  const title = copied ? "Link copied" : "The link is in the address bar";
  if (link.length <= CHAT_LIMIT) {
    dismiss("share");
    return showToast(`${title}. It holds the whole module: nothing was uploaded.`);
  }
  const details = [`At ${link.length.toLocaleString("en")} characters, it is too long for some chat apps.`];
  notify({ topic: "share", tone: "info", title, details, actions: offerFile, until: "edit" });
}
