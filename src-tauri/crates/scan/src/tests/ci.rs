//! What the project's pipelines run.

use super::{check_steps, rows, scanned, warnings};

const WORKFLOW: &str = ".github/workflows/ci.yml";

/// What is taken from these jobs, in a project with no stack to give defaults.
fn from_jobs(jobs: &str) -> Vec<String> {
    let workflow = format!("on: [pull_request]\nenv: {{CONFIG: Release}}\njobs:\n{jobs}");
    let scan = scanned(&[(WORKFLOW, &workflow), ("web/a.txt", ""), ("api/a.txt", "")]);
    assert_eq!(warnings(&scan), [""; 0], "{jobs}");
    scan.workflow.steps.into_iter().map(|it| it.command).collect()
}

#[test]
#[rustfmt::skip]
fn github_steps_become_commands_that_run_as_they_stand() {
    let cases: &[(&str, &[&str])] = &[
        ("[{run: \"npm ci\\ncd web\\nnpx eslint . \\\\\\n  --quiet | tee log\\ncd ../api && pytest\"}]",
            &["cd web && npx eslint . --quiet", "cd api && pytest"]),
        ("[{run: pytest, working-directory: ./api}]", &["cd api && pytest"]),
        ("[{run: pytest, working-directory: '${{ github.workspace }}/api'}]", &["cd api && pytest"]),
        ("[{run: 'dotnet test --no-build -c ${{ env.CONFIG }}'}, {run: dotnet build -c $CONFIG}]",
            &["dotnet test -c Release", "dotnet build -c Release"]),
        ("[{run: 'dotnet build .\\web\\a.txt'}]", &["dotnet build ./web/a.txt"]),
        ("[{run: mvn -B clean install}, {run: mvn install -DskipTests}]", &["mvn -B verify", "mvn verify -DskipTests"]),
        ("[{run: dart format --set-exit-if-changed .}]", &["dart format --output=none --set-exit-if-changed ."]),
        ("[{run: phpcs}, {run: composer validate}, {run: phpcs -q}]", &["phpcs", "composer validate"]),
        ("[{uses: golangci/golangci-lint-action@v6, with: {working-directory: api}}]", &["cd api && golangci-lint run"]),
        ("[{run: pytest, env: {CODECOV_TOKEN: '${{ secrets.CODECOV_TOKEN }}'}}]", &["pytest"]),
        ("[{run: pytest}, {run: npm publish, if: github.ref == 'refs/heads/main'}]", &["pytest"]),
        ("[{uses: a/action-install-gh-release@v2}, {run: pytest}]", &["pytest"]),
        ("[{uses: a/test-action@v1, with: {dir: web, commands: \"npm ci\\njest\"}}]", &["cd web && jest"]),
        ("[{run: php bin/phpunit -v}]", &["php bin/phpunit -v"]),
        ("[{run: jest, env: {sonar_token: '${{ secrets.sonar_token }}'}}]", &["jest"]),
        ("[{run: dotnet test --filter=A}, {run: dotnet test --filter=B}]", &["dotnet test --filter=A", "dotnet test --filter=B"]),
        // Flags that only CI needs.
        ("[{run: jest --shard=1/2 --ci}, {run: 'uv run --group dev pytest --splits 4 --group 1 -q --junitxml ${{ runner.temp }}/a.xml'}]", &["jest --ci", "uv run --group dev pytest -q"]),
        ("[{run: 'mvn -Drevision=${{ github.sha }} install -Da=1'}]", &["mvn verify -Da=1"]),
        ("[{run: 'dotnet test --results-directory $(Temp) -c Debug /p:Version=$(Version)'}]", &["dotnet test -c Debug"]),
        ("[{run: 'mvn verify -Ddb.url=${{ vars.DB }}'}, {run: 'pytest -k ${{ inputs.part }}'}, {run: mvn test -P$PROFILE}]", &[]),
        ("[{run: mvn verify -Dflyway.skip=$SKIP}, {run: eslint -c $FILE .}, {run: go build -o $OUT .}]", &[]),
        // Unresolved.
        ("[{run: 'pytest ${{ inputs.flags }}'}, {run: pytest $FLAGS}, {run: 'jest $(flags)'}, {run: 'jest %FLAGS%'}]", &[]),
        ("[{run: pytest, working-directory: '${{ steps.a.outputs.folder }}'}, {run: cd $X && jest}]", &[]),
        ("[{run: pytest, working-directory: generated}, {run: npm run absent}]", &[]),
        ("[{run: 'MODE=${{ vars.MODE }} pytest'}]", &[]),
        // For one system.
        ("[{run: dotnet test -f net462, if: matrix.os == 'windows-latest'}, {run: dotnet test -f net8.0}]", &["dotnet test -f net8.0"]),
        ("[{run: flutter build ios}, {run: flutter build web}]", &["flutter build web"]),
        ("[{run: vendor/bin/phpunit}, {run: vendor/bin/phpunit.bat}]", &["vendor/bin/phpunit"]),
        ("[{run: dotnet test --filter Category!=Integration}]", &["dotnet test --filter 'Category!=Integration'"]),
        ("[{run: 'PATH=.venv/bin:$PATH pytest'}, {run: bin/typos}]", &["pytest"]),
        // No checks.
        ("[{run: 'mvn test -Dlogin=${{ secrets.ORG }}'}, {run: 'PATH=$PWD/stubs:$PATH bats test'}]", &[]),
        ("[{uses: a/ssh-action@v1, with: {command: jest}}, {uses: a/b@v1, with: {run: pytest, key: '${{ secrets.CRM }}'}}]", &[]),
        ("[{run: dotnet test --filter 'Category=Live&Category!=Slow'}, {run: pytest -m 'live and not slow'}, {run: jest --no-cache live}]", &[]),
        ("[{run: pytest, continue-on-error: true}]", &[]),
        ("[{run: psalm --shepherd}]", &[]),
        ("[{run: 'BASE=https://example.com jest'}, {run: API_TOKEN=$X pytest}]", &[]),
        ("[{run: eslint --fix .}, {run: terraform plan}, {run: TRYCMD=dump cargo test}, {uses: pre-commit/action@v3}]", &[]),
        ("[{run: 'msbuild /p:Configuration=Release /P:DeployOnBuild=true'}, {run: mvn verify -Prelease}, {run: 'msbuild /t:restore'}]", &[]),
        ("[{run: pytest, env: {URL: '${{ secrets.CRM_URL }}'}}]", &[]),
        ("[{uses: azure/login@v2}, {run: pytest}]", &[]),
        ("[{run: pytest}, {uses: softprops/action-gh-release@v2}]", &[]),
        ("[{run: pytest}, {run: twine upload dist/*}]", &[]),
    ];
    let found = cases.iter().map(|(steps, expected)| (steps, from_jobs(&format!("  a: {{steps: {steps}}}")), expected));
    let wrong: Vec<_> = found.filter(|(_, found, expected)| found != *expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_matrix_of_folders_gives_a_command_for_each() {
    let job = "  a:
    strategy: {matrix: {part: [web, api], os: [linux, windows]}}
    defaults: {run: {working-directory: '${{ matrix.part }}'}}
    steps: [{run: jest}]";
    assert_eq!(from_jobs(job), ["cd web && jest", "cd api && jest"]);
}

#[test]
fn a_value_with_a_fallback_is_resolved() {
    let job = "  a:
    strategy: {matrix: {java: [17, 21], include: [{java: 11, flags: -Dold}]}}
    steps:
    - run: mvn verify ${{ matrix.flags || '' }}
    - run: dotnet build -c ${{ env.CONFIG || 'Debug' }}
    - run: pytest ${{ inputs.flags || '-q' }}
    - run: jest ${{ steps.a.outputs.flags || '' }}";
    assert_eq!(from_jobs(job), ["dotnet build -c Release", "mvn verify", "pytest -q"]);
}

#[test]
#[rustfmt::skip]
fn nothing_comes_from_a_deploy_or_release_job() {
    for job in [
        "deploy: {", "build-and-publish: {", "a: {name: Release it, ", "a: {environment: production, ",
        "a: {if: \"startsWith(github.ref, 'refs/tags/')\", ",
    ] {
        assert_eq!(from_jobs(&format!("  {job}steps: [{{run: pytest}}]}}\n  b: {{steps: [{{run: jest}}]}}")), ["jest"], "{job}");
    }
    let on = |events: &str| format!("on: {events}\njobs: {{a: {{steps: [{{run: pytest}}]}}}}");
    check_steps(&[
        (&[(WORKFLOW, &on("push"))], &["pytest"]),
        (&[(".github/workflows/deploy.yml", &on("push"))], &[]),
        (&[(WORKFLOW, &on("{push: {tags: [v*]}}"))], &[]),
        (&[(WORKFLOW, &on("{pull_request: {types: [closed]}}"))], &[]),
        (&[(WORKFLOW, &on("workflow_dispatch"))], &[]),
    ]);
}

#[test]
fn local_workflows_and_actions_are_followed_with_their_inputs() {
    let action = "inputs: {folder: {default: web}}
runs:
  steps:
    - uses: ./.github/actions/lint
    - {run: ruff check, working-directory: '${{ inputs.folder }}'}";
    let called = "on: {workflow_call: {inputs: {part: {}}}}
jobs: {a: {steps: [{uses: ./.github/actions/lint, with: {folder: '${{ inputs.part }}'}}]}}";
    let scan = scanned(&[
        (WORKFLOW, "on: push\njobs: {a: {uses: ./.github/workflows/b.yml, with: {part: api}}}"),
        (".github/workflows/b.yml", called),
        (".github/actions/lint/action.yml", action),
        ("api/a.txt", ""),
    ]);
    assert_eq!(
        rows(&scan),
        ["*cd api && ruff check | lint | check | .github/actions/lint/action.yml:5"]
    );
}

#[test]
fn azure_tasks_templates_and_stages() {
    let pipeline = "\u{feff}trigger: [main]
variables: [{name: buildConfiguration, value: Release}, {group: shared}]
stages:
- stage: Build
  jobs:
  - job: Build
    steps:
    - task: VSBuild@1
      inputs: {solution: '**\\*.sln'}
    - template: steps/test.yml
      parameters: {project: tests/A.Tests.csproj}
    - task: Npm@1
      inputs: {command: custom, customCommand: run lint, workingDir: $(Build.SourcesDirectory)/web}
    - script: dotnet format --verify-no-changes $(fromTheGroup)
    - task: microsoft-IsvExpTools.PowerPlatform-BuildTools.pack-solution.PowerPlatformPackSolution@2
      inputs: {SolutionSourceFolder: web, SolutionOutputFile: a.zip}
- stage: Ship
  jobs:
  - deployment: Site
    steps: [{script: pytest}]
";
    let template = "parameters: [{name: project}]
steps:
- task: DotNetCoreCLI@2
  inputs:
    command: test
    projects: ${{ parameters.project }}
    arguments: -c $(BuildConfiguration) --no-build";
    let scan = scanned(&[
        (".azuredevops/build.yml", &pipeline.replace('\n', "\r\n")),
        (".azuredevops/steps/test.yml", template),
        ("Shop.sln", ""),
        ("tests/A.Tests.csproj", ""),
        ("web/package.json", r#"{"scripts": {"lint": "eslint ."}}"#),
    ]);
    let expected = [
        "*msbuild Shop.sln | build | check | .azuredevops/build.yml:8",
        "*dotnet test tests/A.Tests.csproj -c Release | test | check | .azuredevops/steps/test.yml:3",
        "*cd web && npm run lint | lint | check | .azuredevops/build.yml:12",
        "pac solution pack --folder web --zipfile a.zip | build | writes | .azuredevops/build.yml:15",
    ];
    assert_eq!(rows(&scan), expected);
}

#[test]
fn gitlab_jobs_extend_and_include() {
    let pipeline = "include: [{local: /ci/base.yml}, {template: Security/SAST.gitlab-ci.yml}]
variables: {FLAGS: -q}
.tools: &tools [pip install ruff]
lint: {script: [*tools, ruff check $FLAGS]}
test: {extends: .api, script: [!reference [.api, before_script], pytest]}
ship: {stage: deploy, script: [jest]}
flaky: {allow_failure: true, script: [ava]}
by-hand: {when: manual, script: [mocha]}";
    let base = ".api: {before_script: [cd $CI_PROJECT_DIR/api]}";
    let project = [(".gitlab-ci.yml", pipeline), ("ci/base.yml", base), ("api/a.txt", "")];
    check_steps(&[(&project, &["ruff check -q", "cd api && pytest"])]);
}

#[test]
#[rustfmt::skip]
fn defaults_are_recommended_where_ci_runs_their_tool_in_another_way() {
    let running = |script: &str| format!("on: push\njobs: {{a: {{steps: [{{run: '{script}'}}]}}}}");
    check_steps(&[
        (&[("Cargo.toml", ""), (WORKFLOW, &running("cargo clippy --locked"))], &["cargo clippy --locked", "cargo test"]),
        (&[("Cargo.toml", ""), (WORKFLOW, &running("cargo test; cargo clippy $X"))], &["cargo clippy --all-targets", "cargo test"]),
        (&[("Cargo.toml", ""), ("AGENTS.md", "test: cargo test -q"), (WORKFLOW, &running("cargo test"))], &["cargo test -q"]),
    ]);
}

#[test]
fn a_runner_that_watches_outside_ci_is_given_the_variable() {
    let workflow = "on: push\njobs: {a: {steps: [{run: npm test}, {run: npm run test:watch}]}}";
    let package = r#"{"scripts": {"test": "npx vitest", "test:watch": "vitest watch"}}"#;
    let scan = scanned(&[(WORKFLOW, workflow), ("package.json", package)]);
    let expected = [
        format!("*CI=true npm test | test | check | {WORKFLOW}:2"),
        format!("npm run test:watch | test | never-ends | {WORKFLOW}:2"),
        "npm test | test | never-ends | package.json:1".to_owned(),
    ];
    assert_eq!(rows(&scan), expected);
}

#[test]
fn a_broken_pipeline_is_a_warning() {
    let scan = scanned(&[(WORKFLOW, "on: push\njobs: [a")]);
    let warning =
        format!("{WORKFLOW}: It is not valid YAML, or it nests or repeats past the limit.");
    assert_eq!(warnings(&scan), [warning]);
}

/// The steps of a project whose `npm test` is `script`, and whose one job is `job`.
fn steps_with(script: &str, events: &str, job: &str) -> Vec<String> {
    let package = serde_json::json!({"scripts": {"test": script}}).to_string();
    let workflow = format!("on: {events}\njobs: {{a: {{{job}}}}}");
    let scan = scanned(&[(WORKFLOW, &workflow), ("package.json", &package)]);
    assert_eq!(warnings(&scan), [""; 0], "{job}");
    scan.workflow.steps.into_iter().map(|it| it.command).collect()
}

#[test]
#[rustfmt::skip]
fn a_pull_requests_job_vouches_for_what_is_only_unfamiliar() {
    let plain = "steps: [{run: npm test}]";
    for script in ["gulp test", "jest test/integration", "marko-run build && vitest run"] {
        assert_eq!(steps_with(script, "pull_request", plain), ["npm test"], "{script}");
        assert_eq!(steps_with(script, "push", plain), [""; 0], "{script}");
    }
    for script in [
        "gulp test deploy", "gulp test && rm -rf data", "gulp test --fix", "gulp test && pac solution import",
        "jest test/staging", "jest test/integration test/prod", "gulp test --url https://example.com",
        "hatch run tests.py3:check", "wp-env run tests phpunit", "gulp test $TARGET", "gulp test && dotnet run", "gulp test && mvn jib:build",
    ] {
        assert_eq!(steps_with(script, "pull_request", plain), [""; 0], "{script}");
    }
    for job in [
        "services: {db: {image: a}}, steps: [{run: npm test}]",
        "env: {URL: '${{ secrets.CRM }}'}, steps: [{run: npm test}]",
        "runs-on: [self-hosted], steps: [{run: npm test}]",
        "steps: [{uses: a/b@v1, with: {key: '${{ secrets.CRM }}'}}, {run: npm test}]",
        "steps: [{uses: azure/login@v2, if: always()}, {run: npm test}]",
        "permissions: {id-token: write}, steps: [{run: npm test}]",
        "steps: [{run: docker compose up -d}, {run: npm test}]",
        "steps: [{run: npm test}, {run: git commit -am a}]",
        "steps: [{run: npm test, if: github.ref == 'refs/heads/main'}]",
    ] {
        assert_eq!(steps_with("gulp test", "pull_request", job), [""; 0], "{job}");
    }
    // Not beside tests that Remit knows.
    assert_eq!(steps_with("gulp test", "pull_request", "steps: [{run: npm test}, {run: jest}]"), ["jest"]);
}

#[test]
fn the_workflow_gives_its_evidence_and_names_the_tests_that_it_leaves_out() {
    let workflow = "on: pull_request
jobs:
  a: {steps: [{run: npm ci}, {run: npm run ci}]}
  b: {steps: [{run: npm run build}, {run: tsc --noEmit}, {run: sf apex run test}]}
  c: {services: {db: {image: a}}, steps: [{run: dart run build_runner build}, {run: mypy}, {run: eslint --fix}]}";
    let package = r#"{"scripts": {"ci": "gulp ci", "build": "rm -r dist && vite build"}}"#;
    let advice = ("AGENTS.md", "Run `eslint --fix`.");
    let scan = scanned(&[(WORKFLOW, workflow), ("package.json", package), advice]);
    let report = crate::report::markdown(&scan);
    for line in [
        "- `dart run build_runner build`. CI runs it before its checks",
        "- `eslint --fix`. CI runs it. It changes files",
        "Run `npm run ci` (verify). Remit cannot judge every part of it, but CI runs it",
        "- `npm run build`. CI runs it before its checks, which may fail without it. It changes",
        "- `sf apex run test`. CI runs it. It needs credentials or a live service",
    ] {
        assert!(report.contains(line), "{line}\n{report}");
    }
}

#[test]
#[rustfmt::skip]
fn ci_decides_the_order_and_what_is_extra() {
    let jobs = |jobs: &str| format!("on: pull_request\njobs: {jobs}");
    check_steps(&[
        (&[(WORKFLOW, &jobs("{a: {steps: [{run: vite build}, {run: jest}]}}"))], &["vite build", "jest"]),
        (&[(WORKFLOW, &jobs("{a: {steps: [{run: vite build}]}, b: {steps: [{run: jest}]}}"))], &["jest", "vite build"]),
        (&[(WORKFLOW, &jobs("{a: {steps: [{run: mvn test -pl a}, {run: mvn verify}]}}"))], &["mvn verify"]),
        (&[("A.sln", ""), (".editorconfig", ""), ("build.ps1", ""), (WORKFLOW, &jobs("{a: {steps: [{run: ./build.ps1}]}}"))], &["dotnet build"]),
        (&[("main.tf", ""), (WORKFLOW, &jobs("{a: {steps: [{run: terraform fmt -check}]}}"))], &["terraform fmt -check", "terraform validate"]),
    ]);
}

#[test]
fn a_matrix_row_or_a_job_for_one_system_gives_way() {
    let job = "  a:
    strategy: {matrix: {include: [{os: windows-latest, target: net48}, {os: ubuntu-latest, target: net8.0}]}}
    steps: [{run: 'dotnet test -f ${{ matrix.target }}'}]";
    assert_eq!(from_jobs(job), ["dotnet test -f net8.0"]);
    let jobs = "  a: {runs-on: windows-latest, steps: [{run: dotnet test -f net48}]}
  b: {runs-on: ubuntu-latest, steps: [{run: dotnet test -f net8.0}]}";
    assert_eq!(from_jobs(jobs), ["dotnet test -f net8.0"]);
}

#[test]
fn a_long_comment_changes_nothing() {
    let comment = "  # A line of a long explanation.\n".repeat(200);
    assert_eq!(from_jobs(&format!("{comment}  a: {{steps: [{{run: jest}}]}}")), ["jest"]);
}

#[test]
fn a_step_says_what_it_needs_first() {
    let workflow = "on: push\njobs: {a: {services: {db: {image: a}}, steps: [{run: pytest}]}}";
    let report = crate::report::markdown(&scanned(&[(WORKFLOW, workflow), ("main.tf", "")]));
    assert!(report.contains("`pytest` (test). CI starts a service for it"), "{report}");
    assert!(report.contains("`terraform validate` (lint). Initialize"), "{report}");
}

#[test]
#[rustfmt::skip]
fn ci_speaks_against_what_other_sources_offer() {
    let steps = |steps: &str| format!("on: pull_request\njobs: {{a: {{steps: {steps}}}}}");
    let live = steps("[{task: DotNetCoreCLI@2, inputs: {command: test, projects: '**/*Tests.csproj'}, env: {ConnectionStrings__Crm: $(crm)}}]");
    let (lints, in_web) = (steps("[{run: eslint .}]"), steps("[{run: jest, working-directory: web}]"));
    let package = r#"{"scripts": {"test": "jest", "build": "vite build"}}"#;
    check_steps(&[
        // Its own command cannot be run as it stands, but the bare runner would reach the same system.
        (&[("A.sln", ""), ("a/ATests.csproj", ""), ("b/BTests.csproj", ""), (WORKFLOW, &live)], &["dotnet build"]),
        (&[("pytest.ini", ""), ("test_a.py", ""), (WORKFLOW, "on: push\njobs: {a: {environment: dev, steps: [{run: flake8}, {run: pytest -m live}]}}"), (".flake8", "")], &["flake8"]),
        (&[("package.json", package), ("a.test.js", ""), (WORKFLOW, "on: push\nenv: {DATABASE_URL: '${{ secrets.DB }}'}\njobs: {a: {steps: [{run: npx jest}]}}")], &["npm run build"]),
        (&[("A.sln", ""), ("ATests.csproj", ""), (WORKFLOW, &steps("[{run: dotnet test A.sln --filter Category=Live}]"))], &["dotnet build A.sln"]),
        (&[("pom.xml", ""), ("docs/go.mod", ""), (WORKFLOW, &steps("[{run: mvn verify}]"))], &["mvn verify"]),
        (&[("Cargo.toml", ""), (".github/workflows/deploy.yml", &steps("[{run: cargo publish}]"))], &["cargo clippy --all-targets", "cargo test", "cargo build"]),
        // Tests that CI does not run are still worth running.
        (&[("a/package.json", package), ("a/a.test.js", ""), ("b/package.json", package), ("b/a.test.js", ""), (WORKFLOW, &steps("[{run: npm test, working-directory: a}]"))], &["cd a && npm test", "cd b && npm test", "cd b && npm run build"]),
        (&[("Cargo.toml", ""), ("scripts/verify-tag.py", ""), (WORKFLOW, &steps("[{run: markdownlint .}]"))], &["markdownlint .", "cargo test"]),
        (&[("pytest.ini", ""), ("docs/a.py", ""), ("AGENTS.md", "Run `pytest`."), (WORKFLOW, &steps("[{run: pytest docs}]"))], &["pytest", "pytest docs"]),
        (&[("package.json", r#"{"scripts": {"lint:a": "eslint .", "lint:b": "stylelint ."}}"#), (WORKFLOW, &steps("[{run: npm run -s lint:a}, {run: npm run -s lint:b}]"))], &["npm run -s lint:a", "npm run -s lint:b"]),
        (&[("package.json", package), ("a.js", ""), (WORKFLOW, &lints)], &["eslint ."]),
        (&[("package.json", package), ("a.test.js", ""), (WORKFLOW, &lints)], &["eslint .", "npm test"]),
        (&[("package.json", "{}"), ("site/package.json", package), ("a.js", ""), (WORKFLOW, &lints)], &["eslint ."]),
        (&[("A.sln", ""), ("B.csproj", ""), ("AGENTS.md", "Run `dotnet test`."), (WORKFLOW, &steps("[{run: dotnet test A.sln}]"))], &["dotnet test A.sln"]),
        (&[("pubspec.yaml", ""), ("AGENTS.md", "Run `fvm flutter test`."), (WORKFLOW, &steps("[{run: flutter test}]"))], &["fvm flutter test"]),
        // Only the tools that pre-commit runs.
        (&[("pyproject.toml", "[tool.pyright]"), (".pre-commit-config.yaml", "repos: [{repo: a/flake8}]"), (WORKFLOW, &steps("[{uses: pre-commit/action@v3}]"))], &["flake8"]),
        (&[("web/package.json", "{}"), ("AGENTS.md", "From web, run `jest`."), (WORKFLOW, &in_web)], &["cd web && jest"]),
    ]);
}
