import { ShieldAlert, ShieldCheck, Undo2 } from "lucide-preact";
import { backend } from "../backend";
import type { FindingView } from "../backend/types/FindingView";
import type { SessionView } from "../backend/types/SessionView";
import type { TraceView } from "../backend/types/TraceView";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { count } from "../components/words";
import { changeDraft, edit, unlessUnsaved } from "../state/draft";
import { openDialog } from "../state/folder";
import { askThenSave, discardDraft } from "../state/saving";
import { ClientFinding } from "./ClientsDialog";
import { goTo } from "./places";

export function SaveBar({ view }: { view: SessionView }) {
  return (
    <>
      {(view.findings.length > 0 || view.trace) && (
        <div class="findings stack">
          {view.trace && <Trace of={view.trace} />}
          {view.findings.map((found) => (
            <Finding key={`${found.line} ${found.message} ${found.run}`} found={found} />
          ))}
        </div>
      )}
      <span id="save-status" class="save-status" role="status">
        <Status view={view} />
      </span>
      <span class="row push">
        <Button
          id="undo"
          look="quiet"
          disabled={!view.can_undo}
          onClick={() => changeDraft(backend.undo)}
        >
          <Undo2 />
          Undo
        </Button>
        <Button look="quiet" onClick={() => openDialog({ kind: "preview" })}>
          Preview
        </Button>
        <Button onClick={() => unlessUnsaved("Leave", discardDraft)}>Don’t save</Button>
        <Button
          look="primary"
          disabled={view.blocker !== null}
          describedBy="save-status"
          onClick={askThenSave}
        >
          Save
        </Button>
      </span>
    </>
  );
}

function Status({ view }: { view: SessionView }) {
  const secrets = view.findings.filter((found) => found.action === "refuse").length;
  if (secrets > 0) {
    return (
      <span class="badge tone-danger">
        <ShieldAlert />
        Remove {count(secrets, "secret")} to save
      </span>
    );
  }
  const question = view.findings.find((found) => found.action === "ask");
  if (question) {
    const about = question.client === null ? "the possible secret" : "the client’s name";
    return <span class="muted">Choose what to do with {about} to save.</span>;
  }
  if (view.trace) return <span class="muted">Take the name out, or keep it, to save.</span>;
  if (view.blocker) return <span class="muted">{view.blocker}</span>;
  const redacted = view.findings.length;
  return (
    <span class={`badge ${redacted > 0 ? "tone-warn" : "tone-good"}`}>
      <ShieldCheck />
      {redacted > 0 ? `${count(redacted, "value")} will be redacted` : "No secrets found"}
    </span>
  );
}

function Trace({ of: { name, line, message } }: { of: TraceView }) {
  const actions = (
    <span class="row finding-actions">
      <button type="button" class="link" onClick={() => edit({ kind: "keep-name", name })}>
        Keep it
      </button>
      <button type="button" class="link" onClick={() => openDialog({ kind: "text", line })}>
        Show me
      </button>
    </span>
  );
  return (
    <Notice tone="warn" action={actions}>
      <p>
        <strong>{message}</strong> It may be another client’s.
      </p>
    </Notice>
  );
}

function Finding({ found }: { found: FindingView }) {
  const { run, client } = found;
  if (client !== null) {
    return <ClientFinding found={found} name={client} />;
  }
  const actions = (
    <span class="row finding-actions">
      {run !== null && (
        <button
          type="button"
          class="link"
          onClick={() => changeDraft(() => backend.markNotSecret(run))}
        >
          Not a secret
        </button>
      )}
      {run !== null && found.action === "ask" && (
        <button
          type="button"
          class="link"
          onClick={() => changeDraft(() => backend.allowRedaction(run))}
        >
          Redact it
        </button>
      )}
      <button type="button" class="link" onClick={() => goTo(found)}>
        Show me
      </button>
    </span>
  );
  return (
    <Notice tone={found.action === "refuse" ? "danger" : "warn"} action={actions}>
      <p>
        <strong>{found.message}</strong> {found.advice}
      </p>
      {run !== null && <code>{run}</code>}
    </Notice>
  );
}
