import { EditorBar } from "../editor/assist/EditorBar";
import { Editor } from "../editor/Editor";
import { Intake } from "../files/Intake";
import { SidePane, shownPane } from "../panes/SidePane";
import { preference } from "../state/preferences";
import { hasStarted } from "../state/session";
import { Split } from "../ui/Split";
import { Notices, Toast } from "./Notices";
import { Problems } from "./Problems";
import { StatusBar } from "./StatusBar";
import { Toolbar } from "./Toolbar";

const editorShare = preference<number>("editor-share", 56);

function Workspace() {
  const pane = shownPane.value;
  const code = (
    <>
      <EditorBar />
      <Editor />
      <Problems />
    </>
  );
  return <Split share={editorShare} first={code} second={pane && <SidePane pane={pane} />} />;
}

export function App() {
  return (
    <>
      <Toolbar />
      <main>
        <Notices />
        {hasStarted.value && <Workspace />}
        <Toast />
        <Intake />
      </main>
      <StatusBar />
    </>
  );
}
