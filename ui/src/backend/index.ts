// The only module that talks to Tauri.

import { Channel, invoke } from "@tauri-apps/api/core";
import type { ClientEdit } from "./types/ClientEdit";
import type { DraftText } from "./types/DraftText";
import type { Edit } from "./types/Edit";
import type { Offer } from "./types/Offer";
import type { OutsideChange } from "./types/OutsideChange";
import type { Platform } from "./types/Platform";
import type { Problem } from "./types/Problem";
import type { Report } from "./types/Report";
import type { Resolution } from "./types/Resolution";
import type { ReviewView } from "./types/ReviewView";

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

  adoptFindings: () => invoke<ReviewView>("adopt_findings"),
  edit: (edit: Edit) => invoke<ReviewView>("edit", { edit }),
  undo: () => invoke<ReviewView>("undo"),
  markNotSecret: (run: string) => invoke<ReviewView>("mark_not_secret", { run }),
  editClients: (edit: ClientEdit) => invoke<ReviewView>("edit_clients", { edit }),
  save: () => invoke<ReviewView>("save"),
  discard: () => invoke<ReviewView>("discard"),

  draftText: () => invoke<DraftText>("draft_text"),
  checkText: (text: string) => invoke<string[]>("check_text", { text }),
  retype: (text: string) => invoke<ReviewView>("retype", { text }),
  openInEditor: () => invoke<ReviewView>("open_in_editor"),
  takeBack: () => invoke<ReviewView>("take_back"),
  endHandover: () => invoke<ReviewView>("end_handover"),
  lookAgain: () => invoke<ReviewView>("look_again"),
  outsideChange: () => invoke<OutsideChange>("outside_change"),
  resolve: (resolution: Resolution) => invoke<ReviewView>("resolve", { resolution }),
  followLink: () => invoke<ReviewView>("follow_link"),
};

/** Remit's own errors arrive as a Problem; Tauri's arrive as text. */
export function asProblem(error: unknown): Problem {
  if (typeof error === "object" && error !== null && "kind" in error) return error as Problem;
  return { kind: "io", message: "Something went wrong inside Remit.", hint: String(error) };
}
