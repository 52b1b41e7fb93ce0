// The only folder that talks to Tauri.

import { Channel, invoke } from "@tauri-apps/api/core";
import type { ClientEdit } from "./types/ClientEdit";
import type { DraftText } from "./types/DraftText";
import type { Edit } from "./types/Edit";
import type { Legend } from "./types/Legend";
import type { Offer } from "./types/Offer";
import type { OutsideChange } from "./types/OutsideChange";
import type { Platform } from "./types/Platform";
import type { Problem } from "./types/Problem";
import type { Report } from "./types/Report";
import type { Resolution } from "./types/Resolution";
import type { ReviewView } from "./types/ReviewView";
import type { Version } from "./types/Version";
import { change } from "./updates";

type Launch = { platforms: Platform[]; review: ReviewView | null; problem: Problem | null };

export const backend = {
  launch: (onCloseRequest: () => void) =>
    invoke<Launch>("launch", { closeRequests: new Channel(onCloseRequest) }),
  chooseFolder: () => invoke<ReviewView | null>("choose_folder"),
  quit: () => invoke<null>("quit"),

  offers: () => invoke<Offer[]>("offers"),
  startDiscovery: (clis: string[], onReports: (reports: Report[]) => void) =>
    invoke<null>("start_discovery", { clis, reports: new Channel(onReports) }),
  pickLogins: (cli: string, names: string[]) => invoke<null>("pick_logins", { cli, names }),
  readRoles: (cli: string, keys: string[]) => invoke<null>("read_roles", { cli, keys }),
  checkAgain: (cli: string, choose: boolean) => invoke<null>("check_again", { cli, choose }),
  diagnostics: () => invoke<string>("diagnostics"),
  cancelDiscovery: () => invoke<null>("cancel_discovery"),

  adoptFindings: () => change("adopt_findings"),
  edit: (edit: Edit) => change("edit", { edit }),
  undo: () => change("undo"),
  markNotSecret: (run: string) => change("mark_not_secret", { run }),
  editClients: (edit: ClientEdit) => change("edit_clients", { edit }),
  save: () => change("save"),
  discard: () => change("discard"),

  legend: () => invoke<Legend>("legend"),
  exportReview: (version: Version) => invoke<string | null>("export_review", { version }),

  draftText: () => invoke<DraftText>("draft_text"),
  checkText: (text: string) => invoke<string[]>("check_text", { text }),
  retype: (text: string) => change("retype", { text }),
  openInEditor: () => change("open_in_editor"),
  takeBack: () => change("take_back"),
  endHandover: () => change("end_handover"),
  lookAgain: () => change("look_again"),
  outsideChange: () => invoke<OutsideChange>("outside_change"),
  resolve: (resolution: Resolution) => change("resolve", { resolution }),
  followLink: () => change("follow_link"),
};

/** Remit's own errors arrive as a Problem; Tauri's arrive as text. */
export function asProblem(error: unknown): Problem {
  if (typeof error === "object" && error !== null && "kind" in error) return error as Problem;
  return { kind: "io", message: "Something went wrong inside Remit.", hint: String(error) };
}
