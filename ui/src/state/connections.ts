// Which agents are connected, and whether the user has accepted the saved file.

import { backend } from "../backend";
import type { AgentStatus } from "../backend/types/AgentStatus";
import { attempt, problem } from "./app";
import { folder } from "./folder";

/** Its hook runs, as far as the settings show. One from an earlier Remit still stops commands. */
export const isGuarding = ({ state }: AgentStatus) => state === "connected" || state === "outdated";

/** Whether the disk holds a file that the guard would follow. */
export function hasUsableFile(): boolean {
  const saved = folder().view.value?.saved;
  return !!saved && !saved.is_newer_format;
}

export async function loadConnections(): Promise<void> {
  const state = folder();
  const turn = ++state.connectionLoads;
  const loaded = await attempt(backend.connections());
  // An earlier look can take longer than a later one.
  if (turn === state.connectionLoads) state.connections.value = loaded ?? null;
}

/** Drops a second click. The status is read again after a failure too, which may have done a part. */
export async function changeConnections(request: () => Promise<null>): Promise<boolean> {
  const state = folder();
  if (state.isConnecting) return false;
  state.isConnecting = true;
  problem.value = null;
  const isDone = (await attempt(request())) !== undefined;
  await loadConnections();
  state.isConnecting = false;
  return isDone;
}

/** Of the file as it is on screen. The backend accepts no other. */
export const shownFingerprint = () => folder().connections.value?.acceptance?.fingerprint ?? "";
