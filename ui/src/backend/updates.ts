// The backend sends only the rows that changed. The rest keep their identity, so they are not drawn again.

import { type InvokeArgs, invoke } from "@tauri-apps/api/core";
import type { RowView } from "./types/RowView";
import type { SavedView } from "./types/SavedView";
import type { SessionView } from "./types/SessionView";

type Update = Omit<SessionView, "rows" | "saved"> & {
  rows: (RowView | number)[];
  saved: SavedView | "same" | null;
  revision: number;
  based_on: number | null;
};

let last = { revision: 0, rows: new Map<number, RowView>(), saved: null as SavedView | null };

/** For every command that changes the draft. */
export async function change(command: string, args?: InvokeArgs): Promise<SessionView> {
  const update = await invoke<Update>(command, args);
  if (update.based_on !== null && update.based_on !== last.revision) return change("whole_view");
  const rows = update.rows.flatMap((row) =>
    typeof row === "number" ? (last.rows.get(row) ?? []) : row,
  );
  const saved = update.saved === "same" ? last.saved : update.saved;
  last = { revision: update.revision, rows: new Map(rows.map((row) => [row.key, row])), saved };
  return { ...update, rows, saved };
}
