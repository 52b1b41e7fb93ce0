import { backend } from "../backend";
import {
  attempt,
  changeDraft,
  dialog,
  platforms,
  problem,
  review,
  show,
  unlessUnsaved,
} from "./app";
import { forgetDiscovery } from "./discovery";

export async function launch(): Promise<void> {
  const launched = await attempt(backend.launch(() => unlessUnsaved("Quit", backend.quit)));
  if (!launched) return;
  platforms.value = launched.platforms;
  review.value = launched.review;
  problem.value = launched.problem;
  // The file may have been pulled or edited while the user was elsewhere.
  window.addEventListener("focus", () => {
    if (review.value && !dialog.value && !problem.value) void changeDraft(backend.lookAgain);
  });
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
