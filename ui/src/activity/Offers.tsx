import { Ban, Check, Plus, Timer } from "lucide-preact";
import type { CallView } from "../backend/types/CallView";
import type { ChangeSinceCall } from "../backend/types/ChangeSinceCall";
import type { EnvironmentName } from "../backend/types/EnvironmentName";
import { Button } from "../components/Button";
import { grantExceptions, timeLeft } from "../state/exceptions";
import { folder, openDialog } from "../state/folder";
import { putInDraft } from "./DraftNote";
import { actionsInWords, dateAndTime } from "./words";

const SINCE: Record<Exclude<ChangeSinceCall["kind"], "excepted">, string> = {
  "goes-ahead": "This is Go ahead now.",
  "waits-for-acceptance": "The file allows this, once you accept it on the Overview.",
  never: "This is Never now.",
  added: "This environment has been added since.",
  gone: "The saved file no longer has this environment.",
};

type Props = { time: string; call: CallView; onChange: () => Promise<void>; keepFocus: () => void };

/** What one click can do about a call. The backend lists only what would change its answer. */
export function Offers({ time, call, onChange, keepFocus }: Props) {
  const { for_an_hour, always, never, add, since } = call.offers;
  const view = folder().view.value;
  // With no file yet, as in a new sample, nothing has "gone", and there is nothing to add to.
  if (!view?.saved) return null;
  const allowForAnHour = async () => {
    const reason = `A command was stopped on ${dateAndTime(time)}`;
    const request = { actions: for_an_hour, minutes: 60, reason };
    // This button goes once the exception holds.
    keepFocus();
    if (for_an_hour.some(({ action }) => action === "any-write"))
      openDialog({ kind: "every-write", request });
    else if (await grantExceptions(request)) await onChange();
  };
  const addEnvironment = (target: EnvironmentName) => () =>
    openDialog({ kind: "add-environment", target });
  const covered = [...for_an_hour, ...always, ...never];
  const canEdit = !view.locked;
  if (covered.length === 0 && add.length === 0 && !since) return null;
  return (
    <div class="offers row">
      {for_an_hour.length > 0 && (
        <Button onClick={allowForAnHour}>
          <Timer />
          Allow for an hour
        </Button>
      )}
      {since?.kind === "excepted" && (
        <span class="badge tone-good" role="status">
          <Timer />
          Allowed for {timeLeft(since.until)}
        </span>
      )}
      {canEdit && always.length > 0 && (
        <Button look="quiet" onClick={() => putInDraft("pre_authorized", always)}>
          <Check />
          Always allow
        </Button>
      )}
      {canEdit && never.length > 0 && (
        <Button look="quiet" onClick={() => putInDraft("never", never)}>
          <Ban />
          Never allow
        </Button>
      )}
      {canEdit &&
        add.map((target) => (
          <Button key={JSON.stringify(target)} onClick={addEnvironment(target)}>
            <Plus />
            {add.length > 1 ? `Add ${target.name}` : "Add as an environment"}
          </Button>
        ))}
      {since && since.kind !== "excepted" && <small>{SINCE[since.kind]}</small>}
      {covered.length > 0 && (
        <small class="muted">
          {call.steps.length > 1
            ? `These are for ${actionsInWords(covered)}.`
            : "These cover every such command there."}
        </small>
      )}
    </div>
  );
}
