import "./shell.css";
import { signal } from "@preact/signals";
import { Start } from "../start/Start";
import { review } from "../state/app";
import { isDropTarget } from "../state/folder";
import { loadLegend } from "../state/map";
import { DropTarget } from "./DropTarget";

const projectScreens = signal<typeof import("./Project") | null>(null);

/** They are most of the code, and the start screen does not wait for them. */
export async function loadProjectScreens(): Promise<void> {
  [projectScreens.value] = await Promise.all([import("./Project"), loadLegend()]);
}

export function App() {
  const [view, Project] = [review.value, projectScreens.value?.Project];
  return (
    <>
      {view && Project ? <Project view={view} /> : <Start />}
      {isDropTarget.value && <DropTarget />}
    </>
  );
}
