//! What Remit may ask of a CLI: the allow-list and the child's environment.

use std::path::{Path, PathBuf};

use remit_model::is_guid;

use super::Failure;

pub struct Program {
    pub name: &'static str,
    /// The allow-list. The consent dialog shows this same list.
    pub shapes: &'static [&'static Shape],
    pub set_env: &'static [(&'static str, &'static str)],
    pub remove_env: &'static [&'static str],
    /// Most calls in flight at once.
    pub parallel: usize,
    /// Where its own installers put it, each as a variable and a path below it.
    pub install_folders: &'static [(&'static str, &'static str)],
    /// How to start the file that the search found.
    pub invocation: fn(&Path) -> Invocation,
}

impl Program {
    /// One entry of the allow-list, whole.
    pub fn describe(&self, shape: &Shape) -> String {
        let file = shape.file.map(|text| format!("\n{{file}} holds: {text}"));
        format!("{} {}{}", self.name, shape.template, file.unwrap_or_default())
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Invocation {
    pub file: PathBuf,
    pub leading_args: &'static [&'static str],
}

impl Invocation {
    pub fn direct(file: &Path) -> Self {
        Self { file: file.to_owned(), leading_args: &[] }
    }

    /// Whether an argument reaches the program as it is. Windows starts a batch file through
    /// cmd.exe, for which Rust puts `R&D` in quotes. These characters act even inside them.
    pub(super) fn can_take(&self, argument: &str) -> bool {
        let is_batch = Self::is_launcher(&self.file)
            || self.file.extension().is_some_and(|it| it.eq_ignore_ascii_case("bat"));
        !(is_batch && argument.contains(['"', '%', '!', '^']))
    }

    /// A Windows `.cmd` file, whose arguments cmd.exe would read again.
    pub fn is_launcher(file: &Path) -> bool {
        file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cmd"))
    }
}

/// One whole command. Arguments are split at spaces before any `{slot}` is filled, so a value
/// can never become a second argument. A final `{slot}...` takes any number of values, and a
/// final `[--flag {slot}]` takes one or none. With quotes, `[--flag "{slot}"]` takes a name that
/// the user chose, which may hold any visible character.
pub struct Shape {
    pub purpose: &'static str,
    pub template: &'static str,
    pub slots: &'static [Slot],
    /// Set for this command only, over the program's.
    pub env: &'static [(&'static str, &'static str)],
    /// An XML query, written to a private temporary file, whose path takes the place of `{file}`.
    pub file: Option<&'static str>,
}

pub struct Slot {
    pub name: &'static str,
    /// What it stands for, and what `accepts` lets through.
    pub means: &'static str,
    pub accepts: fn(&str) -> bool,
}

impl Slot {
    pub const fn guid(name: &'static str, means: &'static str) -> Self {
        Self { name, means, accepts: is_guid }
    }

    /// `floor` is the check that holds whatever the slot accepts.
    fn checked<'a>(&self, value: &'a str, floor: fn(&str) -> bool) -> Result<&'a str, Failure> {
        let is_safe = floor(value) && (self.accepts)(value);
        is_safe.then_some(value).ok_or(Failure::UnsafeValue(self.name))
    }
}

/// All that a value may hold beside letters and digits.
pub const PUNCTUATION: &str = " $+,-./:=@_~";

/// One value, and nothing that cmd.exe would act on.
fn is_inert(value: &str) -> bool {
    let value = value.strip_prefix("https://").unwrap_or(value);
    is_one_value(value) && value.chars().all(|c| c.is_alphanumeric() || PUNCTUATION.contains(c))
}

/// One line that is not a flag, and not a file reference (`@file`, `key=@file`, `file://`).
fn is_one_value(value: &str) -> bool {
    !value.is_empty()
        && !value.starts_with(['-', '@', ' '])
        && !value.ends_with(' ')
        && !value.contains("=@")
        && !value.contains("://")
        && !value.contains(char::is_control)
}

impl Shape {
    pub const fn new(
        purpose: &'static str,
        template: &'static str,
        slots: &'static [Slot],
    ) -> Self {
        Self { purpose, template, slots, env: &[], file: None }
    }

