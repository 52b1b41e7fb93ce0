import type { RowView } from "../backend/types/RowView";
import { ReachBadges } from "../components/Badges";
import { Notes } from "../components/Notice";
import { GrantsBeyond, Roles } from "../components/Roles";
import { hostField } from "../review/hosts";
import { legend } from "../state/map";

/** Why the map says what it does about a login. */
export function RolePanel({ row }: { row: RowView }) {
  const facts = [
    ["Login", row.login],
    ["Signs in as", row.auth],
    ["Id", row.id],
    ["Why this stage", row.stage_reason],
  ];
  return (
    <>
      <ReachBadges reach={row} />
      {row.evidence ? <Roles of={row.evidence} reach={row} /> : <RecordedRoles row={row} />}
      <div class="facts">
        {facts.map(
          ([term, fact]) =>
            fact && (
              <p class="field" key={term}>
                <span>{term}</span>
                {fact}
              </p>
            ),
        )}
      </div>
    </>
  );
}

function RecordedRoles({ row }: { row: RowView }) {
  const noProbe =
    hostField(row.known_platform) &&
    "Remit reads no roles on this platform. The rules hold whichever login is used.";
  if (row.roles.length === 0 && row.access_beyond.length === 0) {
    return <p class="muted">{noProbe ?? "No role is recorded for this environment."}</p>;
  }
  return (
    <>
      <GrantsBeyond reach={row} />
      <ul class="recorded-roles">
        {row.roles.map(({ name, remarks, certainty }) => (
          <li key={`${name} ${remarks}`} class="row">
            <strong>{name}</strong>
            <span class="muted">{remarks}</span>
            <span class={`badge ${certainty === "confirmed" ? "tone-good" : "tone-warn"}`}>
              {certainty ?? legend.value.unverified}
            </span>
          </li>
        ))}
      </ul>
      <Notes
        notes={[
          noProbe ??
            "This is what the file records. Discover again to see what each role permits and the command that showed it.",
        ]}
      />
    </>
  );
}
