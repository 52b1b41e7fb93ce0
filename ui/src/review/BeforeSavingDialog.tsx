import { useState } from "preact/hooks";
import { backend } from "../backend";
import type { RowView } from "../backend/types/RowView";
import type { SessionView } from "../backend/types/SessionView";
import { KNOWN_STAGES } from "../components/Badges";
import { Button } from "../components/Button";
import { Modal, Question } from "../components/Modal";
import { Segments } from "../components/Segments";
import { changeDraft, editRow } from "../state/draft";
import { closeDialog, folder, show } from "../state/folder";
import { noteAnswers, save } from "../state/saving";

type Props = { view: SessionView; stages: number[]; asksAboutClient: boolean; seen: number };

/** Every question that a first save has, in one step. None of them needs an answer. */
export function BeforeSavingDialog({ view, stages, asksAboutClient, seen }: Props) {
  const [anonymizes, setAnonymizes] = useState(false);
  const [name, setName] = useState(view.likely_client ?? "");
  const rows = view.rows.filter((row) => stages.includes(row.key));

  const finish = async () => {
    if (anonymizes && !(await anonymize(name))) return;
    noteAnswers(stages);
    closeDialog();
    // Anonymizing may have found places that need a decision, and Review shows those.
    if (folder().view.value?.blocker) show("review");
    else await save((confirmed) => backend.save(seen, confirmed));
  };
  const actions = (
    <>
      <Button onClick={closeDialog}>Back</Button>
      <Button look="primary" disabled={anonymizes && name.trim() === ""} onClick={finish}>
        Save the file
      </Button>
    </>
  );
  return (
    <Modal title="Before you save" actions={actions}>
      {rows.length > 0 && (
        <>
          <Question>
            <h3>Which stage is {rows.length > 1 ? "each of these" : "this"}?</h3>
            <p class="muted">Remit cannot be sure, and allows no changes there until you say.</p>
          </Question>
          <div class="card">
            {rows.map((row) => (
              <StageQuestion
                key={row.key}
                row={row}
                isOpen={view.doubtful_stages.includes(row.key)}
              />
            ))}
          </div>
        </>
      )}
      {asksAboutClient && (
        <>
          <Question takesFocus={rows.length === 0}>
            <h3>Should the file hide the client’s name?</h3>
            <p class="muted">Everyone who can see the project can usually read this file.</p>
          </Question>
          <label class="row">
            <input
              type="checkbox"
              checked={anonymizes}
              onChange={(event) => setAnonymizes(event.currentTarget.checked)}
            />
            <span>Anonymize {view.likely_client ?? "the client"}</span>
          </label>
          {anonymizes && (
            <label class="field">
              <span>The client’s name</span>
              <input
                type="text"
                autocomplete="off"
                value={name}
                onInput={(event) => setName(event.currentTarget.value)}
              />
              <small class="muted">
                It is saved as a stand-in such as Client-A. Ids, addresses and logins stay as they
                are, so that they keep working, even where they hold the name.
              </small>
            </label>
          )}
        </>
      )}
    </Modal>
  );
}

async function anonymize(typed: string): Promise<boolean> {
  const name = typed.trim().replace(/\s+/g, " ");
  return (
    (await changeDraft(() => backend.editClients({ kind: "add", name }))) &&
    changeDraft(() => backend.editClients({ kind: "choose", name, choice: "anonymize" }))
  );
}

function StageQuestion({ row, isOpen }: { row: RowView; isOpen: boolean }) {
  // The reason is gone once the user has chosen, and they may want to change their mind.
  const [reason] = useState(row.stage_reason);
  const actions = row.cells.flatMap((cell) => cell.actions);
  const allowed = actions.filter((action) => action.counts_as === "pre_authorized");
  return (
    <article class="change" aria-label={`Stage of ${row.name}`}>
      <div class="stack">
        <strong>{row.name}</strong>
        <small class="muted">{[row.platform, reason].filter(Boolean).join(" · ")}</small>
        <small role="status">
          Go ahead: {allowed.map((action) => action.name).join(", ") || "nothing"}
        </small>
      </div>
      <Segments
        label={`Choose the stage of ${row.name}`}
        value={isOpen ? null : row.stage}
        options={KNOWN_STAGES}
        onPick={(stage) => editRow(row.key, { kind: "set-stage", stage })}
      />
    </article>
  );
}
