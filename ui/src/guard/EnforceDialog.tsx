import { useCallback } from "preact/hooks";
import { backend } from "../backend";
import type { SettingsChange } from "../backend/types/SettingsChange";
import { Button } from "../components/Button";
import { Diff } from "../components/Diff";
import { Modal } from "../components/Modal";
import { useLoaded } from "../components/useLoaded";
import { Working } from "../components/Working";
import { platforms } from "../state/app";
import { closeDialog } from "../state/folder";
import { setEnforcement } from "../state/guard";
import { BlindSpots } from "./BlindSpots";

export function EnforceDialog({ on }: { on: boolean }) {
  const change = useLoaded(useCallback(() => backend.previewEnforcement(on), [on]));
  const clis = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
    platforms.value.flatMap((platform) => platform.cli ?? []),
  );
  const actions = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button look="primary" disabled={!change} onClick={() => setEnforcement(on)}>
        {on ? "Switch on" : "Switch off"}
      </Button>
    </>
  );
  return (
    <Modal
      title={on ? "Enforce the file in Claude Code?" : "Stop enforcing the file?"}
      actions={actions}
    >
      <p>
        {on
          ? `Claude Code will ask you before any ${clis} command that the file does not allow, and before it changes the file itself. The guard never allows anything on its own.`
          : "The file stays, as advice. Claude Code will no longer be made to ask."}{" "}
        This applies to this folder on this computer, from Claude Code’s next session.
      </p>
      {on && <BlindSpots />}
      {change === undefined && <Working text="Reading the settings" />}
      {change && <TheChange change={change} />}
    </Modal>
  );
}

function TheChange({ change }: { change: SettingsChange }) {
  const lines = [
    ...change.removed.map((text) => ({ kind: "removed" as const, text })),
    ...change.added.map((text) => ({ kind: "added" as const, text })),
  ];
  const verb = change.creates_file
    ? "creates"
    : change.deletes_file
      ? "deletes"
      : "changes only this in";
  return (
    <>
      <p class="muted">
        Remit {verb} <code>{change.file}</code>
        {change.deletes_file && ", which holds nothing else"}:
      </p>
      <Diff label="The change to Claude Code’s settings" lines={lines} />
    </>
  );
}
