import { invoke } from "@tauri-apps/api/core";
import type { LspPlan } from "./types/LspPlan";
import type { OwnCommand } from "./types/OwnCommand";
import type { Problem } from "./types/Problem";
import type { Scan } from "./types/Scan";

export type OwnEdit = ({ kind: "add" } & OwnCommand) | { kind: "remove"; command: string };
export type SharedReport = { text: string; secrets: number; is_anonymized: boolean };

export const capabilities = {
  scan: () => invoke<{ scan: Scan; trouble: Problem | null }>("scan_project"),
  editOwnCommands: (edit: OwnEdit) => invoke<Scan>("edit_own_commands", { edit }),
  languageServerPlans: () => invoke<LspPlan[]>("language_server_plans"),
  probe: () => invoke<Scan | null>("probe_language_servers", { agreed: true }),
  cancelProbe: () => invoke<null>("cancel_probe"),
  report: () => invoke<SharedReport>("capability_report"),
  exportReport: () => invoke<string | null>("export_capabilities"),
};
