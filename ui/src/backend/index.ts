// The only folder that talks to Tauri.

import { Channel, invoke } from "@tauri-apps/api/core";
import type { ClientEdit } from "./types/ClientEdit";
import type { DraftText } from "./types/DraftText";
import type { Edit } from "./types/Edit";
import type { Enforcement } from "./types/Enforcement";
import type { Legend } from "./types/Legend";
import type { Offer } from "./types/Offer";
import type { OutsideChange } from "./types/OutsideChange";
import type { Platform } from "./types/Platform";
import type { Presentation } from "./types/Presentation";
import type { Problem } from "./types/Problem";
import type { RecentFolder } from "./types/RecentFolder";
import type { Report } from "./types/Report";
import type { Resolution } from "./types/Resolution";
import type { SessionView } from "./types/SessionView";
import type { SettingsChange } from "./types/SettingsChange";
import type { Verdict } from "./types/Verdict";
import type { Version } from "./types/Version";
import { change } from "./updates";

export type Opened = { review: SessionView; is_sample: boolean };
export type Recent = {
  folders: { folder: RecentFolder; is_gone: boolean }[];
  /** Why the settings could not be read or written. */
  trouble: Problem | null;
};
export type OutsideEvent =
  | { kind: "action"; id: string }
  | { kind: "open-recent"; id: string }
  | { kind: "drag"; is_over: boolean }
  | { kind: "dropped"; problem: Problem | null };
type Launch = {
  platforms: Platform[];
  opened: Opened | null;
  problem: Problem | null;
  shortcuts: [id: string, keys: string][];
  text_size: number;
};

export const backend = {
  launch: (onEvent: (event: OutsideEvent) => void) =>
    invoke<Launch>("launch", { events: new Channel(onEvent) }),
  enableActions: (ids: string[]) => invoke<null>("enable_actions", { ids }),
  setTextSize: (percent: number) => invoke<null>("set_text_size", { percent }),
  quit: () => invoke<null>("quit"),

  chooseFolder: () => invoke<Opened | null>("choose_folder"),
  openRecent: (id: string) => invoke<Opened>("open_recent", { id }),
  openDropped: () => invoke<Opened>("open_dropped"),
  openSample: () => invoke<Opened>("open_sample"),
  closeFolder: () => invoke<null>("close_folder"),
  recentFolders: () => invoke<Recent>("recent_folders"),
  forgetRecent: (id: string | null) => invoke<null>("forget_recent", { id }),
  locatedClis: () => invoke<Record<string, string>>("located_clis"),
  locateCli: (cli: string) => invoke<null>("locate_cli", { cli }),
  forgetCli: (cli: string) => invoke<null>("forget_cli", { cli }),

  offers: () => invoke<Offer[]>("offers"),
  startDiscovery: (clis: string[], onReports: (reports: Report[]) => void) =>
    invoke<null>("start_discovery", { clis, reports: new Channel(onReports) }),
  pickLogins: (cli: string, names: string[]) => invoke<null>("pick_logins", { cli, names }),
  readRoles: (cli: string, keys: string[]) => invoke<null>("read_roles", { cli, keys }),
  checkAgain: (cli: string, choose: boolean) => invoke<null>("check_again", { cli, choose }),
  leaveOutLogins: (cli: string) => invoke<null>("leave_out_logins", { cli }),
  diagnostics: () => invoke<string>("diagnostics"),
  cancelDiscovery: () => invoke<null>("cancel_discovery"),

  view: () => change("whole_view"),
  reviewFindings: () => change("review_findings"),
  edit: (edit: Edit) => change("edit", { edit }),
  endTyping: () => invoke<null>("end_typing"),
  undo: () => change("undo"),
  markNotSecret: (run: string) => change("mark_not_secret", { run }),
  allowRedaction: (run: string) => change("allow_redaction", { run }),
  editClients: (edit: ClientEdit) => change("edit_clients", { edit }),
  save: (seen: number) => change("save", { seen }),
  discard: () => change("discard"),

  legend: () => invoke<Legend>("legend"),
  exportReview: (version: Version) => invoke<string | null>("export_review", { version }),
  openExport: () => invoke<null>("open_export"),
  presentation: (version: Version) => invoke<Presentation>("presentation", { version }),
  setPresenting: (isPresenting: boolean) => invoke<null>("set_presenting", { isPresenting }),

  enforcement: () => invoke<Enforcement>("enforcement"),
  previewEnforcement: (on: boolean) => invoke<SettingsChange>("preview_enforcement", { on }),
  setEnforcement: (on: boolean) => invoke<Enforcement>("set_enforcement", { on }),
  tryCommand: (text: string) => invoke<Verdict>("try_command", { text }),

  draftText: () => invoke<DraftText>("draft_text"),
  checkText: (text: string) => invoke<string[]>("check_text", { text }),
  retype: (text: string) => change("retype", { text }),
  openInEditor: () => change("open_in_editor"),
  takeBack: () => change("take_back"),
  endHandover: () => change("end_handover"),
  lookAgain: () => change("look_again"),
  lookAtDisk: () => invoke<boolean>("look_at_disk"),
  outsideChange: () => invoke<OutsideChange>("outside_change"),
  resolve: (resolution: Resolution) => change("resolve", { resolution }),
  followLink: () => change("follow_link"),
};

/** Remit's own errors arrive as a Problem; Tauri's arrive as text. */
export function asProblem(error: unknown): Problem {
  if (typeof error === "object" && error !== null && "kind" in error) return error as Problem;
  return { kind: "io", message: "Something went wrong inside Remit.", hint: String(error) };
}
