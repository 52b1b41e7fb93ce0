import "@fontsource-variable/inter";
import "./styles/tokens.css";
import "./styles/base.css";
import "./components/controls.css";
import "./components/content.css";
import "./components/frames.css";
import { render } from "preact";
import { App } from "./shell/App";
import { launch } from "./state/folder";
import { loadLegend } from "./state/map";

const root = document.getElementById("app");
if (root) void Promise.all([launch(), loadLegend()]).then(() => render(<App />, root));
