// Calling a command. Its reply has the type that its Rust signature gives it.

import { type InvokeArgs, invoke } from "@tauri-apps/api/core";
import type { Replies } from "./types/Replies";
import type { RowView } from "./types/RowView";
import type { SavedView } from "./types/SavedView";
import type { SessionView } from "./types/SessionView";
import type { ViewUpdate } from "./types/ViewUpdate";

type Command = keyof Replies;
type DraftCommand = { [C in Command]: Replies[C] extends ViewUpdate ? C : never }[Command];

/** One for each folder that is opened. It holds the last view that the backend sent. */
const newConnection = () => ({
  revision: 0,
  rows: new Map<number, RowView>(),
  saved: null as SavedView | null,
});
let connection = newConnection();

/** Drops the reply to every call that is under way. */
export function reconnect(): void {
  connection = newConnection();
}

/**
 * If the folder is changed or closed before the reply comes, the promise never settles. So whatever
 * follows an `await` is still about the folder that asked, and no caller needs to check.
 */
export function call<C extends Command>(command: C, args?: InvokeArgs): Promise<Replies[C]> {
  const asker = connection;
  return new Promise((resolve, reject) => {
    invoke<Replies[C]>(command, args).then(
      (reply) => asker === connection && resolve(reply),
      (error) => asker === connection && reject(error),
    );
  });
}

/** Rows that did not change are not sent. They keep their identity, so they are not drawn again. */
export async function change(command: DraftCommand, args?: InvokeArgs): Promise<SessionView> {
  const { row_keys, is_saved_unchanged, revision, based_on, ...view } = await call(command, args);
  if (based_on !== null && based_on !== connection.revision) return change("whole_view");
  const changed = new Map(view.rows.map((row) => [row.key, row]));
  const rows = row_keys.flatMap((key) => changed.get(key) ?? connection.rows.get(key) ?? []);
  connection.revision = revision;
  connection.rows = new Map(rows.map((row) => [row.key, row]));
  if (!is_saved_unchanged) connection.saved = view.saved;
  return { ...view, rows, saved: connection.saved };
}
