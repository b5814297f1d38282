/** The toolbar of an embedded page: what a reader needs, and a way out to the rest. */

import { ExternalLink, RotateCcw } from "lucide-preact";
import { makeFragment, showLink } from "../link/links";
import { SidePaneToggle } from "../panes/SidePane";
import { RunButton } from "../run/entry";
import { notifyFailure } from "../state/notices";
import { open } from "../state/session";
import { work } from "../state/work";
import { Button } from "../ui/Button";
import { given } from "./entry";
import "./embed.css";

async function openInTab(): Promise<void> {
  try {
    const fragment = await makeFragment();
    if (fragment) window.open(`./#${fragment}`, "_blank", "noopener");
  } catch (error) {
    notifyFailure("share", "Could not make a link", error);
  }
}

export default function EmbedBar() {
  const { name, edited } = work.value;
  return (
    <header class="toolbar embed-bar">
      <h1>
        <img src="icon.svg" alt="spvlab" width={18} height={18} />
      </h1>
      <p class="work-name">
        <span>{name}</span>
      </p>
      {edited && given && (
        <Button variant="quiet" icon={RotateCcw} iconOnly="narrow" onClick={() => open(name, () => showLink(given))}>
          Start over
        </Button>
      )}
      <Button variant="quiet" icon={ExternalLink} iconOnly="narrow" onClick={openInTab}>
        Open in spvlab
      </Button>
      <RunButton />
      <SidePaneToggle />
    </header>
  );
}
