import { useState } from "preact/hooks";
import { backend } from "../backend";
import type { SessionView } from "../backend/types/SessionView";
import { Button } from "../components/Button";
import { Modal, Question } from "../components/Modal";
import { Notice } from "../components/Notice";
import { Widenings } from "../components/Widenings";
import { count } from "../components/words";
import { loadConnections } from "../state/connections";
import { changeDraft } from "../state/draft";
import { closeDialog, folder } from "../state/folder";

const FORM = "approve-form";

type Props = { view: SessionView };

async function saveRecord(request: () => Promise<SessionView>): Promise<void> {
  const state = folder();
  if (state.isSaving) return;
  state.isSaving = true;
  const isSaved = await changeDraft(request);
  if (isSaved) await loadConnections();
  state.isSaving = false;
  if (!isSaved) return;
  closeDialog();
  // A page that was exported before says otherwise.
  state.exportedTo.value = null;
  // "Withdraw approval" had the focus, and is gone.
  requestAnimationFrame(() => document.getElementById("approve")?.focus());
}

function SaveFirst() {
  return (
    <Notice tone="warn">
      <strong>You have edits that are not saved.</strong>
      <p>An approval is of the saved file. Save them or drop them on Review first.</p>
    </Notice>
  );
}

function LookAgain() {
  return (
    <Notice tone="warn">
      <strong>The file has changed just now.</strong>
      <p>Cancel, and look at what it allows once more.</p>
    </Notice>
  );
}

export function ApproveDialog({ view }: Props) {
  // As it was when the dialog opened. If the file changes behind it, nothing is recorded.
  const [saved] = useState(view.saved);
  const { approval, fingerprint = "", rows = [] } = saved ?? {};
  const [by, setBy] = useState(approval?.by ?? "");
  const [role, setRole] = useState(approval?.role ?? "");
  const hasChanged = view.saved?.fingerprint !== saved?.fingerprint;
  const isReady =
    by.trim() !== "" && role.trim() !== "" && !view.has_unsaved_changes && !hasChanged;
  const approve = (event: Event) => {
    event.preventDefault();
    void saveRecord(() => backend.approve(by, role, fingerprint));
  };
  const actions = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button look="primary" form={FORM} disabled={!isReady}>
        Record it
      </Button>
    </>
  );
  return (
    <Modal title="Who approved these rules?" actions={actions}>
      {hasChanged ? <LookAgain /> : view.has_unsaved_changes && <SaveFirst />}
      <p class="muted">
        Remit writes this into the file, with today’s date and what the agent may do in{" "}
        {count(rows.length, "environment")}. Everyone who can see the project can read it.
      </p>
      <form id={FORM} class="stack" onSubmit={approve}>
        <label class="field">
          <span>Name</span>
          <input
            type="text"
            autocomplete="off"
            value={by}
            onInput={(event) => setBy(event.currentTarget.value)}
          />
        </label>
        <label class="field">
          <span>Role</span>
          <input
            type="text"
            autocomplete="off"
            placeholder="Such as Security officer"
            value={role}
            onInput={(event) => setRole(event.currentTarget.value)}
          />
        </label>
      </form>
      {approval?.state === "changed" && (
        <section aria-label="Newly approved">
          <h3>They also approve what has widened since {approval.on}</h3>
          <Widenings widenings={approval.widenings} />
        </section>
      )}
      <Notice tone="accent">
        <p>
          <strong>This is a record, not a signature.</strong> Remit does not check who is typing, so
          keep the approver’s e-mail or a signed export too.
        </p>
      </Notice>
    </Modal>
  );
}

export function WithdrawDialog({ view }: Props) {
  const actions = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button
        look="danger"
        disabled={view.has_unsaved_changes}
        onClick={() => saveRecord(backend.withdrawApproval)}
      >
        Withdraw the approval
      </Button>
    </>
  );
  return (
    <Modal title="Withdraw the approval?" size="small" actions={actions}>
      {view.has_unsaved_changes && <SaveFirst />}
      <Question>
        <p class="muted">
          The record is taken out of the file, and with it any list of what has changed since. The
          rules stay as they are, and an agent still follows them.
        </p>
      </Question>
    </Modal>
  );
}
