//! `spvlab opt`: one flag for each pass, taken in the order given.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use spvlab_passes::{PASSES, Pass};

use crate::files::{Input, Output};
use crate::report::Reported;

#[derive(Args)]
pub struct Opt {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    /// Before the passes, give the specialization constant with this SpecId another default
    #[arg(long, value_name = "ID=VALUE", value_parser = assignment)]
    spec: Vec<(u32, String)>,
    #[command(flatten)]
    pipeline: Pipeline,
}

fn assignment(text: &str) -> Result<(u32, String), &'static str> {
    let parts = text.split_once('=').and_then(|(id, value)| Some((id.parse().ok()?, value.into())));
    parts.ok_or("expected a SpecId and a value, such as 0=32")
}

struct Pipeline(Vec<&'static Pass>);

impl Args for Pipeline {
    fn augment_args(command: Command) -> Command {
        // A flag that takes no value would be recorded once, however often it is given.
        let flag = |pass: &Pass| {
            let flag = Arg::new(pass.name).long(pass.name).help(pass.summary).help_heading("Passes");
            flag.action(ArgAction::Append).num_args(0).default_missing_value(pass.name)
        };
        command.args(PASSES.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Pipeline::augment_args(command)
    }
}

impl FromArgMatches for Pipeline {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Pipeline, clap::Error> {
        let places =
            |pass: &'static Pass| matches.indices_of(pass.name).into_iter().flatten().map(move |at| (at, pass));
        let mut given: Vec<_> = PASSES.iter().flat_map(places).collect();
        given.sort_by_key(|&(at, _)| at);
        Ok(Pipeline(given.into_iter().map(|(_, pass)| pass).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Pipeline::from_arg_matches(matches).map(|pipeline| *self = pipeline)
    }
}

impl Opt {
    pub fn run(&self) -> Result<(), Reported> {
        let Pipeline(passes) = &self.pipeline;
        self.input.with_opened(
            |bytes| spvlab_passes::open_for(bytes, passes),
            |mut document, reporter| {
                let is_whole = document.errors.is_empty();
                for (id, value) in self.spec.iter().filter(|_| is_whole) {
                    let outcome = spvlab_passes::set_spec_default(&mut document.module, *id, value);
                    outcome.map_err(|finding| reporter.one(&document.diagnose(finding)))?;
                }
                spvlab_passes::run(&mut document, passes, |_, _| {}).or_else(|problems| reporter.all(&problems))?;
                self.output.write(document.to_text().map_err(|problem| reporter.one(&problem))?.as_bytes())
            },
        )
    }
}
