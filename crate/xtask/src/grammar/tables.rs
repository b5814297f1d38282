//! Writes the grammar's entries, and the pools that they index.

use std::fmt::Write;

use anyhow::Result;

use super::{Common, Grammar, HEADER, Instruction, Operand, OperandKind, SETS, joined};

/// Holds each distinct text, list of operands and availability once. The methods return Rust expressions.
#[derive(Default)]
struct Pools {
    texts: Vec<String>,
    operands: Vec<Vec<String>>,
    availabilities: Vec<String>,
}

/// The items before `item` in a pool, which gets it if it lacks it.
fn before<'p, T: PartialEq + Clone>(pool: &'p mut Vec<T>, item: &T) -> &'p [T] {
    if !pool.contains(item) {
        pool.push(item.clone());
    }
    &pool[..pool.iter().take_while(|&known| known != item).count()]
}

impl Pools {
    fn text(&mut self, text: &str) -> String {
        let start: usize = before(&mut self.texts, &text.into()).iter().map(String::len).sum();
        if text.is_empty() { "Text::EMPTY".into() } else { format!("Text::at({start}, {})", text.len()) }
    }

    fn operand(&mut self, constructor: &str, kind: &str, name: &str) -> String {
        format!("{constructor}(K::{kind}, {})", self.text(name))
    }

    fn list(&mut self, operands: Vec<String>) -> String {
        let start: usize = before(&mut self.operands, &operands).iter().map(Vec::len).sum();
        format!("List({start}, {})", operands.len())
    }

    fn operands(&mut self, operands: &[Operand]) -> String {
        let spelled = operands.iter().filter(|operand| !operand.kind.starts_with("IdResult")).map(|operand| {
            let constructor = match operand.quantifier.as_deref() {
                Some("?") => "optional",
                Some("*") => "many",
                _ => "one",
            };
            let name = operand.name.split([',', '\n']).next().unwrap_or_default().replace(['\'', '~'], "");
            self.operand(constructor, &operand.kind, name.trim())
        });
        let spelled = spelled.collect();
        self.list(spelled)
    }

    fn availability(&mut self, common: &Common) -> usize {
        let version = |text: &str| format!("Some(Version::new({}))", text.replace('.', ", "));
        let first = common.version.as_deref().unwrap_or("1.0");
        let availability = format!(
            "Availability {{ capabilities: &[{}], extensions: &{:?}, since: {}, until: {} }}",
            joined(&common.capabilities, |name| format!("C::{name}")),
            common.extensions,
            if first == "None" { "None".into() } else { version(first) },
            common.last_version.as_deref().map_or("None".into(), version),
        );
        before(&mut self.availabilities, &availability).len()
    }

    /// The fields that instructions and enumerants have alike.
    fn common(&mut self, name: &str, common: &Common, name_prefix: &str) -> String {
        let aliases: Vec<&str> = common.aliases.iter().map(|alias| &alias[name_prefix.len()..]).collect();
        let (name, aliases) = (self.text(&name[name_prefix.len()..]), self.text(&aliases.join(" ")));
        format!("name: {name}, aliases: {aliases}, availability: {}", self.availability(common))
    }

    fn instructions(&mut self, out: &mut String, table: &str, all: &[Instruction], name_prefix: &str) -> Result<()> {
        writeln!(out, "pub(super) static {table}: [Instruction; {}] = [", all.len())?;
        for instruction @ Instruction { opname, opcode, operands, common, .. } in all {
            let has = |kind| instruction.class.is_none() || operands.iter().any(|operand| operand.kind == kind);
            writeln!(
                out,
                "    /* {opname} */ Instruction {{ {}, number: {opcode}, class: Class::{}, has_type: {}, has_result: {}, \
                 operands: {} }},",
                self.common(opname, common, name_prefix),
                instruction.class(),
                has("IdResultType"),
                has("IdResult"),
                self.operands(operands),
            )?;
        }
        Ok(writeln!(out, "];\n")?)
    }

