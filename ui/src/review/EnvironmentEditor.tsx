import { CopyCheck, Trash2 } from "lucide-preact";
import type { Access } from "../backend/types/Access";
import type { RowView } from "../backend/types/RowView";
import { ACCESS, STAGES } from "../components/Badges";
import { Button } from "../components/Button";
import { SelectField } from "../components/Select";
import { count } from "../components/words";
import { LIST_ORDER } from "../map/lists";
import { edit, editRow } from "../state/draft";
import { folder } from "../state/folder";
import { ActionList } from "./ActionList";
import { hostField } from "./hosts";
import { LiveInput } from "./LiveInput";
import { PlatformField } from "./PlatformField";
import { focusPlace, placeId } from "./places";

/** Everything about one environment that the user can change. */
export function EnvironmentEditor({ row }: { row: RowView }) {
  const { key } = row;
  const peers =
    (folder().view.value?.rows ?? []).filter((other) => other.stage === row.stage).length - 1;
  const stageName = STAGES.find(([stage]) => stage === row.stage)?.[1];
  // The row goes away, and the keyboard needs somewhere to be.
  const remove = () =>
    edit({ kind: "remove-environment", key }).then(() => document.getElementById("undo")?.focus());
  return (
    <>
      <div class="facts">
        <LiveInput
          id={placeId(key, "name")}
          label="Name"
          value={row.name}
          onType={(text) => editRow(key, { kind: "rename", text })}
        />
        <SelectField
          id={placeId(key, "stage")}
          label="Stage"
          value={row.stage}
          options={STAGES}
          onPick={(stage) =>
            editRow(key, { kind: "set-stage", stage }).then(() => focusPlace(key, "stage"))
          }
        />
        <LiveInput
          id={placeId(key, "role")}
          label="Role"
          value={row.role}
          onType={(text) => editRow(key, { kind: "set-role", text })}
        />
      </div>
      {row.access_certainty === null && !row.evidence && <StatedFacts row={row} />}
      <div class="lists">
        {LIST_ORDER.map((list) => (
          <ActionList key={list} row={row} list={list} />
        ))}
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

/** What discovery would have found, for an environment that it has not seen. */
function StatedFacts({ row }: { row: RowView }) {
  return (
    <div class="facts">
      <PlatformField
        name={row.known_platform}
        onPick={(platform) => editRow(row.key, { kind: "set-platform", platform })}
      />
      <LiveInput
        id={placeId(row.key, "url")}
        label={hostField(row.known_platform)?.label ?? "Id or URL, to know it again by"}
        value={row.id ?? ""}
        onType={(text) => editRow(row.key, { kind: "set-id", text })}
      />
      <SelectField
        label="What the login has"
        value={row.access}
        options={Object.entries(ACCESS) as [Access, string][]}
        onPick={(access) => editRow(row.key, { kind: "set-access", access })}
      />
    </div>
  );
}
