import { CopyCheck, Trash2 } from "lucide-preact";
import type { RowView } from "../backend/types/RowView";
import { Button } from "../components/Button";
import { Select } from "../components/Select";
import { count } from "../components/words";
import { edit, editRow, review } from "../state/app";
import { ActionList } from "./ActionList";
import { LiveInput } from "./LiveInput";
import { focusPlace, placeId } from "./places";

const STAGES = [
  ["dev", "DEV"],
  ["test", "TEST"],
  ["prod", "PROD"],
  ["unclassified", "Unclassified"],
] as const;

/** Everything about one environment that the user can change. */
export function EnvironmentEditor({ row }: { row: RowView }) {
  const { key } = row;
  const peers = (review.value?.rows ?? []).filter((other) => other.stage === row.stage).length - 1;
  const stageName = STAGES.find(([stage]) => stage === row.stage)?.[1];
  // The row goes away, and the keyboard needs somewhere to be.
  const remove = () =>
    edit({ kind: "remove-environment", key }).then(() => document.getElementById("undo")?.focus());
  return (
    <>
      <div class="facts">
        <div class="field">
          <span>Name</span>
          <LiveInput
            id={placeId(key, "name")}
            label="Name"
            value={row.name}
            onType={(text) => text.trim() && editRow(key, { kind: "rename", text })}
          />
        </div>
        <div class="field">
          <span>Stage</span>
          <Select
            id={placeId(key, "stage")}
            label="Stage"
            value={row.stage}
            options={STAGES}
            onPick={(stage) =>
              editRow(key, { kind: "set-stage", stage }).then(() => focusPlace(key, "stage"))
            }
          />
        </div>
        <div class="field">
          <span>Role, as the file words it</span>
          <LiveInput
            id={placeId(key, "role")}
            label="Role, as the file words it"
            value={row.role}
            onType={(text) => editRow(key, { kind: "set-role", text })}
          />
        </div>
      </div>
      <div class="lists">
        <ActionList row={row} list="pre_authorized" />
        <ActionList row={row} list="forbidden" />
      </div>
      <div class="row">
        {peers > 0 && (
          <Button onClick={() => edit({ kind: "apply-to-stage", key })}>
            <CopyCheck />
            Apply to {count(peers, `other ${stageName} environment`)}
          </Button>
        )}
        <span class="push">
          <Button look="quiet" label={`Remove ${row.name}`} onClick={remove}>
            <Trash2 />
            Remove
          </Button>
        </span>
      </div>
    </>
  );
}
