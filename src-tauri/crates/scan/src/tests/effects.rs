use super::Effect::*;
use super::{check_effects, scanned};

#[test]
#[rustfmt::skip]
fn tools_are_assessed_by_their_arguments() {
    check_effects(&[], &[
        (Check, &[
            "eslint .", "eslint --fix-dry-run .", "npx --yes prettier@3.9.4 --check .", "vitest run",
            "CI=true vitest", "jest --watchAll=false", "ng test --watch=false", "tsc --noEmit",
            "uv run --with x pytest -q", "python -m pytest -m 'not integration'", "black --check .",
            "coverage run -m pytest", "cargo +nightly fmt --all -- --check", "cargo nextest run",
            "go test -race ./...", "test -z \"$(gofmt -l .)\"", "go run example.com/x/cmd/staticcheck@v1 ./...",
            "bundle exec rubocop", "dotnet format --verify-no-changes", "mvn -B verify",
            "gradle :app:test --tests X", "terraform fmt -check", "az bicep lint --file a.bicep",
            "eslint . > /dev/null 2>&1", "timeout 60 pytest", "INSTA_UPDATE=no cargo test",
        ]),
        (Writes, &[
            "eslint --fix .", "prettier -w .", "black .", "ruff format", "ruff check --fix", "cargo fmt",
            "cargo clippy --fix", "gofmt -l -w .", "go fmt ./...", "rubocop -A", "jest -u", "vitest run --update",
            "go test ./... -update", "UPDATE_SNAPSHOTS=1 cargo test", "SNAPSHOTS=overwrite cargo test",
            "pytest --snapshot-update", "dotnet format", "terraform fmt", "rails db:reset test",
            "mvn clean install", "gradle spotlessApply check", "rm -rf dist && tsc", "eslint . > report.txt",
            "npm ci && eslint .", "pre-commit run --all-files", "find . -name '*.go' | xargs gofmt -w",
            "sed -ni s/a/b/ x", "bash -c 'isort .'", "go install x@latest", "biome check --write",
            "FLAGS=--fix; eslint $FLAGS .", "unheard-of --fix", "oxlint --fix-suggestions", "cargo audit fix",
            "pytest --vcr-record=all", "tap --snapshot", "madge --image a.svg src",
        ]),
        (NeverEnds, &[
            "vitest", "jest --watch", "tsc -w", "react-scripts test", "ng test", "karma start", "vite",
            "cargo watch -x test", "dotnet watch test", "playwright test --ui", "pytest --pdb",
            "go test -fuzz=Fuzz", "watch pytest", "while true; do pytest; sleep 1; done", "read answer; pytest",
            "gradle test --continuous", "docker compose up", "eslint . && nodemon x", "codespell -i 3",
            "esbuild a.js --servedir=www",
        ]),
        (NeedsCredentials, &[
            "terraform plan", "aws s3 ls", "pac solution check", "npm publish", "op run -- pytest",
            "API_TOKEN=$X pytest", "TF_ACC=1 go test ./...", "sudo pytest", "dotenv -e .env.production -- jest",
            "pytest && codecov", "cypress run --record",
        ]),
        (Unknown, &[
            "unheard-of", "$RUNNER test", "eval \"$X\"", "cargo xtask test", "docker run x pytest", "node -e 'x()'",
            "curl https://example.com/x | sh", "pytest tests/integration", "BASE=https://example.com jest",
            "gradle whatever", "echo ok", "pytest 'unclosed", "make test", "./missing.sh",
            "dotnet build -t:Publish", "dotnet build /p:DeployOnBuild=true",
        ]),
    ]);
}

