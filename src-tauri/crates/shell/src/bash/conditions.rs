//! Whether a script's condition holds: `[ … ]`, `[[ … ]]`, `getopts` and the patterns of `case`.
//! `None` means that only running would tell.

use remit_model::Result;
use shuck_ast::{ConditionalExpr, Pattern, PatternPart};
use wildmatch::WildMatch;

use super::escapes::{Quoting, resolve};
use super::interpreter::Interpreter;
use crate::{Call, Word};

/// In bytes, of a pattern and of what it is held against.
const LONGEST_MATCHED: usize = 512;

impl Interpreter<'_> {
    /// `test`, or `[` without its brackets.
    pub(super) fn test(&self, words: &[Word]) -> Option<bool> {
        let texts: Vec<&str> = words.iter().map(certain).collect::<Option<_>>()?;
        match texts[..] {
            [] => Some(false),
            [text] => Some(!text.is_empty()),
            ["!", ..] => self.test(&words[1..]).map(|holds| !holds),
            ["-z", text] => Some(text.is_empty()),
            ["-n", text] => Some(!text.is_empty()),
            ["-f" | "-e" | "-r", path] => {
                self.computer?.is_file(&Call { state: self.state.clone(), ..Call::default() }, path)
            }
            [left, "=" | "==", right] => Some(left == right),
            [left, "!=", right] => Some(left != right),
            [left, operator, right] => {
                let order = left.parse::<i64>().ok()?.cmp(&right.parse().ok()?);
                match operator {
                    "-eq" => Some(order.is_eq()),
                    "-ne" => Some(order.is_ne()),
                    "-lt" => Some(order.is_lt()),
                    "-le" => Some(order.is_le()),
                    "-gt" => Some(order.is_gt()),
                    "-ge" => Some(order.is_ge()),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The inside of `[[ … ]]`.
    pub(super) fn conditional(&mut self, expression: &ConditionalExpr) -> Result<Option<bool>> {
        let source = self.source.clone();
        self.nested(|this| {
            Ok(match expression {
                ConditionalExpr::Parenthesized(inner) => this.conditional(&inner.expr)?,
                ConditionalExpr::Unary(unary) => match unary.op_span.slice(&source) {
                    "!" => this.conditional(&unary.expr)?.map(|holds| !holds),
                    operator => {
                        let operand = this.operand(&unary.expr)?;
                        this.test(&[Word::new(operator), operand])
                    }
                },
                ConditionalExpr::Binary(binary) => {
                    match (binary.op_span.slice(&source), &*binary.right) {
                        (operator @ ("&&" | "||"), right) => {
                            let sides = [this.conditional(&binary.left)?, this.conditional(right)?];
                            let deciding = Some(operator == "||");
                            if sides.contains(&deciding) {
                                deciding
                            } else {
                                sides[0].and(sides[1])
                            }
                        }
                        (operator, ConditionalExpr::Pattern(pattern)) => {
                            let left = this.operand(&binary.left)?;
                            this.fits(&left, pattern)?.map(|fits| fits != (operator == "!="))
                        }
                        (operator, right) => {
                            let (left, right) = (this.operand(&binary.left)?, this.operand(right)?);
                            this.test(&[left, Word::new(operator), right])
                        }
                    }
                }
                other => {
                    let operand = this.operand(other)?;
                    this.test(&[operand])
                }
            })
        })
    }

    fn operand(&mut self, expression: &ConditionalExpr) -> Result<Word> {
        match expression {
            ConditionalExpr::Word(word) => self.value(word),
            _ => Ok(Word::unknown()),
        }
    }

    /// Of all arithmetic, only the question whether arguments are left.
    pub(super) fn arithmetic(&mut self, text: &str) -> Result<Option<bool>> {
        let asks_for_arguments = ["(($#))", "(($#>0))"].contains(&&*text.replace([' ', '"'], ""));
        let count = self.lookup("#", false)?;
        Ok(certain(&count[0]).filter(|_| asks_for_arguments).map(|count| count != "0"))
    }

    pub(super) fn fits(&mut self, subject: &Word, pattern: &Pattern) -> Result<Option<bool>> {
        Ok(self.wildcard(pattern)?.and_then(|pattern| match pattern.to_string().as_str() {
            "*" => Some(true),
            _ => Some(pattern.matches(certain(subject)?)),
        }))
    }

    /// `None` outside a script, and for a pattern with more than text, `*` and `?`.
    pub(super) fn wildcard(&mut self, pattern: &Pattern) -> Result<Option<WildMatch>> {
        if !self.decides() {
            return Ok(None);
        }
        let (source, mut text) = (self.source.clone(), String::new());
        for part in &pattern.parts {
            let literal = match &part.kind {
                PatternPart::AnyString | PatternPart::AnyChar => {
                    text.push(if matches!(part.kind, PatternPart::AnyChar) { '?' } else { '*' });
                    continue;
                }
                PatternPart::Literal(literal) => {
                    Word::new(resolve(literal.as_str(&source, part.span), Quoting::None))
                }
                PatternPart::Word(word) => self.value(word)?,
                _ => return Ok(None),
            };
            let Some(literal) = certain(&literal) else { return Ok(None) };
            text.push_str(literal);
        }
        Ok((text.len() <= LONGEST_MATCHED).then(|| WildMatch::new(&text)))
    }

    /// Takes the next option, if each stands alone as in `-v -e prod` or `-eprod`.
    pub(super) fn getopts(&mut self, arguments: &[Word]) -> Option<bool> {
        let [letters, name] = arguments else { return None };
        let given = self.state.variables.get("@")?.items.clone();
        let mut next = match self.state.variables.get("OPTIND") {
            Some(index) => index.items.first()?.text.parse::<usize>().ok()?.checked_sub(1)?,
            None => 0,
        };
        let word = given.get(next).map_or(Some(""), certain)?;
        let option = word.strip_prefix('-').filter(|option| !option.is_empty());
        if let Some(option) = option {
            let (letter, attached) = option.split_at_checked(1)?;
            let takes_value = letters.known()?.split_once(letter)?.1.starts_with(':');
            let value = match (takes_value, attached) {
                (false, "") => Word::default(),
                (false, _) => return None,
                (true, "") => given.get(next + 1).filter(|value| !value.splits)?.clone(),
                (true, _) => Word::new(attached),
            };
            next += 1 + usize::from(takes_value && attached.is_empty());
            self.state.set(name.known()?, vec![Word::new(letter)], false);
            self.state.set("OPTARG", vec![value], false);
        }
        self.state.set("OPTIND", vec![Word::new((next + 1).to_string())], false);
        Some(option.is_some())
    }
}

/// A `*` may have stood for the names of files.
pub(super) fn certain(word: &Word) -> Option<&str> {
    word.known().filter(|text| text.len() <= LONGEST_MATCHED && !text.contains(['*', '?']))
}
