// The open folder's scan, and what of it is in view.

import { batch, computed, signal } from "@preact/signals";
import { asProblem } from "../backend";
import { capabilities, type OwnEdit } from "../backend/capabilities";
import type { Problem } from "../backend/types/Problem";
import type { Scan } from "../backend/types/Scan";
import { problem, review } from "./app";

export type Section =
  "agents" | "skills" | "quality" | "stack" | "verification" | "lsp" | "plugins" | "warnings";
export type Filter = { search: string; source: string; state: string };
const NO_FILTER: Filter = { search: "", source: "", state: "" };

export const scan = signal<Scan | null>(null);
/** Why the commands that the user entered are missing from it. */
export const settingsTrouble = signal<Problem | null>(null);
export const busy = signal<"scanning" | "probing" | null>(null);
export const hasFailed = signal(false);
/** Null shows the start of each. */
export const section = signal<Section | null>(null);
export const filter = signal(NO_FILTER);

export function chooseSection(chosen: Section | null): void {
  section.value = chosen;
}

export function clearFilter(): void {
  filter.value = NO_FILTER;
}

/** Whatever the search and filters were. */
export function reveal(chosen: Section | null, search = ""): void {
  section.value = chosen;
  filter.value = { ...NO_FILTER, search };
}

/** Rises with each folder, so that an answer about an earlier one can be told. */
let visit = 0;

computed(() => review.value?.folder).subscribe(() => {
  visit += 1;
  if (busy.peek() === "probing") void capabilities.cancelProbe();
  batch(() => {
    scan.value = settingsTrouble.value = busy.value = section.value = null;
    hasFailed.value = false;
    filter.value = NO_FILTER;
  });
});

/** False if it failed, which is then shown, or if the folder has changed. */
async function ask<T>(request: Promise<T>, take: (answer: T) => void): Promise<boolean> {
  const asked = visit;
  problem.value = null;
  try {
    const answer = await request;
    if (asked === visit) batch(() => take(answer));
    return asked === visit;
  } catch (error) {
    if (asked === visit) problem.value = asProblem(error);
    return false;
  }
}

async function whileBusy(what: "scanning" | "probing", work: () => Promise<boolean>) {
  if (busy.value) return;
  const asked = visit;
  busy.value = what;
  const isDone = await work();
  if (asked !== visit) return;
  batch(() => {
    hasFailed.value = !isDone;
    busy.value = null;
  });
}

export function scanAgain(): Promise<void> {
  return whileBusy("scanning", () =>
    ask(capabilities.scan(), (answer) => {
      scan.value = answer.scan;
      settingsTrouble.value = answer.trouble;
    }),
  );
}

export function scanOnce(): void {
  if (!scan.value) void scanAgain();
}

/** Only the consent dialog calls this. */
export function probe(): Promise<void> {
  return whileBusy("probing", () =>
    ask(capabilities.probe(), (probed) => {
      if (probed) scan.value = probed;
    }),
  );
}

export function editOwnCommands(edit: OwnEdit): Promise<boolean> {
  return ask(capabilities.editOwnCommands(edit), (edited) => {
    scan.value = edited;
    settingsTrouble.value = null;
  });
}
