// What is open on the role map, and showing it to others.

import { signal } from "@preact/signals";
import { backend } from "../backend";
import type { Legend } from "../backend/types/Legend";
import type { Mark } from "../backend/types/Mark";
import type { Version } from "../backend/types/Version";
import { attempt } from "./app";
import { updateDraft } from "./draft";
import { folder, type Panel } from "./folder";

export const legend = signal<Legend>({
  areas: [],
  marks: [],
  unproven: "",
  partly_never: ["", ""],
  unverified: "",
  narrower_login: "",
});

export function togglePanel(row: number, panel: Panel): void {
  const { openPanel } = folder();
  const isOpen = openPanel.value?.row === row && openPanel.value.panel === panel;
  openPanel.value = isOpen ? null : { row, panel };
}

export function openEditor(row: number): void {
  folder().drawing.value = "map";
  folder().mapSearch.value = "";
  folder().openPanel.value = { row, panel: "editor" };
}

export function resetMap(): void {
  folder().mapSearch.value = "";
  folder().openPanel.value = null;
  folder().exportedTo.value = null;
}

/** The Review screen is about the draft, and every other about the saved file if there is one. */
export function versionInView(): Version | null {
  const view = folder().view.value;
  const version = folder().screen.value === "review" || !view?.saved ? "draft" : "saved";
  const rows = version === "draft" ? view?.rows : view?.saved?.rows;
  return rows?.length ? version : null;
}

export function togglePresenting(): Promise<void> {
  return present(folder().presenting.value ? null : versionInView());
}

/** Null stops presenting, and so does a version that cannot be shown. */
export async function present(version: Version | null): Promise<void> {
  folder().presenting.value = (version && (await attempt(backend.presentation(version)))) ?? null;
  await updateDraft(backend.view);
}

export async function exportReview(): Promise<void> {
  const version = versionInView();
  if (version) folder().exportedTo.value = (await attempt(backend.exportReview(version))) ?? null;
  // It has looked at the disk again.
  await updateDraft(backend.view);
}

/** "Other" is a column only where someone has used their own words. */
export function shownAreas(hasOther: boolean): Legend["areas"] {
  return legend.value.areas.filter(([area]) => hasOther || area !== "other");
}

export const wordOf = (mark: Mark) => legend.value.marks.find(([kind]) => kind === mark)?.[1];
