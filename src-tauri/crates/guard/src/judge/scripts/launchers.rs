//! Programs that start another in the same folder and with the same variables, perhaps with more
//! from a file: `npx prisma`, `bundle exec rails`, `python -m alembic`, `dotenv -e .env.live -- psql`.

use remit_model::is_one_of;
use remit_shell::{Arguments, Call, Computer, Value, Word};
use remit_tasks::parse_leading_flags;

use super::disk::Disk;
use crate::programs::runs_code;
use crate::tools::Tools;

/// The flags of `node`, `python` and their kind that take a value.
const INTERPRETER_FLAGS: &str =
    "-r|--require|--import|--loader|--env-file*|--tsconfig|-P|--project|-W|-X|-I|-d|-C";

/// `None` if the call is no launcher, or is given no command.
pub(super) fn launched_by(tools: Tools, call: &Call, disk: &Disk) -> Option<Call> {
    let program = call.program()?;
    if runs_code(&program) {
        let (flags, command) = interpreted(call);
        let first = program_of_package(tools, command.first()?);
        let mut files = flags.values("--env-file*");
        let mut inner = if first.program().is_some_and(|it| tools.named(&it).is_some()) {
            call.launching([&[first], &command[1..]].concat())
        } else {
            files.first()?;
            let inline = flags.has("-e|-p|--eval").then(|| Word::new("-e"));
            call.launching(call.words[..1].iter().cloned().chain(inline).chain(command).collect())
        };
        // The last file wins.
        files.reverse();
        files.retain(|file| disk.may_have(call, file));
        load_variables(&mut inner, &files, false, disk);
        return Some(inner);
    }
    let texts = texts(call.arguments());
    let flags = remit_shell::launched_command(&program, &texts)?;
    let mut command = last_words(call, flags.command().len());
    // Python's dotenv has a verb, and lets the file win.
    let is_python_dotenv = program == "dotenv" && command.first()?.text == "run";
    if is_python_dotenv {
        command = command[1..].iter().skip_while(|it| it.text.starts_with('-')).cloned().collect();
    }
    if let Some(text) = flags.values("-c|--call").first().filter(|_| program.ends_with('x')) {
        command = ["sh", "-c", text].map(Word::new).into();
    }
    let first = program_of_package(tools, command.first()?);
    command[0] = first;
    if command[0].text.ends_with(".py") {
        command.insert(0, Word::new("python"));
    }
    let mut inner = call.launching(command);
    flags.values("--directory").iter().for_each(|folder| inner.change_directory(folder));
    let overrides = match &*program {
        "env-cmd" => !flags.has("--no-override"),
        _ => is_python_dotenv || flags.has("-o|--override|--overload"),
    };
    let mut files = variable_files(&program, &flags);
    if flags.has("-c") && program == "dotenv" {
        files.retain(|file| disk.may_have(&inner, file));
    }
    if files.is_empty()
        && is_one_of("dotenv*|env-cmd|pipenv", &program)
        && disk.may_have(&inner, ".env")
    {
        files.push(".env".to_owned());
    }
    load_variables(&mut inner, &Vec::from_iter(files.iter().map(|it| &**it)), overrides, disk);
    let given = match &*program {
        "dotenv" => flags.values("-v"),
        "dotenvx" => flags.values("-e|--env"),
        _ => Vec::new(),
    };
    for (name, value) in given.iter().filter_map(|text| text.split_once('=')) {
        inner.export(name, Word::new(value));
    }
    // These choose among sets of variables, in files that are not read.
    if (program == "env-cmd" && flags.has("-e|--environments")) || flags.has("--convention") {
        inner.forget_variables();
    }
    Some(inner)
}

/// An interpreter's own flags, and its file or module with the arguments for that.
pub(super) fn interpreted(call: &Call) -> (Arguments<'_>, Vec<Word>) {
    let mut texts = texts(call.arguments());
    if texts.len() > 1 && is_one_of("run|watch", texts[0]) {
        texts.remove(0);
    }
    let flags = parse_leading_flags(&texts, INTERPRETER_FLAGS);
    let command = last_words(call, flags.command().len());
    (flags, command)
}

pub(super) fn texts(words: &[Word]) -> Vec<&str> {
    words.iter().map(|word| word.text.as_str()).collect()
}

fn last_words(call: &Call, count: usize) -> Vec<Word> {
    call.words[call.words.len() - count..].to_vec()
}

/// `wrangler@3`, `@acme/cli`, `alembic==1.13` and `netlify-cli` name a package, and not its program.
fn program_of_package(tools: Tools, word: &Word) -> Word {
    let is_path = !word.text.starts_with('@') && word.text.contains(['/', '\\']);
    if is_path || word.known().is_none() {
        return word.clone();
    }
    let last_part = word.text.rsplit('/').next().unwrap_or_default();
    let name = last_part.split(['@', '=']).next().unwrap_or_default();
    let short = name.trim_end_matches("-cli").trim_end_matches("-tools").trim_start_matches("aws-");
    Word::new([name, short].into_iter().find(|it| tools.named(it).is_some()).unwrap_or(name))
}

/// The first to set a variable wins.
fn variable_files(program: &str, flags: &Arguments) -> Vec<String> {
    let file_flags = match program {
        "dotenv" => "-e|-f|--file",
        "dotenvx" | "env-cmd" => "-f|--file|--env-file",
        _ => "--env-file",
    };
    let named = flags.values(file_flags).into_iter().flat_map(|list| list.split(','));
    let mut files: Vec<String> = named.map(str::to_owned).collect();
    if program == "dotenv" && flags.has("-c") {
        let stage = flags.values("-c").concat();
        let bases = if files.is_empty() { vec![".env".to_owned()] } else { files };
        let endings = [format!(".{stage}.local"), ".local".into(), format!(".{stage}"), "".into()];
        files = bases
            .iter()
            .flat_map(|base| endings.iter().map(move |it| format!("{base}{it}")))
            .collect();
    }
    // For these the last wins.
    if program == "uv" {
        files.reverse();
    }
    files
}

/// Unless the files `override`, a variable that is already set keeps its value. A file that cannot
/// be read may set anything.
pub(super) fn load_variables(call: &mut Call, files: &[&str], overrides: bool, disk: &Disk) {
    for file in files {
        let Some(variables) = disk.variables_in(call, file) else { return call.forget_variables() };
        for (name, value) in variables {
            let is_unset = match call.variable(&name) {
                Value::Inherited => disk.surroundings.variable(&name).is_none(),
                value => value == Value::Unset,
            };
            if overrides || is_unset {
                call.export(&name, Word::new(value));
            }
        }
    }
}
