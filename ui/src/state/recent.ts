// Recent folders name other clients, so the page holds them only while it shows the start screen.

import { signal } from "@preact/signals";
import { backend, type Recent } from "../backend";
import { attempt, review } from "./app";

export const recent = signal<Recent | null>(null);

export async function loadRecent(): Promise<void> {
  const loaded = review.value ? null : await attempt(backend.recentFolders());
  recent.value = review.value ? null : (loaded ?? null);
}

/** Null forgets them all. */
export async function forgetRecent(id: string | null): Promise<void> {
  await attempt(backend.forgetRecent(id));
  await loadRecent();
}
