// "Always allow" and "Never" only edit the draft. They lead to Review, which says what to save.

import { useEffect } from "preact/hooks";
import type { EnvironmentAction } from "../backend/types/EnvironmentAction";
import type { List } from "../backend/types/List";
import type { SessionView } from "../backend/types/SessionView";
import { Notice } from "../components/Notice";
import { isAbout } from "../map/exceptions";
import { LISTS } from "../map/lists";
import { edit } from "../state/draft";
import { folder, show } from "../state/folder";
import { actionsInWords } from "./words";

export async function putInDraft(list: List, actions: EnvironmentAction[]): Promise<void> {
  const [state, [first]] = [folder(), actions];
  if (!first || !(await edit({ kind: "set-actions", list, actions }))) return;
  const row = state.view.value?.rows.find((it) => isAbout(first.environment, it));
  const cell = row?.cells.find((it) => it.actions.some(({ id }) => id === first.action));
  const text = `${actionsInWords(actions)} ${actions.length > 1 ? "are" : "is"} ${LISTS[list].title} in the draft.`;
  state.draftNote.value = row ? { row, text } : null;
  state.openPanel.value = row ? { row: row.key, panel: cell?.area ?? "editor" } : null;
  folder().drawing.value = "map";
  show("review");
}

/** It goes once its row changes again, as by Undo, or is saved. */
export function DraftNote({ view }: { view: SessionView }) {
  const note = folder().draftNote.value;
  const isShown = note !== null && view.has_unsaved_changes && view.rows.includes(note.row);
  useEffect(() => {
    const showPanel = () =>
      document.querySelector(".map .panel")?.scrollIntoView({ block: "center" });
    // After Review has given its heading the focus, which scrolls to the top.
    if (isShown) setTimeout(showPanel);
  }, [isShown]);
  if (!isShown) return null;
  return (
    <div class="draft-note" role="status">
      <Notice tone="accent">
        <p>
          <strong>{note.text}</strong> Agents follow it once you save.
        </p>
      </Notice>
    </div>
  );
}
