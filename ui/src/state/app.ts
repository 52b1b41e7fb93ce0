// What lasts as long as the window, whichever folder is open.

import { signal } from "@preact/signals";
import { asProblem } from "../backend";
import type { Platform } from "../backend/types/Platform";
import type { Problem } from "../backend/types/Problem";

export const platforms = signal<Platform[]>([]);
export const problem = signal<Problem | null>(null);
/** Asked on top of any other dialog, which may hold the very edits that it is about. */
export const question = signal<{ loses: string; proceed: () => void } | null>(null);
/** Files are being dragged over the window. */
export const isDropTarget = signal(false);

export function platformOf(cli: string | null): Platform {
  const platform = platforms.value.find((known) => known.cli === cli);
  if (!platform) throw new Error(`The backend named no platform for ${cli}`);
  return platform;
}

/** Shows the failure, if there is one, and resolves to undefined. */
export async function attempt<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    problem.value = asProblem(error);
    return undefined;
  }
}
