import { useEffect, useRef } from "preact/hooks";
import { capabilities } from "../backend/capabilities";
import type { LspPlan } from "../backend/types/LspPlan";
import { Working } from "../components/Badges";
import { Button } from "../components/Button";
import { Disclosure } from "../components/Disclosure";
import { Modal } from "../components/Modal";
import { Notice } from "../components/Notice";
import { useLoaded } from "../components/useLoaded";
import { closeDialog } from "../state/app";
import { filter, NO_FILTER, probe, section } from "../state/capabilities";
import { Copyable } from "./CapabilityRow";
import { stackName } from "./words";

function start(): void {
  closeDialog();
  section.value = "lsp";
  filter.value = NO_FILTER;
  void probe();
}

/** The consent for language servers. It is asked each time. */
export function ServersDialog() {
  const plans = useLoaded(capabilities.languageServerPlans);
  const hasNone = plans?.every((plan) => !plan.server);
  // Otherwise a button would have the focus, and Enter would answer before the question is read.
  const intro = useRef<HTMLDivElement>(null);
  useEffect(() => intro.current?.focus(), []);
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
      <div ref={intro} tabIndex={-1}>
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
      </div>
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
