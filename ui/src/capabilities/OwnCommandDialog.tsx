import { Plus } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { backend } from "../backend";
import type { CommandPurpose } from "../backend/types/CommandPurpose";
import { Button } from "../components/Button";
import { Modal } from "../components/Modal";
import { SelectField } from "../components/Select";
import { problem } from "../state/app";
import { closeDialog, folder, openDialog } from "../state/folder";
import { editOwnCommands, reveal } from "../state/scan";
import { PURPOSES } from "./words";

const FORM = "own-command";
const OPTIONS = Object.entries(PURPOSES) as [CommandPurpose, string][];

export function EnterCommand() {
  return (
    <Button
      disabled={folder().scanWork.value === "scanning"}
      onClick={() => openDialog({ kind: "own-command" })}
    >
      <Plus />
      Enter a command
    </Button>
  );
}

export function OwnCommandDialog() {
  const [command, setCommand] = useState("");
  const [purpose, setPurpose] = useState<CommandPurpose>("test");
  // With large text, a refusal would be below the edge.
  useEffect(() => document.querySelector("dialog [role=alert]")?.scrollIntoView(), [problem.value]);
  const add = async (event: Event) => {
    event.preventDefault();
    if (!(await editOwnCommands(backend.addOwnCommand({ command, purpose })))) return;
    closeDialog();
    // Where it has landed, with what Remit makes of it.
    const verifies = folder().scan.value?.verification.some((it) => it.purpose === purpose);
    reveal(verifies ? "verification" : "quality");
  };
  const actions = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button look="primary" form={FORM} disabled={command.trim() === ""}>
        Add
      </Button>
    </>
  );
  return (
    <Modal title="Enter a command" size="small" actions={actions}>
      <p class="muted">
        Remit remembers it for this folder and lists it in the report, but never runs it. It is
        recommended only if Remit can tell that it changes nothing.
      </p>
      <form id={FORM} class="stack" onSubmit={add}>
        <label class="field">
          <span>Command</span>
          <input
            type="text"
            autocomplete="off"
            autocapitalize="off"
            autocorrect="off"
            spellcheck={false}
            placeholder="For example, npm test"
            value={command}
            onInput={(event) => setCommand(event.currentTarget.value)}
          />
        </label>
        <SelectField label="What it is for" value={purpose} options={OPTIONS} onPick={setPurpose} />
      </form>
    </Modal>
  );
}
