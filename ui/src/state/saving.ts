// Saving, and the questions that come before it.

import { backend } from "../backend";
import type { SessionView } from "../backend/types/SessionView";
import {
  attempt,
  changeDraft,
  closeDialog,
  draftSettled,
  justSaved,
  openDialog,
  problem,
  review,
  show,
} from "./app";

/** Nothing is asked twice about one draft. */
let answered = { stages: new Set<number>(), client: false };

export function forgetAnswers(): void {
  answered = { stages: new Set(), client: false };
}

export function noteAnswers(stages: number[]): void {
  answered = { stages: new Set([...answered.stages, ...stages]), client: true };
}

export async function askThenSave(): Promise<void> {
  const seen = review.value?.findings_version;
  await draftSettled();
  const view = review.value;
  if (!view || seen === undefined) return;
  const stages = view.doubtful_stages.filter((key) => !answered.stages.has(key));
  const asksAboutClient = !view.saved && view.clients.listed.length === 0 && !answered.client;
  if (stages.length > 0 || asksAboutClient) {
    openDialog({ kind: "before-saving", stages, asksAboutClient, seen });
  } else {
    await save(() => backend.save(seen));
  }
}

let isSaving = false;

/** Asks what to do if the file has changed on disk since it was opened. */
export async function save(request: () => Promise<SessionView>): Promise<void> {
  if (isSaving) return;
  isSaving = true;
  const isSaved = await changeDraft(request);
  isSaving = false;
  if (isSaved) {
    forgetAnswers();
    closeDialog();
    show("overview");
    justSaved.value = true;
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
