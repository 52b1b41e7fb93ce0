import { KeyRound, ShieldAlert, UserPlus } from "lucide-preact";
import type { Access } from "../backend/types/Access";
import type { Beyond } from "../backend/types/Beyond";
import type { Reach } from "../backend/types/Reach";
import type { Stage } from "../backend/types/Stage";

export const STAGES = [
  ["dev", "DEV"],
  ["test", "TEST"],
  ["prod", "PROD"],
  ["unclassified", "Unclassified"],
] as const;

export const KNOWN_STAGES = STAGES.filter(([stage]) => stage !== "unclassified");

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

/** The level. Where the login has more than that, it never reads as all there is. */
export function accessInWords(reach: Reach): string {
  const { access, access_certainty: certainty, access_beyond: beyond } = reach;
  if (beyond.length > 0) {
    const hasMore = beyond.some((more) => more.access !== "unknown");
    if (access === "unknown") return hasMore ? "Limited access" : ACCESS.unknown;
    return `${ACCESS[access]}, ${hasMore ? "and more" : "possibly more"}`;
  }
  return certainty && certainty !== "confirmed"
    ? `${ACCESS[access]} (${certainty})`
    : ACCESS[access];
}

/** As in “write, in resource group app”. */
export function beyondInWords({ access, limit, can_read_secrets }: Beyond): string {
  const words = [access === "unknown" ? "possibly more" : access, limit].filter(Boolean).join(", ");
  return can_read_secrets ? `${words} (can read secrets)` : words;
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