    fn kinds(&mut self, out: &mut String, kinds: &[&OperandKind]) -> Result<()> {
        writeln!(out, "pub(super) static KINDS: [KindInfo; {}] = [", kinds.len() + 1)?;
        for OperandKind { category, kind, enumerants } in kinds {
            writeln!(
                out,
                "    KindInfo {{ kind: K::{kind}, name: {kind:?}, category: Category::{category}, enumerants: &["
            )?;
            for enumerant in enumerants {
                let (name, value) = (&enumerant.enumerant, enumerant.number());
                let (common, parameters) =
                    (self.common(name, &enumerant.common, ""), self.operands(&enumerant.parameters));
                writeln!(
                    out,
                    "        /* {name} */ Enumerant {{ {common}, value: {value}, parameters: {parameters} }},"
                )?;
            }
            writeln!(out, "    ] }},")?;
        }
        Ok(writeln!(
            out,
            "    KindInfo {{ kind: K::Raw, name: \"Raw\", category: Category::Literal, enumerants: &[] }},\n];\n"
        )?)
    }

    /// Entries that the grammar does not list, but whose names must be in the pool.
    fn stand_ins(&mut self, out: &mut String) -> Result<()> {
        let words = self.operand("many", "Raw", "Words");
        let (common, operands) = (self.common("Unknown", &Common::default(), ""), self.list(vec![words]));
        writeln!(
            out,
            "pub(super) static NOT_IN_GRAMMAR: Instruction = Instruction {{ {common}, number: Opcode::RAW.0, \
             class: Class::Reserved, has_type: false, has_result: false, operands: {operands} }};"
        )?;
        writeln!(out, "pub(super) const ANY_IDS: Operand = {};", self.operand("many", "IdRef", "Operand"))?;
        let result_type = self.operand("one", "IdResultType", "Result Type");
        Ok(writeln!(out, "pub(super) const RESULT_TYPE: Operand = {result_type};\n")?)
    }

    fn write(&self, out: &mut String) -> Result<()> {
        writeln!(out, "pub(super) static OPERANDS: [Operand; {}] = [", self.operands.concat().len())?;
        let mut lists = self.operands.iter().filter(|list| !list.is_empty());
        lists.try_for_each(|list| writeln!(out, "    {},", list.join(", ")))?;
        writeln!(out, "];\n\npub(super) static AVAILABILITIES: [Availability; {}] = [", self.availabilities.len())?;
        self.availabilities.iter().try_for_each(|availability| writeln!(out, "    {availability},"))?;
        writeln!(out, "];\n\npub(super) static TEXT: &str = concat!(")?;
        self.texts.chunks(8).try_for_each(|texts| writeln!(out, "    {},", joined(texts, |it| format!("{it:?}"))))?;
        Ok(writeln!(out, ");")?)
    }
}

pub fn tables(core: &Grammar, sets: &[Grammar], kinds: &[&OperandKind]) -> Result<String> {
    let mut out = format!("{HEADER}use super::{{Kind as K, entries::*, spv::Capability as C, *}};\n\n");
    let mut pools = Pools::default();
    pools.instructions(&mut out, "CORE", &core.instructions, "Op")?;
    pools.kinds(&mut out, kinds)?;
    for (set, (_, _, prefix)) in sets.iter().zip(SETS) {
        pools.instructions(&mut out, &prefix.to_uppercase(), &set.instructions, "")?;
    }
    writeln!(out, "pub(super) static SETS: [SetInfo; {}] = [", SETS.len())?;
    for (_, import, prefix) in SETS {
        let table = prefix.to_uppercase();
        writeln!(
            out,
            "    SetInfo {{ set: ExtSet::{prefix}, import: {import:?}, prefix: {prefix:?}, instructions: &{table} }},"
        )?;
    }
    writeln!(out, "];\n")?;
    pools.stand_ins(&mut out)?;
    pools.write(&mut out)?;
    Ok(out)
}
