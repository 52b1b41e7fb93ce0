import "./approval.css";
import { BadgeAlert, BadgeCheck, BadgeX, Stamp } from "lucide-preact";
import { useState } from "preact/hooks";
import type { ApprovalState } from "../backend/types/ApprovalState";
import type { ApprovalView } from "../backend/types/ApprovalView";
import type { SavedView } from "../backend/types/SavedView";
import type { SessionView } from "../backend/types/SessionView";
import { Button } from "../components/Button";
import { Widenings } from "../components/Widenings";
import { Shield } from "../connect/Shield";
import type { Look } from "../connect/words";
import { openDialog } from "../state/folder";

const LOOKS: Record<ApprovalState, Look> = {
  "not-approved": [Stamp, ""],
  approved: [BadgeCheck, "tone-good"],
  changed: [BadgeAlert, "tone-warn"],
  damaged: [BadgeX, "tone-danger"],
};

function words(approval: ApprovalView, saved: SavedView): [title: string, text: string] {
  const { state, by, role, on, fingerprint } = approval;
  const isUnsaved = state !== saved.approval.state;
  switch (state) {
    case "approved":
      return [
        `Approved by ${by}, ${role}, on ${on}`,
        `Fingerprint ${fingerprint}. A record, not a signature.`,
      ];
    case "changed":
      return [
        isUnsaved ? "This draft goes beyond the approval" : "Changed since approval",
        `It allows more than ${by}, ${role}, approved on ${on}.`,
      ];
    case "damaged":
      return [
        "Not approved: the record is damaged",
        "It was edited or cut short, so Remit believes none of it.",
      ];
    case "not-approved":
      return isUnsaved
        ? [
            "This draft drops the approval",
            "Its text no longer has the record. Undo brings it back.",
          ]
        : ["Not approved yet", "Record who agreed to these rules, and Remit shows if they widen."];
  }
}

type Props = { view: SessionView; of: "saved" | "draft" };

export function ApprovalCard({ view, of }: Props) {
  // On Review the list would push the map from under the pointer, so there it waits for a click.
  const [showsChanges, setShowsChanges] = useState(of === "saved");
  const { saved } = view;
  if (!saved || saved.is_newer_format || saved.rows.length === 0) return null;
  const approval = of === "saved" ? saved.approval : view.approval;
  const [title, text] = words(approval, saved);
  const hasRecord = saved.approval.state !== "not-approved";
  return (
    <section class="card approval" aria-label="Approval">
      <div class="setting">
        <Shield look={LOOKS[approval.state]} />
        <div role="status">
          <strong>{title}</strong>
          <small class="muted">{text}</small>
        </div>
        <span class="row">
          {of === "draft" && approval.state === "changed" && (
            <Button look="quiet" onClick={() => setShowsChanges(!showsChanges)}>
              {showsChanges ? "Hide the difference" : "See the difference"}
            </Button>
          )}
          {!view.locked && (of === "saved" || !view.has_unsaved_changes) && (
            <>
              {hasRecord && (
                <Button look="quiet" onClick={() => openDialog({ kind: "withdraw-approval" })}>
                  Withdraw approval
                </Button>
              )}
              <Button id="approve" onClick={() => openDialog({ kind: "approve" })}>
                {hasRecord ? "Approve again" : "Record approval"}
              </Button>
            </>
          )}
        </span>
      </div>
      {showsChanges && approval.state === "changed" && <Widenings widenings={approval.widenings} />}
    </section>
  );
}
