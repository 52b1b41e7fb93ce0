// What is on screen, and the open folder's draft as the backend last described it.

import { signal } from "@preact/signals";
import { asProblem, backend } from "../backend";
import type { Edit } from "../backend/types/Edit";
import type { EntryEdit } from "../backend/types/EntryEdit";
import type { OutsideChange } from "../backend/types/OutsideChange";
import type { Platform } from "../backend/types/Platform";
import type { Problem } from "../backend/types/Problem";
import type { SessionView } from "../backend/types/SessionView";

export type Screen = "overview" | "discover" | "review" | "capabilities";
export type Dialog =
  | { kind: "consent" }
  | { kind: "diagnostics" }
  | { kind: "preview" }
  | { kind: "text"; line: number }
  | { kind: "editor" }
  | { kind: "clients" }
  | { kind: "own-command" }
  | { kind: "servers" }
  | { kind: "report" }
  | { kind: "enforce"; on: boolean }
  | { kind: "try-command" }
  | { kind: "outside-change"; change: OutsideChange }
  | { kind: "before-saving"; stages: number[]; asksAboutClient: boolean; seen: number }
  | { kind: "add-environment" };

export const platforms = signal<Platform[]>([]);
export const review = signal<SessionView | null>(null);
export const screen = signal<Screen>("overview");
export const dialog = signal<Dialog | null>(null);
/** Asked on top of any other dialog, which may hold the very edits that it is about. */
export const question = signal<{ loses: string; proceed: () => void } | null>(null);
export const problem = signal<Problem | null>(null);
export const hasUnappliedText = signal(false);
export const justSaved = signal(false);

export function platformOf(cli: string | null): Platform {
  const platform = platforms.value.find((known) => known.cli === cli);
  if (!platform) throw new Error(`The backend named no platform for ${cli}`);
  return platform;
}

export function show(next: Screen): void {
  screen.value = next;
  problem.value = null;
  justSaved.value = false;
}

export function openDialog(next: Dialog | null): void {
  dialog.value = next;
  problem.value = null;
}

export function closeDialog(): void {
  openDialog(null);
}

export const askConsent = () => openDialog({ kind: "consent" });

/** Shows the failure, if there is one, and resolves to undefined. */
export async function attempt<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    problem.value = asProblem(error);
    return undefined;
  }
}

let lastChange: Promise<unknown> = Promise.resolve();

/** One at a time, so that keystrokes land in order and Save comes after them. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = lastChange.then(work);
  lastChange = done.catch(() => {});
  return done;
}

export function changeDraft(request: () => Promise<SessionView>): Promise<boolean> {
  return inTurn(async () => {
    const view = await attempt(request());
    if (view) {
      review.value = view;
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
  if (view && view.folder === review.value?.folder) review.value = view;
}

export function endTyping(): void {
  void attempt(inTurn(backend.endTyping));
}

/** Resolves once every change that was asked for has landed. */
export function draftSettled(): Promise<unknown> {
  return lastChange;
}

export function edit(change: Edit): Promise<boolean> {
  return changeDraft(() => backend.edit(change));
}

export function editRow(key: number, change: EntryEdit): Promise<boolean> {
  return edit({ kind: "row", key, edit: change });
}

/** Asks first if that would lose edits. */
export function unlessUnsaved(loses: string, proceed: () => void): void {
  if (review.value?.has_unsaved_changes || hasUnappliedText.value)
    question.value = { loses, proceed };
  else proceed();
}
