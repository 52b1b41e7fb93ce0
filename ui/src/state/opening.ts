// Every way of opening a project, and of leaving one.

import { backend } from "../backend";
import type { OpenedFolder } from "../backend/types/OpenedFolder";
import { attempt } from "./app";
import { draftSettled, unlessUnsaved } from "./draft";
import { enter, folder } from "./folder";

/** Waits for the last keystroke to land, which may be the only unsaved edit. */
async function leave(loses: string, proceed: () => Promise<unknown>): Promise<void> {
  await draftSettled();
  unlessUnsaved(loses, async () => {
    if (folder().isSwitching.value) return;
    folder().isSwitching.value = true;
    await draftSettled();
    await attempt(proceed());
    folder().isSwitching.value = false;
  });
}

function open(loses: string, request: () => Promise<OpenedFolder | null>): void {
  void leave(loses, async () => {
    const opened = await request();
    if (opened) enter(opened);
  });
}

export const chooseFolder = () => open("Change folder", backend.chooseFolder);
export const openRecent = (id: string) => open("Change folder", () => backend.openRecent(id));
export const openDropped = () => open("Change folder", backend.openDropped);
export const openSample = () => open("Open the sample", backend.openSample);
export const closeFolder = () =>
  leave("Close", () => backend.closeFolder().then(() => enter(null)));

export async function quit(): Promise<void> {
  await draftSettled();
  unlessUnsaved("Quit", backend.quit);
}
