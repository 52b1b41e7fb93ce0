import "./start.css";
import { FolderOpen, ListChecks, Radar, ShieldCheck } from "lucide-preact";
import logo from "../../../icons/icon.svg";
import { Button } from "../components/Button";
import { LastProblem } from "../components/Notice";
import { chooseFolder } from "../state/folder";

const STEPS = [
  {
    Icon: Radar,
    title: "Discover",
    text: "With your consent, read-only checks show your real roles.",
  },
  {
    Icon: ListChecks,
    title: "Decide",
    text: "Start from a cautious draft of what the agent may do.",
  },
  { Icon: ShieldCheck, title: "Save", text: "One file in the project, checked for secrets first." },
];

export function Start() {
  return (
    <main class="start">
      <img src={logo} alt="" />
      <h1>Give your AI agent a clear remit</h1>
      <p class="start-lead muted">
        Remit shows what your cloud logins can do, and records what an AI coding agent may do with
        them on one project.
      </p>
      <Button look="primary" onClick={chooseFolder}>
        <FolderOpen />
        Choose a project folder
      </Button>
      <LastProblem />
      <ul class="start-steps">
        {STEPS.map(({ Icon, title, text }) => (
          <li key={title}>
            <h2>
              <Icon />
              {title}
            </h2>
            <p class="muted">{text}</p>
          </li>
        ))}
      </ul>
    </main>
  );
}
