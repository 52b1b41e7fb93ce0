// How a connection reads, the same on every screen.

import { type LucideIcon, ShieldAlert, ShieldCheck, ShieldOff } from "lucide-preact";
import type { Acceptance } from "../backend/types/Acceptance";
import type { AgentStatus } from "../backend/types/AgentStatus";

export type Look = [icon: LucideIcon, tone: string];
export const OFF: Look = [ShieldOff, ""];
export const GOOD: Look = [ShieldCheck, "tone-good"];
export const PARTLY: Look = [ShieldAlert, "tone-warn"];
export const BROKEN: Look = [ShieldAlert, "tone-danger"];

type State = { label: string; look: Look; action?: "Connect" | "Reconnect" | "Repair" };
export const STATES: Record<AgentStatus["state"], State> = {
  "not-connected": { label: "Not connected", look: OFF, action: "Connect" },
  connected: { label: "Connected", look: GOOD },
  outdated: { label: "Connected by an earlier Remit", look: PARTLY, action: "Reconnect" },
  "needs-repair": { label: "Needs repair", look: BROKEN, action: "Repair" },
  blocked: { label: "Not protected yet", look: BROKEN },
  unreadable: { label: "Its settings cannot be read", look: BROKEN },
};

/** "Claude Code and Codex". */
export const titles = (agents: AgentStatus[]) =>
  new Intl.ListFormat("en-GB").format(agents.map((agent) => agent.title));

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function lastHeard({ last_heard }: AgentStatus): string {
  if (last_heard === null) return "Not heard from yet. Start a new session in this folder.";
  return `Last heard from on ${WHEN.format(new Date(last_heard))}.`;
}

/** Why Go ahead does not skip this agent's prompt, or null if it does. */
export function whyNoGoAhead(agent: AgentStatus, acceptance: Acceptance | null): string | null {
  if (!agent.holds.allows) return `${agent.title} does not let Remit skip its prompt`;
  if (acceptance?.go_ahead === false) return "Go ahead is switched off";
  const isAccepted = acceptance?.state === "accepted" || acceptance?.state === "changed";
  // Connecting accepts the file, so this holds only afterwards.
  if (agent.state === "connected" && !isAccepted) return "Go ahead waits until you accept the file";
  return null;
}
