import { Check, Copy } from "lucide-preact";
import { useState } from "preact/hooks";
import { attempt } from "../state/app";
import { Button } from "./Button";

export function CopyButton({ text, look }: { text: string; look: "primary" | "quiet" }) {
  const [copied, setCopied] = useState(false);
  const copy = () => attempt(navigator.clipboard.writeText(text).then(() => setCopied(true)));
  return (
    <Button look={look} onClick={copy}>
      {copied ? <Check /> : <Copy />}
      {copied ? "Copied" : "Copy"}
    </Button>
  );
}

export function Copyable({ text }: { text: string }) {
  return (
    <div class="copyable">
      <code>{text}</code>
      <CopyButton look="quiet" text={text} />
    </div>
  );
}
