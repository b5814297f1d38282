import { ChevronDown, Download, FolderOpen, Link } from "lucide-preact";
import { download, downloadText, formats } from "../files/download";
import { chooseFiles } from "../files/Intake";
import { EXAMPLE } from "../files/open";
import { LessonsButton } from "../lessons/entry";
import { share } from "../link/links";
import { SidePaneToggle } from "../panes/SidePane";
import { RunButton } from "../run/entry";
import { notifyFailure } from "../state/notices";
import { work } from "../state/work";
import { Button } from "../ui/Button";
import { useWindowEvent } from "../ui/events";
import { Menu, MenuItem } from "../ui/Menu";
import { RecentMenu } from "./RecentMenu";
import "./toolbar.css";

const openPicker = () => chooseFiles();
const copyEmbedCode = () =>
  import("../embed/code")
    .then((code) => code.copyEmbedCode())
    .catch((error: unknown) => notifyFailure("share", "Could not make the frame's HTML", error));
const downloadBinary = () => download(formats.binary);

/** With Ctrl or ⌘. */
const SHORTCUTS: Record<string, () => unknown> = { o: openPicker, s: downloadBinary };

function handleShortcut(event: KeyboardEvent): void {
  const run = SHORTCUTS[event.key];
  if (!run || !(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
  event.preventDefault();
  run();
}

function WorkName() {
  const { name, edited } = work.value;
  return (
    <p class="work-name">
      <span>{name}</span>
      {edited && <small>edited</small>}
      {!edited && name === EXAMPLE && <small class="hint">An example. Drop a .spv, GLSL or WGSL file anywhere.</small>}
    </p>
  );
}

export function Toolbar() {
  useWindowEvent("keydown", handleShortcut);
  return (
    <header class="toolbar">
      <h1>
        <img src="icon.svg" alt="" width={22} height={22} />
        spvlab
      </h1>
      <WorkName />
      <div class="toolbar-group">
        <Button variant="quiet" icon={FolderOpen} iconOnly="narrow" aria-keyshortcuts="Control+O" onClick={openPicker}>
          Open
        </Button>
        <RecentMenu />
        <LessonsButton />
      </div>
      <RunButton />
      <div class="toolbar-group">
        <Button icon={Link} onClick={share}>
          Share
        </Button>
        <div class="joined">
          <Button variant="primary" icon={Download} aria-keyshortcuts="Control+S" onClick={downloadBinary}>
            Download .spv
          </Button>
          <Menu label="Other formats" variant="primary" icon={ChevronDown} iconOnly="always">
            <MenuItem hint="Just what the editor holds, comments included" onSelect={downloadText}>
              Text (.mlir)
            </MenuItem>
            <MenuItem hint="For mlir-opt and mlir-translate" onSelect={() => download(formats.upstream)}>
              MLIR 22 text (.mlir)
            </MenuItem>
            <MenuItem hint="For spirv-as" onSelect={() => download(formats.assembly)}>
              Khronos assembly (.spvasm)
            </MenuItem>
            <MenuItem hint="Copies its HTML, for slides or course notes" onSelect={copyEmbedCode}>
              Embedded frame
            </MenuItem>
          </Menu>
        </div>
        <SidePaneToggle />
      </div>
    </header>
  );
}
