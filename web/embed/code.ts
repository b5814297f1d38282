import { saveFile } from "../files/download";
import { makeFragment } from "../link/links";
import { notify, showToast } from "../state/notices";
import { work } from "../state/work";

/** Copies the HTML of a frame that shows the work on screen. */
export async function copyEmbedCode(): Promise<void> {
  const fragment = await makeFragment();
  if (!fragment) return;
  const frame = document.createElement("iframe");
  frame.src = new URL(`./?embed#${fragment}`, location.href).href;
  Object.assign(frame, { title: `${work.peek().name} in spvlab`, width: "100%", height: "560", loading: "lazy" });
  const html = frame.outerHTML;
  try {
    await navigator.clipboard.writeText(html);
    showToast("Copied an <iframe> for slides or course notes.");
  } catch {
    const actions = [{ label: "Save it as a file", run: () => saveFile("embed.html", html) }];
    notify({ topic: "share", tone: "warning", title: "The browser would not copy the frame's HTML", actions });
  }
}
