import { Trash2 } from "lucide-preact";
import type { RowView } from "../backend/types/RowView";
import type { Stage } from "../backend/types/Stage";
import { ReachBadges } from "../components/Badges";
import { Button } from "../components/Button";
import { Disclosure } from "../components/Disclosure";
import { Notice, Warnings } from "../components/Notice";
import { Roles } from "../components/Roles";
import { Select } from "../components/Select";
import { edit, editRow } from "../state/app";
import { ActionList } from "./ActionList";
import { LiveInput } from "./LiveInput";
import { placeId } from "./places";

const STAGES = [
  ["dev", "DEV"],
  ["test", "TEST"],
  ["prod", "PROD"],
  ["unclassified", "UNCLASSIFIED"],
] as const;

export function EnvironmentCard({ row }: { row: RowView }) {
  const setStage = (stage: Stage) => editRow(row.key, { kind: "set-stage", stage });
  const rename = (text: string) => text.trim() && editRow(row.key, { kind: "rename", text });
  return (
    <section class={`card environment is-${row.stage}`} aria-label={row.name}>
      <div class="stack environment-head">
        <div class="row">
          <Select
            label="Stage"
            look={`stage-select stage-${row.stage}`}
            value={row.stage}
            options={STAGES}
            onPick={setStage}
          />
          <LiveInput
            id={placeId(row.key, "name")}
            label="Name"
            look="environment-name"
            value={row.name}
            onType={rename}
          />
          <ReachBadges reach={row} />
          <Button
            look="quiet"
            label={`Remove ${row.name}`}
            onClick={() => edit({ kind: "remove-environment", key: row.key })}
          >
            <Trash2 />
          </Button>
        </div>
        <Disclosure
          label={[row.platform, row.role || "No role recorded"].filter(Boolean).join(" · ")}
        >
          <Details row={row} />
        </Disclosure>
      </div>
      <div class="stack">
        {row.check_stage && (
          <Notice
            tone="warn"
            action={
              <button type="button" class="link" onClick={() => setStage(row.stage)}>
                The stage is right
              </button>
            }
          >
            <p>
              <strong>Check this stage.</strong> {row.stage_reason}
            </p>
          </Notice>
        )}
        <div class="lists">
          <ActionList row={row} list="pre_authorized" />
          <ActionList row={row} list="forbidden" />
        </div>
        <Warnings warnings={row.warnings} />
      </div>
    </section>
  );
}

function Details({ row }: { row: RowView }) {
  const facts = [
    ["Id", row.id],
    ["Signs in as", row.auth],
    ["Why this stage", row.stage_reason],
  ];
  return (
    <>
      <div class="environment-facts">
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
      <div class="field">
        <span>Role, as the file words it</span>
        <LiveInput
          id={placeId(row.key, "role")}
          label="Role, as the file words it"
          value={row.role}
          onType={(text) => editRow(row.key, { kind: "set-role", text })}
        />
      </div>
      {row.evidence && <Roles of={row.evidence} />}
    </>
  );
}
