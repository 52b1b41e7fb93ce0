// Ties the scrubber's findings to the controls that hold them.

import type { Field } from "../backend/types/Field";
import type { FindingView } from "../backend/types/FindingView";
import { folder, openDialog } from "../state/folder";
import { openEditor } from "../state/map";

export function placeId(row: number | null, field: Field | null): string {
  return `place-${row ?? "engagement"}-${field}`;
}

export function holdsSecret(id: string): boolean {
  const findings = folder().view.value?.findings ?? [];
  return findings.some(
    (found) => found.action === "refuse" && placeId(found.row, found.field) === id,
  );
}

/** After the next drawing, which may be what makes the control or moves it. */
export function focusPlace(row: number | null, field: Field | null, otherwise?: () => void): void {
  setTimeout(() => {
    const place = document.getElementById(placeId(row, field));
    if (!place) otherwise?.();
    place?.scrollIntoView({ block: "center" });
    place?.focus({ preventScroll: true });
  });
}

/** What has no control of its own is reached in the text. */
export function goTo({ row, field, line }: FindingView): void {
  if (row !== null) openEditor(row);
  focusPlace(row, field, () => openDialog({ kind: "text", line }));
}
