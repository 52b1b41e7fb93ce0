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

/** By its name, or by the CLI that discovers it. */
export function platformOf(name: string): Platform {
  const platform = platforms.value.find((known) => known.name === name || known.cli === name);
  if (!platform) throw new Error(`The backend named no platform for ${name}`);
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
