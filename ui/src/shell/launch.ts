import { backend } from "../backend";
import type { OutsideEvent } from "../backend/types/OutsideEvent";
import { attempt, isDropTarget, platforms, problem } from "../state/app";
import { enter } from "../state/folder";
import { followOutsideChanges } from "../state/following";
import { legend } from "../state/map";
import { openDropped, openRecent } from "../state/opening";
import { loadRecent } from "../state/recent";
import { applyTextSize } from "../state/textSize";
import { canLeave } from "./actions";
import { ignoreStrayClicks } from "./clicks";
import { listenToKeys, perform } from "./keys";

export async function launch(): Promise<void> {
  const launched = await attempt(backend.launch(react));
  if (!launched) return;
  platforms.value = launched.platforms;
  legend.value = launched.legend;
  applyTextSize(launched.text_size);
  enter(launched.opened);
  problem.value = launched.problem;
  listenToKeys(launched.shortcuts);
  ignoreStrayClicks();
  followOutsideChanges();
  addEventListener("focus", loadRecent);
}

function react(event: OutsideEvent): void {
  if (event.kind === "action") perform(event.id, "menu");
  else if (event.kind === "drag") isDropTarget.value = event.is_over && canLeave();
  else if (event.kind === "open-recent") openRecent(event.id);
  else if (event.problem) problem.value = event.problem;
  else openDropped();
}