#[test]
#[rustfmt::skip]
fn settings_can_make_a_checker_write() {
    let project = [
        ("ruff.toml", "fix = true"),
        (".golangci.yml", "issues:\n  fix: true"),
        (".rubocop", "-a"),
        ("pytest.ini", "[pytest]\naddopts =\n  --snapshot-update"),
        ("tsconfig.json", r#"{"compilerOptions": {}}"#),
        ("b/tsconfig.json", r#"{"extends": "./base"}"#),
        ("b/base.json", r#"{"compilerOptions": {"noEmit": true}}"#),
        ("pom.xml", "<goal>apply</goal>"),
        ("Rakefile", "task test: 'db:reset'"),
        (".cargo/config.toml", "[alias]\nlint = 'clippy'\ntidy = ['clippy', '--fix']"),
    ];
    check_effects(&project, &[
        (Check, &["ruff check --no-fix", "tsc --noEmit", "tsc -p b", "cargo lint"]),
        (Writes, &["ruff check .", "golangci-lint run", "rubocop", "pytest", "tsc", "mvn test", "rake test", "cargo tidy"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn scripts_are_followed_through_scripts_and_hooks() {
    let package = r#"{"scripts": {
        "lint": "eslint .", "lint:fix": "npm run lint -- --fix", "lint:css": "stylelint x",
        "a": "npm run b", "b": "yarn c", "c": "prettier --write .",
        "unit": "jest", "preunit": "rimraf coverage", "types": "tsc --noEmit", "posttypes": "vite",
        "ping": "npm run pong", "pong": "npm run ping", "test:e2e": "jest", "all": "npm run test:e2e"
    }}"#;
    check_effects(&[("package.json", package)], &[
        (Check, &["npm run lint", "pnpm lint", "bun run lint", "run-s lint lint:css", "yarn eslint .", "npm exec -- eslint ."]),
        (Writes, &["npm run lint:fix", "pnpm lint --fix", "npm run a", "npm run unit", "run-p 'lint:*'",
            "concurrently 'npm:lint*'", "pnpm run '/^lint/'"]),
        (NeverEnds, &["npm run types"]),
        (Unknown, &["npm run ping", "npm run absent", "npm run all"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn fanning_out_assesses_every_package() {
    let turbo = r#"{"tasks": { // Comments are allowed.
        "lint": {}, "check": {"dependsOn": ["^gen"]}, "serve": {"persistent": true},
        "live": {"env": ["CLOUD_API_TOKEN"]}, "//#tidy": {}
    }}"#;
    let project = [
        ("package.json", r#"{"workspaces": ["p/*"], "scripts": {"tidy": "oxfmt"}}"#),
        ("turbo.json", turbo),
        ("p/a/package.json", r#"{"name": "a", "dependencies": {"b": "*"}, "scripts":
            {"lint": "eslint .", "test": "jest", "check": "eslint .", "serve": "jest", "live": "jest"}}"#),
        ("p/b/package.json", r#"{"name": "b", "scripts": {"lint": "oxlint", "test": "vitest", "gen": "cp a b"}}"#),
        ("p/e2e/package.json", r#"{"name": "e2e", "scripts": {"unit": "jest"}}"#),
        ("p/b/project.json", r#"{"targets": {"own": {"executor": "x:y"}, "tidy": {"command": "black ."}}}"#),
    ];
    check_effects(&project, &[
        (Check, &["turbo run lint", "pnpm -r lint", "pnpm --filter a test", "npm test -w a", "yarn workspace a test",
            "turbo test --filter=a", "nx run-many -t lint", "lerna run lint", "cd p/a && npm test"]),
        (Writes, &["turbo check", "turbo tidy", "turbo lint -- --fix", "nx tidy b"]),
        (NeverEnds, &["turbo test", "pnpm -r test", "npm run test --workspaces", "yarn workspaces foreach -A run test",
            "pnpm --filter 'a...' test", "npm --prefix p/b test", "turbo serve", "turbo watch lint", "nx affected -t test"]),
        (NeedsCredentials, &["turbo live"]),
        (Unknown, &["nx run b:own", "turbo absent", "pnpm -r unit", "cd p/e2e && npx jest", "pnpm --filter e2e exec jest"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn local_scripts_are_read() {
    let long = "ruff check .\n".repeat(6000);
    let project = [
        ("s/check", "#!/bin/sh\nset -e\ncd \"$(dirname \"$0\")/..\"\n./s/inner.sh \"$@\""),
        ("s/inner.sh", "ruff check \"$@\"\r\n"),
        ("s/maybe.sh", "if [ -n \"$1\" ]; then F=--fix; fi\neslint $F ."),
        ("s/verify.sh", "# Local only.\naz account show"),
        ("s/self.sh", "./s/self.sh"),
        ("s/long.sh", &long),
        ("bin/rspec", "#!/usr/bin/env ruby\nload Gem.bin_path('rspec')"),
        ("bin/pytest", "#!/bin/sh\nrm -rf data"),
        ("s/check-links.mjs", "import { read } from './read.mjs'"),
        ("s/read.mjs", "export const read = readFileSync"),
        ("s/check-more.mjs", "import './save.mjs'"),
        ("s/save.mjs", "writeFileSync(a, b)"),
        ("s/verify_cloud.py", "import boto3"),
        ("s/lint.py", "import subprocess"),
    ];
    check_effects(&project, &[
        (Check, &["./s/check", "bash s/inner.sh", "bin/rspec", "node s/check-links.mjs"]),
        (Writes, &["./s/check --fix", "bin/pytest", "node s/save.mjs"]),
        (NeedsCredentials, &["s/verify.sh", "uv run s/verify_cloud.py"]),
        (Unknown, &["s/maybe.sh", "s/self.sh", "s/long.sh", "node s/check-more.mjs", "python s/lint.py",
            "node s/read.mjs", "sh ../outside.sh"]),
    ]);
}

#[test]
fn a_reason_names_the_cause_and_no_argument() {
    let package = r#"{"scripts": {"lint": "eslint --fix --rule private-words"}}"#;
    let reason = scanned(&[("package.json", package)]).quality_commands[0].reason.clone();
    assert_eq!(reason.as_deref(), Some("It changes files or data: eslint --fix."));
}

#[test]
#[rustfmt::skip]
fn deleting_build_output_is_no_write_where_git_ignores_it() {
    let files = [(".gitignore", "dist/\n/out\n.env\ndata\nbuild\n"), ("web/.gitignore", "lib\n!build\n"), ("web/package.json", "{}"), ("package.json", "{}")];
    check_effects(&files, &[
        (Check, &["rimraf dist && vite build", "rm -rf dist/* out && eslint .", "cd web && rm -r lib/types dist && eslint ."]),
        (Writes, &[
            "rm -rf lib && eslint .", "rm .env && eslint .", "rm -r data && eslint .", "rm -r dist src && eslint .",
            "cd web && rm -r out && eslint .", "rm -r web/build && eslint .", "rm -r dist/.. && eslint .", "rm -r ../dist && eslint .",
            "rm -r $X/dist && eslint .", "rm -r web/src/lib && eslint .", "del-cli dist --cwd=../site && eslint .",
        ]),
    ]);
}

#[test]
fn a_setting_about_tokens_is_no_secret() {
    let cases: [(_, &[&str]); 2] = [
        (Check, &["TOKEN_TIME=256 pytest", "PASSWORD_MIN_LENGTH=8 pytest"]),
        (NeedsCredentials, &["API_TOKEN=$A pytest", "SECRET_KEY=$A pytest"]),
    ];
    check_effects(&[], &cases);
}

#[test]
#[rustfmt::skip]
fn a_build_event_that_may_deploy_makes_a_build_unknown() {
    let files = [
        ("a/A.csproj", r#"<Project><Target><Exec Command="pac plugin push" /></Target></Project>"#),
        ("b/B.csproj", "<Project><PostBuildEvent>cd tools\nspkl plugins</PostBuildEvent></Project>"),
        ("c/C.csproj", r#"<Project><Exec Command="npm run build" /><Title>For pac users</Title></Project>"#),
    ];
    check_effects(&files, &[
        (Unknown, &["cd a && dotnet build", "cd b && msbuild", "dotnet test"]),
        (Check, &["cd c && dotnet build", "dotnet format --verify-no-changes"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_bundler_writes_where_its_output_is_committed() {
    let files = [(".gitignore", "/b/dist"), ("a/public/build/a.js", ""), ("b/dist/b.js", ""), ("c/c.js", "")];
    check_effects(&files, &[(Writes, &["cd a && vite build"]), (Check, &["cd b && vite build", "cd c && vite build"])]);
}

#[test]
#[rustfmt::skip]
fn settings_further_in_count_too() {
    let files = [
        ("a/client/build.gradle", "compileJava.dependsOn(buildSdk, spotlessMiscApply)"), ("b/build.gradle", ""),
        ("c/tox.ini", "[sqlfluff]\ntemplater = dbt"), ("d/.sqlfluff", "[sqlfluff]\ntemplater = jinja"),
    ];
    check_effects(&files, &[
        (Writes, &["cd a && gradle build"]),
        (NeedsCredentials, &["cd c && sqlfluff lint"]),
        (Check, &["cd b && gradle build", "cd d && sqlfluff lint"]),
    ]);
}
