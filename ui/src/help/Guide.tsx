import { AnswerBadge } from "../guard/answers";
import { BlindSpots } from "../guard/BlindSpots";

type Topic = [title: string, text: string];

const ANSWERS = [
  [
    "allow",
    "The agent does it without asking. For a script, or a command that is not plain, it may still prompt.",
  ],
  ["ask", "The agent must ask you each time. An action that you have not listed is Ask."],
  ["deny", "The agent is refused, even if it asks. Only you can change that."],
  [
    "silent",
    "Remit neither stops nor approves it, so the agent’s own settings decide: local work, a program that Remit does not know, or a Go ahead that is not plain.",
  ],
] as const;

const SETTING_UP: Topic[] = [
  [
    "Choose the project’s folder",
    "Use one folder for each client. To look around first, try the sample engagement, in which everything is made up.",
  ],
  [
    "Discover your access",
    "Once you agree, Remit finds your logins, their environments and your roles there. It only reads. If a login has expired, choose Sign in.",
  ],
  [
    "Review the role map, and save",
    "Check each stage, and that production is marked PROD. Choose a cell to set its actions to Go ahead, Ask or Never.",
  ],
  [
    "Connect your agent",
    "On Connect, choose the agent that you use, and start a new session in the folder. “Last heard from” shows that it is being checked.",
  ],
];

const LATER: Topic[] = [
  [
    "What did the agent do?",
    "Activity lists each command that reached an environment, with the answer and the reason. It is kept on this computer.",
  ],
  [
    "The agent was stopped, and I need this for now",
    "Find the command in Activity, and choose Allow for an hour. That allows every command of its kind in that environment. It ends by itself, and cannot lift a Never.",
  ],
  [
    "Would this command be stopped?",
    "Type it into Try a command, on Overview or Connect. Nothing is run.",
  ],
  [
    "The client wants to sign off",
    "Show the map with Present, or print it with Export review. Then record the approval. If the rules are widened later, Remit shows what changed since.",
  ],
  [
    "Remit says that a login has too much access",
    "The login can do more in production than the agent may. Copy the request for a narrower role, and send it to the client’s admin.",
  ],
  [
    "A teammate changed the file",
    "A narrower rule holds at once. A wider one is marked Not yet on the map, until you accept it.",
  ],
  [
    "The file is due for review",
    "Choose Discover again. Remit lists what has changed, and you accept or decline each change.",
  ],
];

export function Guide() {
  return (
    <div class="help-guide stack">
      <h3>What the agent is told about a command</h3>
      <dl class="help-answers">
        {ANSWERS.flatMap(([answer, meaning]) => [
          <dt key={answer}>
            <AnswerBadge answer={answer} />
          </dt>,
          <dd key={meaning}>{meaning}</dd>,
        ])}
      </dl>
      <h3>Setting up an engagement</h3>
      <ol class="help-topics">{SETTING_UP.map(item)}</ol>
      <h3>During the engagement</h3>
      <ul class="help-topics">{LATER.map(item)}</ul>
      <BlindSpots />
    </div>
  );
}

function item([title, text]: Topic) {
  return (
    <li key={title}>
      <strong>{title}</strong>
      <p class="muted">{text}</p>
    </li>
  );
}
