import { EditorBar } from "../editor/assist/EditorBar";
import { Editor } from "../editor/Editor";
import { EmbedBar, isEmbedded } from "../embed/entry";
import { Intake } from "../files/Intake";
import { Lessons } from "../lessons/entry";
import { SidePane, shownPane } from "../panes/SidePane";
import { WithSource } from "../source/entry";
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
    <WithSource stacked={pane !== undefined}>
      <EditorBar />
      <Editor />
      <Problems />
    </WithSource>
  );
  return <Split share={editorShare} first={code} second={pane && <SidePane pane={pane} />} />;
}

export function App() {
  return (
    <>
      {isEmbedded ? <EmbedBar /> : <Toolbar />}
      <main>
        <Notices />
        <Lessons />
        {hasStarted.value && <Workspace />}
        <Toast />
        <Intake />
      </main>
      <StatusBar />
    </>
  );
}