    /// The arguments, with one value per slot in the order of `slots`.
    pub fn fill(&self, values: &[&str]) -> Result<Vec<String>, Failure> {
        let mut args: Vec<String> = self.template.split(' ').map(str::to_owned).collect();
        let mut values = values.iter();
        for slot in self.slots {
            let marker = format!("{{{}}}", slot.name);
            if args.pop_if(|last| *last == format!("{marker}...")).is_some() {
                for value in values.by_ref() {
                    args.push(slot.checked(value, is_inert)?.to_owned());
                }
            } else if let Some(last) =
                args.pop_if(|last| last.replace('"', "") == format!("{marker}]"))
            {
                let flag = args.pop().unwrap_or_default().replace('[', "");
                let floor = if last.starts_with('"') { is_one_value } else { is_inert };
                if let Some(value) = values.next() {
                    args.extend([flag, slot.checked(value, floor)?.to_owned()]);
                }
            } else {
                let value = slot.checked(values.next().ok_or(Failure::NotAllowed)?, is_inert)?;
                args.iter_mut().for_each(|arg| *arg = arg.replace(&marker, value));
            }
        }
        match values.next() {
            Some(_) => Err(Failure::NotAllowed),
            None => Ok(args),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ANYTHING: Slot = Slot { name: "name", means: "", accepts: |_| true };
    const ID: &str = "0b1f6471-1bf0-4dda-aec3-111122223333";
    static SHOW: Shape =
        Shape::new("", "show /x/{id} {name}...", &[Slot::guid("id", ""), ANYTHING]);
    static ONE: Shape = Shape::new("", "show {name}", &[ANYTHING]);

    #[test]
    fn fills_slots_and_a_repeated_tail() {
        assert_eq!(SHOW.fill(&[ID]).unwrap(), ["show", &format!("/x/{ID}")]);
        assert_eq!(SHOW.fill(&[ID, "a=1", "b"]).unwrap()[2..], ["a=1", "b"]);
    }

    #[test]
    fn leaves_out_an_optional_flag_that_has_no_value() {
        static AS: Shape = Shape::new("", "show [--as {name}]", &[ANYTHING]);
        assert_eq!(AS.fill(&[]).unwrap(), ["show"]);
        assert_eq!(AS.fill(&["ann"]).unwrap(), ["show", "--as", "ann"]);
        assert_eq!(AS.fill(&["-x"]), Err(Failure::UnsafeValue("name")));
    }

    #[test]
    fn a_quoted_slot_takes_any_visible_name_but_no_flag_or_file() {
        static AS: Shape = Shape::new("", r#"show [--as "{name}"]"#, &[ANYTHING]);
        assert_eq!(AS.fill(&[]).unwrap(), ["show"]);
        for name in ["R&D/Admin", "Dev (EU) #2", "O'Neil", "a|b", "100%", "{name}"] {
            assert_eq!(AS.fill(&[name]).unwrap(), ["show", "--as", name]);
        }
        for name in ["", "-x", "@file", "file://x", "a\nb", "a\0b"] {
            assert_eq!(AS.fill(&[name]), Err(Failure::UnsafeValue("name")), "{name:?}");
        }
    }

    #[test]
    fn a_batch_file_gets_nothing_that_acts_inside_quotes() {
        let takes = |file: &str, name| Invocation::direct(Path::new(file)).can_take(name);
        for name in ["a\"&b", "%PATH%", "!PATH!", "a^b"] {
            assert!(takes("aws.exe", name) && !takes("aws.CMD", name) && !takes("aws.bat", name));
        }
        assert!(takes("aws.cmd", "R&D/Admin (EU) <a|b>"));
    }

    #[test]
    fn a_name_stays_one_argument() {
        for value in ["my profile", "本番", "ann@fabrikam.example", "https://fab.example/"] {
            assert_eq!(ONE.fill(&[value]).unwrap(), ["show", value]);
        }
    }

    #[test]
    fn refuses_too_few_and_too_many_values() {
        assert_eq!(ONE.fill(&[]), Err(Failure::NotAllowed));
        assert_eq!(ONE.fill(&["a", "b"]), Err(Failure::NotAllowed));
    }

    #[test]
    fn refuses_unsafe_values_whatever_the_slot_accepts() {
        let unsafe_values = [
            "",
            "-x",
            "@file",
            "k=@file",
            "file://x",
            " -x",
            "https://-x",
            "http://x",
            "a&b",
            "a|b",
            "%PATH%",
            "a\nb",
            "a\"b",
            "a'b",
            "(a)",
            "a^b",
            "a>b",
            "a!b",
            "{id}",
        ];
        for value in unsafe_values {
            assert_eq!(ONE.fill(&[value]), Err(Failure::UnsafeValue("name")), "{value:?}");
        }
        assert_eq!(SHOW.fill(&["../tenants"]), Err(Failure::UnsafeValue("id")));
    }
}
