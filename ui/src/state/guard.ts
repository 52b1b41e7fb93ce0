// Whether the saved file is enforced in Claude Code.

import { signal } from "@preact/signals";
import { backend } from "../backend";
import type { Enforcement } from "../backend/types/Enforcement";
import { attempt, closeDialog } from "./app";

export const enforcement = signal<Enforcement | null>(null);

/** Follows the settings on disk until the function that it returns is called. */
export function watchEnforcement(): () => void {
  const stop = new AbortController();
  const look = async () => {
    const status = await attempt(backend.enforcement());
    if (!stop.signal.aborted) enforcement.value = status ?? null;
  };
  void look();
  addEventListener("focus", look, { signal: stop.signal });
  return () => {
    stop.abort();
    enforcement.value = null;
  };
}

export async function setEnforcement(on: boolean): Promise<void> {
  const status = await attempt(backend.setEnforcement(on));
  if (!status) return;
  enforcement.value = status;
  closeDialog();
}
