import { LoaderCircle } from "lucide-preact";

export function Working({ text }: { text: string }) {
  return (
    <span class="row muted" role="status">
      <LoaderCircle class="spinning" />
      {text}
    </span>
  );
}
