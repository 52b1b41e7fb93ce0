// Changing the draft, which the backend holds.

import { backend } from "../backend";
import type { Edit } from "../backend/types/Edit";
import type { EntryEdit } from "../backend/types/EntryEdit";
import type { SessionView } from "../backend/types/SessionView";
import { attempt, problem, question } from "./app";
import { folder } from "./folder";

/**
 * One at a time, so that keystrokes land in order and Save comes after them.
 * One that fails does not hold up the next.
 */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = folder().lastChange.then(work);
  folder().lastChange = done.catch(() => {});
  return done;
}

export function changeDraft(request: () => Promise<SessionView>): Promise<boolean> {
  return inTurn(async () => {
    const view = await attempt(request());
    if (view) {
      folder().view.value = view;
      problem.value = null;
    } else {
      // A refusal can come with news: refused typing is taken back, and findings may have arrived.
      await showQuietly(backend.view);
    }
    return view !== undefined;
  });
}

/** For what the user did not ask for, so it neither shows a failure nor clears one. */
export function updateDraft(request: () => Promise<SessionView>): Promise<void> {
  return inTurn(() => showQuietly(request));
}

async function showQuietly(request: () => Promise<SessionView>): Promise<void> {
  const view = await request().catch(() => null);
  if (view) folder().view.value = view;
}

export function endTyping(): void {
  void attempt(inTurn(backend.endTyping));
}

/** Resolves once every change that was asked for has landed. */
export function draftSettled(): Promise<unknown> {
  return folder().lastChange;
}

export function edit(change: Edit): Promise<boolean> {
  return changeDraft(() => backend.edit(change));
}

export function editRow(key: number, change: EntryEdit): Promise<boolean> {
  return edit({ kind: "row", key, edit: change });
}

/** Asks first if that would lose edits. */
export function unlessUnsaved(loses: string, proceed: () => void): void {
  if (folder().view.value?.has_unsaved_changes || folder().hasUnappliedText.value)
    question.value = { loses, proceed };
  else proceed();
}
