// Saving, and the questions that come before it.

import { backend } from "../backend";
import type { SessionView } from "../backend/types/SessionView";
import { attempt, problem } from "./app";
import { loadConnections } from "./connections";
import { changeDraft, draftSettled } from "./draft";
import { closeDialog, folder, openDialog, show } from "./folder";

function forgetAnswers(): void {
  folder().answered = { stages: new Set(), client: false };
}

export function noteAnswers(stages: number[]): void {
  folder().answered = { stages: new Set([...folder().answered.stages, ...stages]), client: true };
}

export async function askThenSave(): Promise<void> {
  const seen = folder().view.value?.findings_version;
  await draftSettled();
  const [view, { answered }] = [folder().view.value, folder()];
  if (!view || seen === undefined) return;
  const stages = view.doubtful_stages.filter((key) => !answered.stages.has(key));
  const asksAboutClient = !view.saved && view.clients.listed.length === 0 && !answered.client;
  if (stages.length > 0 || asksAboutClient) {
    openDialog({ kind: "before-saving", stages, asksAboutClient, seen });
  } else {
    await save(() => backend.save(seen));
  }
}

/** Asks what to do if the file has changed on disk since it was opened. */
export async function save(request: () => Promise<SessionView>): Promise<void> {
  const state = folder();
  if (state.isSaving) return;
  state.isSaving = true;
  const isFirst = !state.view.value?.saved;
  const isSaved = await changeDraft(request);
  // Saving accepts the file, and the next screen must not say otherwise.
  if (isSaved) await loadConnections();
  state.isSaving = false;
  if (isSaved) {
    forgetAnswers();
    closeDialog();
    show(isFirst ? "connect" : "overview");
    folder().justSaved.value = true;
  } else if (problem.value?.kind === "changed-on-disk") {
    const change = await attempt(backend.outsideChange());
    if (change) openDialog({ kind: "outside-change", change });
  }
}

export async function discardDraft(): Promise<void> {
  if (!(await changeDraft(backend.discard))) return;
  forgetAnswers();
  show("overview");
}
