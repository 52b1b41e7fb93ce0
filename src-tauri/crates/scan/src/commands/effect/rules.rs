//! What well-known programs do.
//!
//! A pattern is a program, its leading subcommands and flags that must be present, each with
//! alternatives after `|`. A final `*` matches any ending. The longest pattern that fits decides.

use super::super::Effect::{self, Check, NeedsCredentials, NeverEnds, Unknown, Writes};
use super::super::Purpose::{self, Build, EndToEnd, FormatCheck, Lint, Test, Typecheck};

/// The stack that the patterns belong to (empty for any), their purpose and their effect.
pub(super) type Group = (&'static str, Option<Purpose>, Effect, &'static str);

/// Programs that only look or print. They are no check by themselves.
pub(super) const INERT: &str = ": [ [[ true false echo printf exit return set unset export local \
        declare readonly cd pushd popd pwd shift shopt trap wait sleep test command type which \
        hash dirname basename realpath readlink date uname nproc mktemp mkdir ls cat head tail wc \
        sort uniq tr cut sed find tput env printenv id whoami getopts break continue seq expr \
        column rev";

#[rustfmt::skip]
pub(super) const GROUPS: &[Group] = &[
    ("", None, Check, "grep|egrep|fgrep|rg|diff|cmp|jq|sha256sum|shasum, \
        git diff|status|ls-files|rev-parse|log|describe|show|grep|rev-list|merge-base|\
        check-ignore, bash|sh|zsh -n"),
    ("", Some(Lint), Check, "shellcheck|yamllint|markdownlint|markdownlint-cli|markdownlint-cli2|\
        actionlint|hadolint|codespell|typos|cspell|vale|zizmor|editorconfig-checker|\
        validate-pyproject|check-jsonschema, buf|taplo|spectral|sqlfluff|reuse|helm lint, \
        taplo check, semgrep scan, claude plugin validate"),
    ("", Some(FormatCheck), Check, "prettier|oxfmt --check|-c|-l|--list-different, dprint check, \
        shfmt -d|-l, taplo fmt|format --check, mdformat|stylua --check, clang-format --dry-run|-n"),
    ("", Some(FormatCheck), Writes, "prettier --write|-w, oxfmt|mdformat|stylua, \
        dprint|taplo fmt|format, shfmt -w, clang-format -i"),
    ("", Some(Test), Check, "bats|ctest"),
    ("", Some(Build), Check, "cc|gcc|g++|clang|clang++, cmake --build, mkdocs|mdbook build, \
        sphinx-build"),
    ("", None, Writes, "rm|rmdir|rimraf|del|del-cli|premove|mv|cp|cpy|cpx|copyfiles|shx|touch|tee|\
        chmod|chown|ln|install|patch|tar|unzip|zip|rsync|dd|truncate|husky|dropdb|createdb, \
        git add|commit|checkout|switch|restore|reset|clean|stash|apply|merge|rebase|tag|clone|\
        submodule|rm|mv|init|config, apt|apt-get|brew|dnf|yum|apk|choco|winget|rustup|gem|conda|\
        mise|asdf, pre-commit|prek|lefthook install, docker|podman build|rm|rmi|pull|buildx"),
    ("", Some(Lint), Writes, "pre-commit|prek run, lint-staged, sqlfluff fix"),
    ("", None, NeverEnds, "nodemon|watchexec|entr|air|reflex|chokidar|onchange|watchman|\
        inotifywait|fswatch|serve|http-server|live-server|browser-sync|foreman|overmind|honcho|\
        ngrok|less|more|vi|vim|nano|yes|sphinx-autobuild, \
        mkdocs|mdbook|hugo|jekyll serve|server|watch, docker-compose up, docker compose up"),
    ("", None, Writes, "docker-compose up -d|--detach, docker compose up -d|--detach"),
    ("", None, NeedsCredentials, "aws|az|azd|gcloud|gsutil|bq|gh|glab|pac|kubectl|oc|ssh|scp|sftp|\
        op|doppler|infisical|vault|aws-vault|chamber|sops|vercel|netlify|firebase|flyctl|fly|\
        heroku|railway|supabase|serverless|sls|pulumi|cdk|sst|eas|snyk|sonar-scanner|codecov|\
        coveralls|chromatic|percy|sentry-cli|semantic-release|release-it|twine|goreleaser|\
        ansible-playbook|psql|mysql|databricks|dbt|sf|sfdx|stripe|gh-pages, git push|pull|fetch, \
        docker|podman push|login, helm install|upgrade|test|uninstall, sam deploy|sync|validate"),

    ("node", Some(Lint), Check, "eslint|oxlint|stylelint|tslint|xo|standard|jshint|knip|publint|\
        attw|depcheck|madge|depcruise|htmlhint|remark|ember-template-lint, biome check|lint|ci, \
        next|ng|expo lint, vue-cli-service lint --no-fix, deno lint, \
        syncpack lint|list-mismatches, manypkg check"),
    ("node", Some(Lint), Writes, "vue-cli-service lint"),
    ("node", Some(FormatCheck), Check, "biome format, deno fmt --check"),
    ("node", Some(FormatCheck), Writes, "deno fmt"),
    ("node", Some(Typecheck), Check, "tsc|tsgo|vue-tsc|svelte-check|tsd, astro|deno|flow check, \
        nuxt|nuxi typecheck"),
    ("node", Some(Test), Check, "jest|mocha|ava|tap|tape|uvu|jasmine|qunit, vitest run, \
        vitest --run|--watch=false|--no-watch, bun|deno test, node|tsx --test, \
        karma start --single-run, ng test --watch=false|--no-watch, \
        react-scripts|craco test --watchAll=false, vue-cli-service test:unit"),
    ("node", Some(Test), NeverEnds, "vitest|karma, ng|react-scripts|craco test"),
    ("node", Some(EndToEnd), Check, "playwright test, cypress run, wdio"),
    ("node", Some(Build), Check, "tsup|tsdown|unbuild|esbuild|rollup|rolldown|webpack|rspack|swc|\
        babel|microbundle|svelte-package|postcss|tailwindcss|sass|ncc, \
        vite|next|nuxt|nuxi|astro|ng|nest|remix|react-router|gatsby|parcel|react-scripts|craco|\
        vue-cli-service|storybook|docusaurus|vitepress|rsbuild|bun|wrangler|tauri|pcf-scripts \
        build, wrangler deploy --dry-run, wrangler pages functions build"),
    ("node", None, Check, "svelte-kit|astro sync, npm|pnpm|yarn ls|list|why, node --check|-c"),
    ("node", None, Writes, "npm|pnpm|yarn|bun install|i|ci|add|remove|uninstall|update|up|upgrade|\
        link|dedupe|prune|rebuild|version|init|create|pack, npm audit fix, \
        playwright|cypress install|install-deps, \
        prisma|drizzle-kit|knex|sequelize|typeorm|changeset|graphql-codegen|openapi-ts|\
        patch-package, wrangler types"),
    ("node", None, NeverEnds, "vite|parcel|ts-node-dev|webpack-dev-server|electron|\
        start-storybook, webpack|rspack|ng|vue-cli-service|docusaurus serve, \
        next|nuxt|nuxi|astro|remix|react-router|storybook|vitepress|wrangler|tauri|rsbuild|vercel|\
        netlify dev|preview, next|nest|expo|react-scripts|craco|docusaurus|react-native|\
        pcf-scripts start, gatsby develop, cypress open, tsx watch, \
        playwright show-report|codegen"),
    ("node", None, NeedsCredentials, "wrangler, \
        npm|pnpm|yarn|bun|lerna|changeset|vsce|jsr publish|login"),

    ("python", Some(Lint), Check, "flake8|pylint|pycodestyle|pyflakes|pydocstyle|bandit|vulture|\
        deptry|lint-imports|interrogate, ruff check, poetry check, uv lock --check|--locked"),
    ("python", Some(FormatCheck), Check, "ruff format --check|--diff, black --check|--diff, \
        isort --check|--check-only|-c|--diff, yapf --diff|-d"),
    ("python", Some(FormatCheck), Writes, "ruff format, \
        black|isort|yapf|autopep8|autoflake|pyupgrade|docformatter, hatch fmt"),
    ("python", Some(Typecheck), Check, "mypy|pyright|basedpyright|pytype, ty|pyrefly|pyre check"),
    ("python", Some(Test), Check, "pytest|py.test|unittest|nose2|doctest, \
        hatch|manage.py|django-admin test"),
    ("python", Some(Build), Check, "uv|poetry|pdm|hatch|flit|maturin build, pyproject-build"),
    ("python", None, Check, "coverage report|combine|xml|html|json, \
        py_compile|compileall|json.tool, twine|manage.py check, manage.py makemigrations --check"),
    ("python", None, Writes, "pip|pip3|pipx|pipenv|poetry|pdm install|uninstall|add|remove|update|\
        lock|sync, uv sync|add|remove|lock|pip|venv|tool|python, \
        alembic|venv|pip-compile|pip-sync, coverage erase, maturin develop, \
        manage.py migrate|makemigrations|flush|loaddata|collectstatic"),
    ("python", None, NeverEnds, "uvicorn|gunicorn|hypercorn|daphne|celery|jupyter|ptw|pytest-watch|\
        http.server, flask|streamlit|fastapi run|dev, manage.py runserver|shell"),
    ("python", None, NeedsCredentials, "uv|poetry|pdm|hatch|flit|maturin publish"),

    ("rust", Some(Lint), Check, "cargo clippy|machete|shear|udeps|audit, cargo deny check"),
    ("rust", Some(FormatCheck), Check, "cargo fmt --check, rustfmt --check"),
    ("rust", Some(FormatCheck), Writes, "cargo fmt, rustfmt"),
    ("rust", Some(Typecheck), Check, "cargo check|c"),
    ("rust", Some(Test), Check, "cargo test|t|llvm-cov|tarpaulin, cargo nextest run, \
        cargo insta test --check"),
    ("rust", Some(Test), Writes, "cargo insta test"),
    ("rust", Some(Build), Check, "cargo build|b"),
    ("rust", None, Check, "cargo doc|metadata|tree"),
    ("rust", None, Writes, "cargo install|binstall|add|remove|update|clean|fix|insta"),
    ("rust", None, NeverEnds, "cargo watch|fuzz, bacon"),
    ("rust", None, NeedsCredentials, "cargo publish|login|release"),

    ("go", Some(Lint), Check, "go vet, golangci-lint run, \
        staticcheck|golint|revive|govulncheck|gosec|errcheck, go mod tidy -diff"),
    ("go", Some(FormatCheck), Check, "gofmt|gofumpt|goimports, golangci-lint fmt --diff|-d"),
    ("go", Some(FormatCheck), Writes, "go|golangci-lint fmt"),
    ("go", Some(Test), Check, "go test, gotestsum|ginkgo"),
    ("go", Some(Build), Check, "go build"),
    ("go", None, Check, "go list|env|version, go mod verify, go tool cover"),
    ("go", None, Writes, "go install|get|generate|mod|clean|fix|work, \
        mockery|mockgen|controller-gen|protoc, buf generate"),
    ("go", None, NeverEnds, "ginkgo watch"),

    ("ruby", Some(Lint), Check, "rubocop|standardrb|brakeman|reek|erb_lint|erblint|haml-lint"),
    ("ruby", Some(Typecheck), Check, "srb tc, steep check"),
    ("ruby", Some(Test), Check, "rspec"),
    ("ruby", None, Writes, "bundle install|update|add"),
    ("ruby", None, NeverEnds, "guard|puma|rackup|sidekiq|irb"),

    ("dotnet", Some(FormatCheck), Check, "dotnet format --verify-no-changes, \
        dotnet csharpier check, dotnet csharpier --check"),
    ("dotnet", Some(FormatCheck), Writes, "dotnet format|csharpier"),
    ("dotnet", Some(Test), Check, "dotnet test"),
    ("dotnet", Some(Build), Check, "dotnet build"),
    ("dotnet", None, Check, "dotnet restore"),
    ("dotnet", None, Writes, "dotnet ef|add|remove|new|clean|tool|publish|pack|workload"),
    ("dotnet", None, NeverEnds, "dotnet watch, aspire run"),
    ("dotnet", None, NeedsCredentials, "dotnet nuget push"),

    ("terraform", Some(Lint), Check, "terraform|tofu validate, tflint|tfsec|checkov"),
    ("terraform", Some(FormatCheck), Check, "terraform|tofu fmt -check|--check"),
    ("terraform", Some(FormatCheck), Writes, "terraform|tofu fmt"),
    ("terraform", None, Writes, "terraform|tofu init -backend=false, terraform-docs"),
    ("terraform", Some(Test), NeedsCredentials, "terraform|tofu test"),
    ("terraform", None, NeedsCredentials, "terraform|tofu|terragrunt"),
    ("bicep", Some(Lint), Check, "bicep lint, az bicep lint"),
    ("", Some(Lint), Check, "cfn-lint|ansible-lint|kubeconform"),
    ("power-platform", Some(Lint), NeedsCredentials, "pac solution check"),

    ("php", Some(Lint), Check, "phpcs|psalm, phpstan analyse|analyze, pint --test"),
    ("php", Some(Test), Check, "phpunit|pest"),
    ("elixir", Some(Lint), Check, "mix credo"),
    ("elixir", Some(FormatCheck), Check, "mix format --check-formatted"),
    ("elixir", Some(Test), Unknown, "mix test"),
    ("swift", Some(Lint), Check, "swiftlint"),
    ("swift", Some(Test), Check, "swift test"),
    ("swift", Some(Build), Check, "swift build"),
    ("dart", Some(Lint), Check, "dart|flutter analyze"),
    ("dart", Some(Test), Check, "dart|flutter test"),
];

