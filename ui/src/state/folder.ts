// All that the page knows of the open folder, in one object. Opening or closing a folder replaces
// that object, so nothing has to be reset. The start screen has one too, without a view.

import { batch, signal } from "@preact/signals";
import { reconnect } from "../backend/connection";
import type { ActivityQuery } from "../backend/types/ActivityQuery";
import type { Area } from "../backend/types/Area";
import type { Connections } from "../backend/types/Connections";
import type { EnvironmentAction } from "../backend/types/EnvironmentAction";
import type { EnvironmentName } from "../backend/types/EnvironmentName";
import type { ExceptionRequest } from "../backend/types/ExceptionRequest";
import type { HoldingException } from "../backend/types/HoldingException";
import type { LoginReport } from "../backend/types/LoginReport";
import type { OpenedFolder } from "../backend/types/OpenedFolder";
import type { OutsideChange } from "../backend/types/OutsideChange";
import type { Presentation } from "../backend/types/Presentation";
import type { Problem } from "../backend/types/Problem";
import type { RecentFolders } from "../backend/types/RecentFolders";
import type { Report } from "../backend/types/Report";
import type { RowView } from "../backend/types/RowView";
import type { Scan } from "../backend/types/Scan";
import type { SignInMethod } from "../backend/types/SignInMethod";
import type { SignInOffer } from "../backend/types/SignInOffer";
import type { SignInPrompt } from "../backend/types/SignInPrompt";
import type { WiderProduction } from "../backend/types/WiderProduction";
import { problem } from "./app";

export type Screen = "overview" | "discover" | "review" | "connect" | "activity" | "capabilities";
export type Dialog =
  | { kind: "consent" }
  | { kind: "diagnostics" }
  | ({ kind: "sign-in" } & SignInQuestion)
  | { kind: "preview" }
  | { kind: "text"; line: number }
  | { kind: "editor" }
  | { kind: "clients" }
  | { kind: "own-command" }
  | { kind: "servers" }
  | { kind: "report" }
  | { kind: "disconnect"; name: string; title: string }
  | { kind: "pointer"; on: boolean }
  | { kind: "try-command" }
  | { kind: "outside-change"; change: OutsideChange; confirmed: string | null }
  | { kind: "before-saving"; stages: number[]; asksAboutClient: boolean; seen: number }
  | { kind: "wider-production"; wider: WiderProduction; confirm: () => void }
  | { kind: "approve" }
  | { kind: "withdraw-approval" }
  | { kind: "exception"; about: EnvironmentAction | null }
  | { kind: "every-write"; request: ExceptionRequest }
  | { kind: "clear-activity" }
  | { kind: "add-environment"; target?: EnvironmentName };
export type Panel = Area | "role" | "editor";
export type Section =
  | "agents"
  | "skills"
  | "files"
  | "quality"
  | "stack"
  | "verification"
  | "lsp"
  | "plugins"
  | "warnings";
export type SignInQuestion = { cli: string; login?: LoginReport; offer: SignInOffer };
export type SignInState =
  | { kind: "waiting"; method: SignInMethod; prompt: SignInPrompt | null }
  | { kind: "failed"; problem: Problem };
export type Filter = { search: string; source: string; state: string };
export const NO_FILTER: Filter = { search: "", source: "", state: "" };
export type ActivityFilter = Omit<ActivityQuery, "start">;
export const NO_ACTIVITY_FILTER: ActivityFilter = { environment: null, answer: null, until: null };

const newFolderState = (opened: OpenedFolder | null) => ({
  /** The session, as the backend last described it. */
  view: signal(opened?.view ?? null),
  isSample: opened?.is_sample ?? false,
  screen: signal<Screen>("overview"),
  dialog: signal<Dialog | null>(null),
  /** The picker is open, or another project is on its way. */
  isSwitching: signal(false),
  /** They name other clients, so only the start screen has them. */
  recent: signal<RecentFolders | null>(null),

  // The draft
  lastChange: Promise.resolve() as Promise<unknown>,
  isLookQueued: false,
  /** Counts the changes to the file on disk, for what must be worked out again after one. */
  fileChanges: signal(0),
  hasUnappliedText: signal(false),
  /** Nothing is asked twice before one save. */
  answered: { stages: new Set<number>(), client: false },
  isSaving: false,
  justSaved: signal(false),

  /** Null until the user consents. */
  discovery: signal<ReturnType<typeof newDiscovery> | null>(null),

  // The agents
  /** Undefined until it is first read, and null if that failed. */
  connections: signal<Connections | null | undefined>(undefined),
  connectionLoads: 0,
  isConnecting: false,

  // Activity
  activityFilter: signal(NO_ACTIVITY_FILTER),
  /** What an entry's button did to the draft, and the row as that left it. */
  draftNote: signal<{ row: RowView; text: string } | null>(null),
  /** Those that hold, the soonest to end first. */
  exceptions: signal<HoldingException[]>([]),
  exceptionLoads: { asked: 0, shown: 0 },
  isChangingExceptions: false,

  // The role map
  drawing: signal<"map" | "logins">("map"),
  mapSearch: signal(""),
  /** One at a time, below its row. */
  openPanel: signal<{ row: number; panel: Panel } | null>(null),
  presenting: signal<Presentation | null>(null),
  exportedTo: signal<string | null>(null),

  // The scan
  scan: signal<Scan | null>(null),
  scanWork: signal<"scanning" | "probing" | null>(null),
  hasScanFailed: signal(false),
  routeLoads: 0,
  /** Why the commands that the user entered are missing from it. */
  settingsTrouble: signal<Problem | null>(null),
  /** Null shows the start of each. */
  scanSection: signal<Section | null>(null),
  scanFilter: signal(NO_FILTER),
});

/** One for each consent, since reports of an earlier run may still be on their way. */
export const newDiscovery = () => ({
  reports: signal<Report[]>([]),
  /** Not yet confirmed, by CLI and step. */
  ticks: signal<Record<string, ReadonlySet<string>>>({}),
  stepsUnderWay: new Set<string>(),
  /** By CLI. */
  signIns: signal<Record<string, SignInState | undefined>>({}),
});

const current = signal(newFolderState(null));

export const folder = () => current.value;

/** Null is the start screen. */
export function enter(opened: OpenedFolder | null): void {
  reconnect();
  batch(() => {
    current.value = newFolderState(opened);
    problem.value = null;
  });
}

export function show(next: Screen): void {
  folder().screen.value = next;
  folder().justSaved.value = false;
  problem.value = null;
}

export function openDialog(next: Dialog | null): void {
  folder().dialog.value = next;
  problem.value = null;
}

export const closeDialog = () => openDialog(null);
export const askConsent = () => openDialog({ kind: "consent" });
