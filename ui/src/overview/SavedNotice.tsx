import type { GitFate } from "../backend/types/GitFate";
import type { SessionView } from "../backend/types/SessionView";
import { Notice } from "../components/Notice";
import { titles } from "../connect/words";
import { isGuarding } from "../state/connections";
import { folder } from "../state/folder";

const GIT: Record<GitFate, string> = {
  included: "Git does not ignore it, so it can be committed and shared with your team.",
  ignored: "Git ignores it, so a new file stays on this computer.",
  "no-repository": "The folder is not in a git repository, so it will not be committed.",
};

function whoFollowsIt(): string {
  const connections = folder().connections.value;
  // With trouble, the earlier rules may still hold, and a notice of its own says so.
  if (!connections || connections.trouble) return "";
  const guarding = connections.agents.filter(isGuarding);
  if (guarding.length === 0) return "No agent follows it yet.";
  return `${titles(guarding)} ${guarding.length === 1 ? "is" : "are"} connected to it.`;
}

export function SavedNotice({ view: { file, saved } }: { view: SessionView }) {
  if (!saved || !folder().justSaved.value) return null;
  return (
    <Notice tone="good">
      <strong role="status">Saved. {whoFollowsIt()}</strong>
      <code>{file}</code>
      <p>
        {GIT[saved.git]}{" "}
        {!saved.stale && `Refresh it by ${saved.refresh_by}, or when your access changes.`}
      </p>
    </Notice>
  );
}
