// Ties the scrubber's findings to the controls that hold them.

import type { Field } from "../backend/types/Field";
import type { FindingView } from "../backend/types/FindingView";
import { review } from "../state/app";

export function placeId(row: number | null, field: Field | null): string {
  return `place-${row ?? "engagement"}-${field}`;
}

export function holdsSecret(id: string): boolean {
  const findings = review.value?.findings ?? [];
  return findings.some(
    (found) => found.action === "refuse" && placeId(found.row, found.field) === id,
  );
}

/** A field that cannot be edited leads to its environment instead. */
export function goTo({ row, field }: FindingView): void {
  const place =
    document.getElementById(placeId(row, field)) ?? document.getElementById(placeId(row, "name"));
  place?.scrollIntoView({ block: "center" });
  place?.focus({ preventScroll: true });
}
