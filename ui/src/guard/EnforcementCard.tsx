import "./guard.css";
import { ShieldAlert, ShieldCheck, ShieldOff } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Enforcement } from "../backend/types/Enforcement";
import { Button } from "../components/Button";
import { folder, openDialog } from "../state/folder";
import { watchEnforcement } from "../state/guard";

function inWords(status: Enforcement, hasFile: boolean): [title: string, text: string] {
  switch (status.state) {
    case "off":
      return ["Advice only", "Nothing stops an agent that ignores the file."];
    case "on":
      if (!hasFile) {
        return [
          "The guard is on, with no file that it can follow",
          "Claude Code asks you before every cloud command until there is one.",
        ];
      }
      return [
        "Enforced on this computer",
        "Claude Code asks you before a cloud command that the file does not allow. It cannot see into scripts or other tools.",
      ];
    case "moved":
      return [
        "Not enforced: the guard has moved",
        `Claude Code looks for it at ${status.from}, where it no longer is.${status.can_repair ? "" : " Install Remit again, or switch this off."}`,
      ];
    case "altered":
      return [
        "Only partly enforced",
        "The guard’s entry in Claude Code’s settings was edited, and now misses some tools.",
      ];
    case "disabled":
      return [
        "Not enforced: hooks are switched off",
        `“${status.setting}” in ${status.file} keeps Claude Code from running the guard.`,
      ];
    case "unreadable":
      return ["Claude Code’s settings cannot be read", `${status.cause} ${status.hint ?? ""}`];
  }
}

/** Without a file it shows only while the hook is on, so that it can be switched off. */
export function EnforcementCard({ hasFile }: { hasFile: boolean }) {
  useEffect(watchEnforcement, []);
  const status = folder().enforcement.value;
  const [title, text] = status
    ? inWords(status, hasFile)
    : ["Enforcement", "Looking at Claude Code’s settings."];
  const isOn = status !== null && status.state !== "off" && status.state !== "unreadable";
  const [Icon, tone] =
    !status || status.state === "off"
      ? [ShieldOff, ""]
      : status.state === "on" && hasFile
        ? [ShieldCheck, "tone-good"]
        : [ShieldAlert, "tone-danger"];
  const canRepair = status?.state === "altered" || (status?.state === "moved" && status.can_repair);
  if (!hasFile && !isOn) return null;
  return (
    <section class="card" aria-label="Enforcement">
      <div class="enforcement">
        <span class={`shield ${tone}`}>
          <Icon />
        </span>
        <div role="status">
          <strong>{title}</strong>
          <small class="muted">{text}</small>
        </div>
        <span class="row">
          {canRepair && (
            <Button look="primary" onClick={() => openDialog({ kind: "enforce", on: true })}>
              Repair
            </Button>
          )}
          <Button look="quiet" onClick={() => openDialog({ kind: "try-command" })}>
            Try a command
          </Button>
          <button
            type="button"
            class="switch"
            role="switch"
            aria-checked={isOn}
            disabled={!status || status.state === "unreadable"}
            onClick={() => openDialog({ kind: "enforce", on: !isOn })}
          >
            Enforce in Claude Code
          </button>
        </span>
      </div>
    </section>
  );
}
