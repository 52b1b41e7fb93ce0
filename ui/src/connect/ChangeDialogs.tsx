// The changes to a user's files that are asked about first.

import type { ComponentChildren } from "preact";
import { useCallback } from "preact/hooks";
import { backend } from "../backend";
import type { FileChange } from "../backend/types/FileChange";
import { Button } from "../components/Button";
import { Disclosure } from "../components/Disclosure";
import { Modal, Question } from "../components/Modal";
import { changeConnections } from "../state/connections";
import { closeDialog } from "../state/folder";
import { FileChanges } from "./FileChanges";

export function DisconnectDialog({ name, title }: { name: string; title: string }) {
  return (
    <ChangeDialog
      title={`Disconnect ${title}?`}
      action="Disconnect"
      preview={useCallback(() => backend.previewConnection(name, false), [name])}
      apply={() => backend.disconnectAgent(name)}
    >
      From its next session, Remit no longer tells {title} the rules, and stops none of its
      commands. The saved file and your other settings stay.
    </ChangeDialog>
  );
}

export function PointerDialog({ on }: { on: boolean }) {
  return (
    <ChangeDialog
      title={on ? "Add a note for teammates?" : "Remove the note for teammates?"}
      action={on ? "Add the note" : "Remove the note"}
      preview={useCallback(() => backend.previewPointer(on), [on])}
      apply={() => backend.setPointer(on)}
    >
      {on
        ? "It asks an agent to read the saved file before it works in a cloud. It holds nothing of this computer, so you can commit it."
        : "An agent that is not connected will no longer be pointed to the saved file."}{" "}
      The project’s own instructions stay.
    </ChangeDialog>
  );
}

type Props = {
  title: string;
  action: string;
  preview: () => Promise<FileChange[]>;
  apply: () => Promise<null>;
  children: ComponentChildren;
};

function ChangeDialog({ title, action, preview, apply, children }: Props) {
  const actions = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button
        look="primary"
        onClick={async () => (await changeConnections(apply)) && closeDialog()}
      >
        {action}
      </Button>
    </>
  );
  return (
    <Modal title={title} actions={actions}>
      <Question>
        <p>{children}</p>
      </Question>
      <Disclosure label="The exact change">
        <FileChanges preview={preview} />
      </Disclosure>
    </Modal>
  );
}
