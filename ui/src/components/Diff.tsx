import "./diff.css";
import type { DiffLine } from "../backend/types/DiffLine";

export function Diff({ label, lines }: { label: string; lines: DiffLine[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="diff" aria-label={label} tabIndex={0}>
      {lines.map(({ kind, text }, index) => {
        const Line = kind === "added" ? "ins" : kind === "removed" ? "del" : "div";
        return (
          <Line key={`${index} ${kind}`} class={kind}>
            {text}
          </Line>
        );
      })}
    </section>
  );
}