/// Each word after these programs is a goal of its own, judged as `program goal`.
#[rustfmt::skip]
pub(super) const GOALS: &[Group] = &[
    ("java", Some(Test), Check, "mvn test|verify, \
        gradle test|check|testDebug*|testRelease*|jvmTest|allTests"),
    ("java", Some(Build), Check, "mvn compile|test-compile|package, \
        gradle build|assemble*|compile*|classes|jar"),
    ("java", Some(Lint), Check, "mvn validate|checkstyle:check|pmd:check|spotbugs:check, \
        gradle lint|lintDebug|detekt|checkstyle*|pmd*|spotbugs*|apiCheck|ktlintCheck"),
    ("java", Some(FormatCheck), Check, "mvn spotless:check|spring-javaformat:validate|fmt:check, \
        gradle spotlessCheck|checkFormat|ktfmtCheck"),
    ("java", Some(FormatCheck), Writes, "mvn spotless:apply|spring-javaformat:apply|fmt:format, \
        gradle spotlessApply|format|ktlintFormat|ktfmtFormat"),
    ("java", None, Writes, "mvn clean|install|versions:*|flyway:*|liquibase:*, \
        gradle clean|install*|publishToMavenLocal|apiDump|wrapper|flyway*"),
    ("java", None, NeverEnds, "mvn spring-boot:run|quarkus:dev|jetty:run, \
        gradle bootRun|quarkusDev"),
    ("java", None, NeedsCredentials, "mvn deploy|release:*|sonar:*, gradle publish*|sonar*|jib"),
    ("ruby", Some(Test), Check, "rake|rails test|spec|test:units|test:models|test:controllers|\
        test:unit"),
    ("ruby", Some(Lint), Check, "rake|rails rubocop|standard|zeitwerk:check"),
    ("ruby", None, Writes, "rake|rails db:*|test:db|test:prepare|generate|g|install|assets:*|\
        rubocop:*|standard:fix"),
    ("ruby", None, NeverEnds, "rails server|s|console|c"),
    ("ruby", None, NeedsCredentials, "rake release"),
];

