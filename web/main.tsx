import "./styles/base.css";
import { render } from "preact";
import { App } from "./shell/App";
import { start } from "./start";

start();
render(<App />, document.body);
