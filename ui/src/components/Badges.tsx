import { KeyRound, ShieldAlert, UserPlus } from "lucide-preact";
import type { Access } from "../backend/types/Access";
import type { Reach } from "../backend/types/Reach";
import type { Stage } from "../backend/types/Stage";

export const STAGES = [
  ["dev", "DEV"],
  ["test", "TEST"],
  ["prod", "PROD"],
  ["unclassified", "Unclassified"],
] as const;

export function StageBadge({ stage }: { stage: Stage }) {
  return (
    <span class={`stage stage-${stage}`}>
      {stage === "prod" && <ShieldAlert />}
      {stage}
    </span>
  );
}

export const ACCESS: Record<Access, string> = {
  admin: "Admin access",
  write: "Write access",
  read: "Read access",
  none: "No access",
  unknown: "Access unknown",
};

export function accessInWords({ access, access_certainty: certainty }: Reach): string {
  return certainty && certainty !== "confirmed"
    ? `${ACCESS[access]} (${certainty})`
    : ACCESS[access];
}

/** What the login can do, as opposed to what the agent may. */
export function ReachBadges({ reach }: { reach: Reach }) {
  return (
    <span class="row">
      <span>
        <span class="muted">Login: </span>
        <strong>{accessInWords(reach)}</strong>
      </span>
      {reach.can_grant_access && (
        <span class="badge">
          <UserPlus />
          Can grant access
        </span>
      )}
      {reach.can_read_secrets && (
        <span class="badge">
          <KeyRound />
          Can read secrets
        </span>
      )}
    </span>
  );
}