/// These make a command worse, whatever else it says. `*` stands for any program that is not inert.
#[rustfmt::skip]
pub(super) const FLAGS: &[(Effect, &str)] = &[
    (Writes, "* --fix|-fix|--fix-*|--autofix|--write|--write-changes|--write-locks|--apply|\
        --apply-unsafe|--in-place|--inplace|--overwrite|--init|--add-noqa|--install-types|\
        --createstub|--suppress-all|--prune-suppressions, \
        * --update*|-update*|--snapshot-update|--test-update-snapshots|--inline-snapshot|--accept*|\
        --bless|--regen*|-regen*|--force-regen|--record*|--vcr-record*|--rewrite*|-rewrite*|\
        -golden|--generate-baseline, * --autocorrect*|--auto-correct*|--safe-auto-correct|\
        --auto-gen-config, jest|vitest|ava|playwright|bun|react-scripts -u, \
        rubocop|erb_lint|erblint|haml-lint -a|-A|-x, \
        gofmt|gofumpt|goimports|prettier|shfmt|codespell|typos -w, go env -w, \
        sed|perl|clang-format|yapf -i, markdownlint|markdownlint-cli -f, remark|sort -o|--output, \
        find -delete|-fprint, tsc --clean, cmake --target, swiftlint autocorrect, \
        cargo audit fix, tap --snapshot, madge --image"),
    (Unknown, "dotnet -t:*|-target:*|--target:*|-p:Deploy*, dotnet build /t:*|/target:*|/p:Deploy*"),
    (NeverEnds, "* --watch*|-watch|--hot|--ui|--open|--serve|--inspect-brk|--inspect-wait|--pdb|\
        --looponfail|--continuous|--interactive, \
        tsc|tsgo|vue-tsc|rollup|rolldown|webpack|rspack|mocha|ava|vite|vitest|tsdown|babel|swc|\
        sass|postcss|tailwindcss|pyright|ruff|nest -w, pytest -f|--trace, tail -f|-F, \
        sleep infinity, playwright --debug, go test -fuzz, gradle -t, \
        ginkgo --until-it-fails, brakeman -I, esbuild --servedir, codespell -i"),
    (NeedsCredentials, "cypress --record, gradle --scan, semgrep ci, \
        pytest --live|--run-live|--remote-data"),
];
