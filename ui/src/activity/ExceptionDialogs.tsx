import "./activity.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { backend } from "../backend";
import type { ActionId } from "../backend/types/ActionId";
import type { EnvironmentAction } from "../backend/types/EnvironmentAction";
import type { ExceptionChoice } from "../backend/types/ExceptionChoice";
import type { ExceptionRequest } from "../backend/types/ExceptionRequest";
import { StageBadge } from "../components/Badges";
import { Button } from "../components/Button";
import { Modal, Question } from "../components/Modal";
import { Notice } from "../components/Notice";
import { SelectField } from "../components/Select";
import { useLoaded } from "../components/useLoaded";
import { Working } from "../components/Working";
import { grantExceptions } from "../state/exceptions";
import { closeDialog } from "../state/folder";
import { actionName, actionsInWords } from "./words";

export const KEPT_HERE =
  "An exception holds on this computer only, also while Remit is closed. Restarting the computer, or setting its clock back, ends it early.";
const EVERY_WRITE = "This covers every change there, including deleting and managing access.";
const FORM = "exception";
const LENGTHS = [
  ["15", "15 minutes"],
  ["60", "1 hour"],
  ["240", "4 hours"],
  ["480", "8 hours"],
  ["1440", "24 hours"],
] as const;

const keyOf = ({ environment }: Pick<ExceptionChoice, "environment">) =>
  JSON.stringify(environment);

/** Nothing is picked for the user, but for the cell that they came from. */
export function ExceptionDialog({ about }: { about: EnvironmentAction | null }) {
  const choices = useLoaded(backend.exceptionChoices);
  const [place, setPlace] = useState(about ? keyOf(about) : "");
  const [picked, setPicked] = useState<ActionId | "">(about?.action ?? "");
  const [minutes, setMinutes] = useState<string>("60");
  const [reason, setReason] = useState("");
  const form = useRef<HTMLFormElement>(null);
  // The form comes after the dialog has opened, so its first empty field takes the focus then.
  useLayoutEffect(
    () => form.current?.querySelector<HTMLElement>(about ? "input" : "select")?.focus(),
    [choices, about],
  );
  const choice = choices?.find((it) => keyOf(it) === place);
  const action = choice?.actions.find((it) => it === picked);
  const grant = async (event: Event) => {
    event.preventDefault();
    if (!choice || !action) return;
    const actions = [{ environment: choice.environment, action }];
    if (await grantExceptions({ actions, minutes: Number(minutes), reason })) closeDialog();
  };
  const buttons = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button look="primary" form={FORM} disabled={!action || reason.trim() === ""}>
        Grant the exception
      </Button>
    </>
  );
  const actionOptions = choice?.actions.map(
    (it) => [it, actionName(choice.environment, it)] as const,
  );
  return (
    <Modal title="Grant an exception" size="small" actions={buttons}>
      <p class="muted">
        One action is Go ahead for a while, and then Ask again. An exception cannot override Never.
      </p>
      {choices === undefined && <Working text="Reading the saved file" />}
      {choices?.length === 0 && <p>The saved file has no action that an exception could allow.</p>}
      {!!choices?.length && (
        <form ref={form} id={FORM} class="stack" onSubmit={grant}>
          <SelectField
            label="Environment"
            value={choice ? place : ""}
            options={[
              ["", "Choose one"],
              ...choices.map((it) => [keyOf(it), titleOf(it, choices)] as const),
            ]}
            onPick={setPlace}
          />
          <SelectField
            label="Action"
            value={action ?? ""}
            options={[["", "Choose one"], ...(actionOptions ?? [])]}
            onPick={setPicked}
          />
          <SelectField label="For how long" value={minutes} options={LENGTHS} onPick={setMinutes} />
          <label class="field">
            <span>Reason</span>
            <input
              type="text"
              autocomplete="off"
              aria-required
              placeholder="Such as a ticket, and who agreed"
              value={reason}
              onInput={(event) => setReason(event.currentTarget.value)}
            />
          </label>
        </form>
      )}
      {choice && (choice.stage === "prod" || choice.stage === "unclassified") && (
        <p class="row">
          <StageBadge stage={choice.stage} />
          {choice.stage === "prod" ? "This is production." : "This may be production."}
        </p>
      )}
      {action === "any-write" && (
        <Notice tone="warn">
          <strong>{EVERY_WRITE}</strong>
        </Notice>
      )}
      <small class="muted">{KEPT_HERE} It is recorded, with its reason.</small>
    </Modal>
  );
}

function titleOf({ environment, stage }: ExceptionChoice, all: ExceptionChoice[]): string {
  const { name, platform, id, url } = environment;
  const isNamesake = ({ environment: it }: ExceptionChoice) =>
    it.name === name && it.platform === platform;
  const hasNamesake = all.filter(isNamesake).length > 1;
  return `${name} (${stage.toUpperCase()}, ${hasNamesake ? (id ?? url ?? platform) : platform})`;
}

/** "Allow for an hour", where Remit could not tell what kind of change the command makes. */
export function EveryWriteDialog({ request }: { request: ExceptionRequest }) {
  const grant = async () => (await grantExceptions(request)) && closeDialog();
  const buttons = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button look="danger" onClick={grant}>
        Allow every change
      </Button>
    </>
  );
  return (
    <Modal title="Allow every change for an hour?" size="small" actions={buttons}>
      <Question>
        <p>
          Remit cannot tell what kind of change this command makes, so the exception is for{" "}
          {actionsInWords(request.actions)}. <strong>{EVERY_WRITE}</strong>
        </p>
      </Question>
      <small class="muted">{KEPT_HERE}</small>
    </Modal>
  );
}
