import { backend } from "../backend";
import { attempt, openDialog, platforms, problem, review, show, unlessUnsaved } from "./app";
import { forgetDiscovery } from "./discovery";

export async function launch(): Promise<void> {
  const askToQuit = () => openDialog({ kind: "unsaved", loses: "Quit", proceed: backend.quit });
  const launched = await attempt(backend.launch(askToQuit));
  if (!launched) return;
  platforms.value = launched.platforms;
  review.value = launched.review;
  problem.value = launched.problem;
}

export function chooseFolder(): void {
  unlessUnsaved("Change folder", async () => {
    const opened = await attempt(backend.chooseFolder());
    if (!opened) return;
    forgetDiscovery();
    review.value = opened;
    show("overview");
  });
}
