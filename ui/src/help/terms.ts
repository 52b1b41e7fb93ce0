// The glossary for users, in alphabetical order. docs/glossary.md has the words of the code.

type Term = [term: string, meaning: string, nameInTheFile?: string];

export const TERMS: Term[] = [
  [
    "Accepting the file",
    "Agreeing, on this computer, to rules that were widened outside Remit, such as by a teammate. Until you do, the earlier rules hold. Saving accepts the file too.",
  ],
  [
    "Access",
    "What a login’s roles let it do across a whole environment: read, write or admin. “And more” means that it can do more in some part.",
  ],
  [
    "Action",
    "A kind of thing that an agent can do, such as “deploy code” or “delete”. Remit works out which action each command is.",
  ],
  [
    "Activity",
    "The record of the agent’s commands that reached or named an environment, with each answer. It stays on this computer, and leaves out local work.",
  ],
  [
    "Advice",
    "A rule in your own words that Remit cannot match to commands. The agent can read it, and nothing enforces it.",
  ],
  ["Agent", "An AI coding assistant that runs commands for you, such as Claude Code or Copilot."],
  [
    "Anonymizing",
    "Replacing a client’s name with a stand-in such as Client-A, in the saved file and on the pages that you share.",
  ],
  ["Any write", "Every action that changes something, taken together. It can be Ask or Never."],
  [
    "Approval",
    "A record of who approved the rules, and when. Remit shows if they have been widened since. It is not a signature.",
  ],
  [
    "Ask",
    "The agent must ask you each time. An agent that cannot put the question to you is refused instead. Anything that is not listed is Ask.",
    "Forbidden",
  ],
  [
    "Capabilities",
    "What can reach production from this project, and what the agent has to work with, such as its skills and the project’s own checks.",
  ],
  [
    "Change rows and tables",
    "In Power Platform: creating or updating them in Dataverse.",
    "Web API calls",
  ],
  [
    "Command-line tool (CLI)",
    "A vendor’s own program for its cloud, such as az for Azure or pac for Power Platform. Remit and the agent both work through these.",
  ],
  [
    "Connecting",
    "Adding Remit’s guard to an agent’s settings, for one folder on this computer. Agents call such a check a hook.",
  ],
  [
    "Context file",
    "The file in the project’s folder that holds the environments and their rules. Your team can share it. Remit keeps passwords and keys out of it.",
  ],
  [
    "Discovery",
    "Remit’s look at your logins, environments and roles. It starts only when you agree, and only reads.",
  ],
  [
    "Draft",
    "Your rules as they are on Review, before you save them. An agent follows only the saved file.",
  ],
  [
    "Eligible role",
    "A role that the login can switch on for a while, and does not hold until then.",
  ],
  ["Engagement", "Your work for one client, kept in one project folder."],
  [
    "Environment",
    "One place that the agent may work in, such as a Dataverse environment, an Azure subscription, an AWS account, a repository or a database.",
  ],
  [
    "Fingerprint",
    "A short code for what the rules allow. It is on the exported page and in the approval, so that you can tell that both are about the same rules.",
  ],
  [
    "Go ahead",
    "The agent may do this without asking. Remit skips the agent’s prompt for a plain command, if the agent lets it.",
    "Pre-authorized",
  ],
  [
    "Guard",
    "The part of Remit that checks a connected agent’s commands before they run. It works while this window is closed.",
  ],
  [
    "Left to the agent",
    "Remit neither stops nor approves the command, as with local work. The agent’s own settings decide whether it asks you.",
  ],
  [
    "Login",
    "An account that a command-line tool on this computer is signed in with. The agent works with your logins.",
  ],
  [
    "Make other Power Platform changes",
    "Changes that have no action of their own, such as pushing a plug-in.",
    "pac operations",
  ],
  ["Never", "The agent is refused, even if it asks. A timed exception cannot lift it."],
  [
    "No access",
    "On the map: no role that Remit read lets the login do this. If the agent tries, it is Ask.",
  ],
  [
    "Not checked",
    "Remit did not look at this, or cannot tell what it does. It may be harmless, or not.",
  ],
  [
    "Not yet",
    "On the map: the file has been widened here, and the earlier rule holds until you accept the file.",
  ],
  [
    "Plain command",
    "A command that Remit understands from start to end, in an environment that it is sure of. A script, or a line that also starts another program, is not plain.",
  ],
  [
    "Role",
    "A set of rights that the client has given a login, such as Reader or System Administrator. Remit reads roles, and never changes them.",
  ],
  ["Role map", "The table that sets what each login can do beside what the agent may do."],
  ["Secret", "A password, key, token or connection string."],
  [
    "Sign in",
    "Renews an expired login on the vendor’s own page, in your browser. Remit never sees your password.",
  ],
  [
    "Stage",
    "What an environment is for: DEV for building, TEST for trying things out, and PROD for production, where the client’s real work and data are.",
  ],
  [
    "Tenant",
    "One organization’s own directory of accounts at Microsoft. Each client usually has its own.",
  ],
  [
    "Timed exception",
    "Lets one action go ahead in one environment for up to a day, on this computer. It ends by itself, and the agent cannot grant one.",
  ],
  [
    "Too much access",
    "A login can do more in production than the agent may. A narrower role is the only protection that also covers what the guard cannot see.",
  ],
  [
    "Unclassified",
    "An environment whose stage Remit could not tell. It is treated as production until you choose one.",
  ],
];
