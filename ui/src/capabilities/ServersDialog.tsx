import { backend } from "../backend";
import type { LspPlan } from "../backend/types/LspPlan";
import { Button } from "../components/Button";
import { Copyable } from "../components/CopyButton";
import { Disclosure } from "../components/Disclosure";
import { Modal, Question } from "../components/Modal";
import { Notice } from "../components/Notice";
import { useLoaded } from "../components/useLoaded";
import { Working } from "../components/Working";
import { closeDialog } from "../state/folder";
import { probe, reveal } from "../state/scan";
import { stackName } from "./words";

function start(): void {
  closeDialog();
  reveal("lsp");
  void probe();
}

/** The consent for language servers. It is asked each time. */
export function ServersDialog() {
  const plans = useLoaded(backend.languageServerPlans);
  const hasNone = plans?.every((plan) => !plan.server);
  const actions = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button look="primary" disabled={!plans || hasNone} onClick={start}>
        Start and probe
      </Button>
    </>
  );
  return (
    <Modal title="Start language servers?" actions={actions}>
      <Question>
        {hasNone ? (
          <Notice tone="accent">
            <strong>No language server for this project is installed.</strong>
            <p>The agent can work without one, by searching files and running commands.</p>
          </Notice>
        ) : (
          <Notice tone="warn">
            <strong>A language server can run a project’s code, as you.</strong>
            <p>
              Remit starts each one with its safest options, asks about one file and stops it. Go
              ahead only if you trust this project.
            </p>
          </Notice>
        )}
      </Question>
      {plans === undefined && <Working text="Looking for the servers on this computer" />}
      {plans && (
        <ul class="card">
          {plans.map((plan) => (
            <Plan key={plan.stack} plan={plan} />
          ))}
        </ul>
      )}
    </Modal>
  );
}

function Plan({ plan }: { plan: LspPlan }) {
  return (
    <li class="plan">
      <div class="row">
        <strong>{stackName(plan.stack)}</strong>
        <span class={`badge push ${plan.server ? "tone-good" : ""}`}>
          {plan.server ? `${plan.server} found` : "No server installed"}
        </span>
      </div>
      {plan.server && (
        <>
          <p class="muted">
            Starts <code>{plan.argv.join(" ")}</code>
          </p>
          <Disclosure label="How it is restrained">
            <p>{plan.safeguards.join(" ")}</p>
          </Disclosure>
        </>
      )}
      {plan.install && (
        <Disclosure label="How to install one">
          <p>Run this in a terminal, or send it to whoever looks after this computer.</p>
          <Copyable text={plan.install} />
        </Disclosure>
      )}
    </li>
  );
}
