import { Ellipsis, Hash, ListTree, type LucideIcon, Search } from "lucide-preact";
import { Button } from "../../ui/Button";
import { Menu, MenuItem } from "../../ui/Menu";
import { COMMANDS, type CommandName, runCommand } from "./assist";

const IN_MENU: CommandName[] = ["goToDefinition", "findReferences", "rename", "explain", "format"];

/** As in "Ctrl+Shift+O". */
function spell(key: string): string {
  const mod = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
  return key
    .replace("Mod", mod)
    .replace(/.$/, (last) => last.toUpperCase())
    .replaceAll("-", "+");
}

function CommandButton({ name, icon }: { name: CommandName; icon: LucideIcon }) {
  const { title, key } = COMMANDS[name];
  return (
    <Button variant="quiet" small icon={icon} title={spell(key)} onClick={() => runCommand(name)}>
      {title}
    </Button>
  );
}

export function EditorBar() {
  return (
    <div class="editor-bar">
      <CommandButton name="outline" icon={ListTree} />
      <CommandButton name="goToId" icon={Hash} />
      <CommandButton name="search" icon={Search} />
      <Menu label="More commands" variant="quiet" small icon={Ellipsis} iconOnly="always">
        {IN_MENU.map((name) => (
          <MenuItem key={name} onSelect={() => runCommand(name)}>
            {COMMANDS[name].title} <kbd>{spell(COMMANDS[name].key)}</kbd>
          </MenuItem>
        ))}
      </Menu>
    </div>
  );
}
