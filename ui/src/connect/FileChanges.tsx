import type { FileChange } from "../backend/types/FileChange";
import { Diff } from "../components/Diff";
import { useLoaded } from "../components/useLoaded";
import { Working } from "../components/Working";

export function FileChanges({ preview }: { preview: () => Promise<FileChange[]> }) {
  const changes = useLoaded(preview);
  if (changes === undefined) return <Working text="Reading the settings" />;
  if (changes?.length === 0) return <p class="muted">No file changes.</p>;
  return (
    <>
      {changes?.map((change) => (
        <OneFile key={change.file} change={change} />
      ))}
    </>
  );
}

function OneFile({ change }: { change: FileChange }) {
  const lines = [
    ...change.removed.map((text) => ({ kind: "removed" as const, text })),
    ...change.added.map((text) => ({ kind: "added" as const, text })),
  ];
  const edits = change.deletes_file ? "deletes" : "changes only this in";
  return (
    <>
      <p class="muted">
        Remit {change.creates_file ? "creates" : edits} <code>{change.file}</code>
        {change.deletes_file && ", which holds nothing else"}:
      </p>
      <Diff label={`The change to ${change.file}`} lines={lines} />
    </>
  );
}
