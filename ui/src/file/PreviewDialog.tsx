import { useState } from "preact/hooks";
import { backend } from "../backend";
import { Button } from "../components/Button";
import { Diff } from "../components/Diff";
import { Modal } from "../components/Modal";
import { Segments } from "../components/Segments";
import { useLoaded } from "../components/useLoaded";
import { Working } from "../components/Working";
import { changeDraft } from "../state/draft";
import { closeDialog, openDialog } from "../state/folder";

const TITLE = "What agents will read";
const VIEWS = [
  ["difference", "What changes"],
  ["whole", "The whole file"],
] as const;

async function openInEditor(): Promise<void> {
  if (await changeDraft(backend.openInEditor)) openDialog({ kind: "editor" });
}

export function PreviewDialog({ file }: { file: string }) {
  const text = useLoaded(backend.draftText);
  const [shown, setShown] = useState<(typeof VIEWS)[number][0]>("difference");
  const difference = text?.difference?.length ? text.difference : null;
  const actions = (
    <>
      <Button onClick={() => openDialog({ kind: "text", line: 1 })}>Edit as text</Button>
      <Button onClick={openInEditor}>Open in my editor</Button>
      <span class="push">
        <Button onClick={closeDialog}>Close</Button>
      </span>
    </>
  );
  return (
    <Modal title={TITLE} size="large" actions={actions}>
      <p class="muted">
        <code>{file}</code>
      </p>
      {text === undefined && <Working text="Writing" />}
      {difference && (
        <div>
          <Segments label="Show" value={shown} options={VIEWS} onPick={setShown} />
        </div>
      )}
      {difference && shown === "difference" ? (
        <Diff label="The difference from the saved file" lines={difference} />
      ) : (
        text && <textarea class="text-view" aria-label={TITLE} readOnly value={text.preview} />
      )}
    </Modal>
  );
}
