// The guard's four answers, in the map's words.

import "./guard.css";
import { Ban, Check, Hand, type LucideIcon, Minus } from "lucide-preact";
import type { GuardAnswer } from "../backend/types/GuardAnswer";

type Words = { Icon: LucideIcon; tone: string; word: string };

export const ANSWERS: Record<GuardAnswer, Words> = {
  allow: { Icon: Check, tone: "tone-good", word: "Go ahead" },
  ask: { Icon: Hand, tone: "tone-warn", word: "Ask" },
  deny: { Icon: Ban, tone: "tone-danger", word: "Never" },
  silent: { Icon: Minus, tone: "tone-plain", word: "Left to the agent" },
};

export function AnswerBadge({ answer }: { answer: GuardAnswer }) {
  const { Icon, tone, word } = ANSWERS[answer];
  return (
    <span class={`badge answer ${tone}`}>
      <Icon />
      {word}
    </span>
  );
}
