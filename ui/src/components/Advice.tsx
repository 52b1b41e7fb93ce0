import { Check, Copy } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Trouble } from "../backend/types/Trouble";
import { Button } from "./Button";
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

function Copyable({ text }: { text: string }) {
  const [copied, setCopied] = useState(false);
  const copy = () => navigator.clipboard.writeText(text).then(() => setCopied(true));
  return (
    <div class="copyable">
      <code>{text}</code>
      <Button look="quiet" onClick={copy}>
        {copied ? <Check /> : <Copy />}
        {copied ? "Copied" : "Copy"}
      </Button>
    </div>
  );
}
