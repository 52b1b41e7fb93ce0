# shellcheck shell=bash
# Installs the real coding agents under target/tools/. Source it from the repository root.

CLAUDE_CODE_VERSION=2.1.358
COPILOT_CLI_VERSION=1.0.102
CODEX_VERSION=0.177.4
GEMINI_CLI_VERSION=0.72.0

install_real_agents() {
  install_once claude "$CLAUDE_CODE_VERSION" install_claude_code
  install_once copilot "$COPILOT_CLI_VERSION" install_copilot_cli
  install_once codex "$CODEX_VERSION" install_codex
  install_once gemini "$GEMINI_CLI_VERSION" install_gemini_cli
}

# Without install scripts, so none of an agent's code runs while there is a network.
install_agent() {
  npm install --prefix "$1" --ignore-scripts --no-audit --no-fund --silent "$2"
}

install_claude_code() {
  install_agent "$1" "@anthropic-ai/claude-code@$CLAUDE_CODE_VERSION"
}

install_copilot_cli() {
  install_agent "$1" "@github/copilot@$COPILOT_CLI_VERSION"
}

install_codex() {
  install_agent "$1" "@openai/codex@$CODEX_VERSION"
}

install_gemini_cli() {
  install_agent "$1" "@google/gemini-cli@$GEMINI_CLI_VERSION"
}
