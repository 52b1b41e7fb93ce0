import type { Trouble } from "../backend/types/Trouble";
import { Copyable } from "./CopyButton";
import { Disclosure } from "./Disclosure";
import { Notice } from "./Notice";

/** What is wrong with a CLI or a login, and numbered steps to put it right. */
export function Advice({ trouble }: { trouble: Trouble }) {
  return (
    <Notice tone={trouble.steps.length > 0 ? "warn" : "accent"}>
      <strong>{trouble.message}</strong>
      {trouble.steps.length > 0 && (
        <ol class="steps">
          {trouble.steps.map((step) => (
            <li key={step.text}>
              {step.text}
              {step.copy && <Copyable text={step.copy} />}
            </li>
          ))}
          <li>Come back here and choose “Check again”.</li>
        </ol>
      )}
      {trouble.detail && (
        <Disclosure label="What the program said">
          <code>{trouble.detail}</code>
        </Disclosure>
      )}
    </Notice>
  );
}
