import "./connect.css";
import type { Look } from "./words";

export function Shield({ look: [Icon, tone] }: { look: Look }) {
  return (
    <span class={`shield ${tone}`}>
      <Icon />
    </span>
  );
}
