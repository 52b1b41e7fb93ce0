// Recent folders name other clients, so the page holds them only while it shows the start screen.

import { backend } from "../backend";
import { attempt } from "./app";
import { folder } from "./folder";

export async function loadRecent(): Promise<void> {
  if (!folder().view.value)
    folder().recent.value = (await attempt(backend.recentFolders())) ?? null;
}

/** Null forgets them all. */
export async function forgetRecent(id: string | null): Promise<void> {
  await attempt(backend.forgetRecent(id));
  await loadRecent();
}
