// Ties the scrubber's findings to the controls that hold them.

import type { Field } from "../backend/types/Field";
import type { FindingView } from "../backend/types/FindingView";
import { openDialog, review } from "../state/app";

export function placeId(row: number | null, field: Field | null): string {
  return `place-${row ?? "engagement"}-${field}`;
}

export function holdsSecret(id: string): boolean {
  const findings = review.value?.findings ?? [];
  return findings.some(
    (found) => found.action === "refuse" && placeId(found.row, found.field) === id,
  );
}

/** What has no control of its own is reached in the text. */
export function goTo({ row, field, line }: FindingView): void {
  const place = document.getElementById(placeId(row, field));
  if (!place) openDialog({ kind: "text", line });
  place?.scrollIntoView({ block: "center" });
  place?.focus({ preventScroll: true });
}
