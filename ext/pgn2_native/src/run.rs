//! `PGN::Native::Run`: a job going through one input on the pipeline, a batch for each call.

use std::io;
use std::sync::Arc;

use magnus::typed_data::Obj;
use magnus::value::{Opaque, ReprValue};
use magnus::{DataTypeFunctions, Error, Module, Object, RArray, RModule, Ruby, TypedData, Value, gc};
use pgn2_core::bulk::{Check, Job, Pipeline, Screen};
use pgn2_core::cpu::Cpu;
use pgn2_core::pgn::{Game, ParseError};

use crate::reader::{NativeReader, UnderGvl, error_fields};
use crate::selection::Selection;
use crate::{gvl, source};

/// A batch's number of games, the fields of its errors, and what the job made of it.
type Step = Option<(u64, RArray, Value)>;
type Stepper = Box<dyn FnMut(&Ruby, Option<Screen<Stop>>) -> Result<Step, Error>>;

#[derive(TypedData)]
#[magnus(class = "PGN::Native::Run", mark)]
pub struct Run {
    /// It keeps alive the Ruby object that the pipeline reads from.
    reader: Opaque<Obj<NativeReader>>,
    step: UnderGvl<Stepper>,
}

impl DataTypeFunctions for Run {
    fn mark(&self, marker: &gc::Marker) {
        marker.mark(self.reader);
    }
}

enum Stop {
    Input(io::Error),
    Ruby(Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Input(error)
    }
}

impl Run {
    /// Takes over `reader`. `deliver` gets each batch's output in order, with the GVL, and gives Ruby its part.
    pub fn start<J: Job>(
        ruby: &Ruby,
        reader: Obj<NativeReader>,
        threads: usize,
        job: Arc<J>,
        mut deliver: impl FnMut(&Ruby, J::Output) -> Result<Value, Error> + 'static,
    ) -> Result<Run, Error> {
        Run::start_with_errors(ruby, reader, threads, job, move |ruby, output, _| deliver(ruby, output))
    }

    /// `deliver` also gets the batch's errors, and answers for those that it takes.
    pub fn start_with_errors<J: Job>(
        ruby: &Ruby,
        reader: Obj<NativeReader>,
        threads: usize,
        job: Arc<J>,
        mut deliver: impl FnMut(&Ruby, J::Output, &mut Vec<ParseError>) -> Result<Value, Error> + 'static,
    ) -> Result<Run, Error> {
        let batch_bytes = job.batch_bytes();
        let pipeline = Pipeline::new(job, reader.take(ruby)?, threads);
        let mut pipeline = pipeline.map_err(|failure| source::error(ruby, failure))?;
        if let Some(bytes) = batch_bytes {
            pipeline = pipeline.with_batch_bytes(bytes);
        }
        let step = move |ruby: &Ruby, screen: Option<Screen<Stop>>| match pipeline
            .next(screen, |report| gvl::receive(ruby, report).map_err(Stop::Ruby))
        {
            Ok(None) => Ok(None),
            Ok(Some(mut report)) => {
                let output = deliver(ruby, report.output, &mut report.errors)?;
                let errors = ruby.ary_from_iter(report.errors.iter().map(|error| error_fields(ruby, error)));
                Ok(Some((report.games, errors, output)))
            }
            Err(Stop::Input(failure)) => Err(source::error(ruby, failure)),
            Err(Stop::Ruby(raised)) => Err(raised),
        };
        Ok(Run { reader: reader.into(), step: UnderGvl::new(Box::new(step)) })
    }
}

fn check(ruby: &Ruby, reader: Obj<NativeReader>, threads: usize) -> Result<Run, Error> {
    Run::start(ruby, reader, threads, Arc::new(Check(Cpu::detect())), |ruby, ()| Ok(ruby.qnil().as_value()))
}

/// The job sees only the games whose tags `selection` accepts.
fn next(ruby: &Ruby, run: &Run, selection: Option<&Selection>) -> Result<Step, Error> {
    let screen = selection.map(|selection| |game: &Game| selection.accepts(ruby, game).map_err(Stop::Ruby));
    run.step.borrow(ruby)?(ruby, screen.as_ref().map(|screen| screen as Screen<Stop>))
}

fn close(_: &Ruby, run: &Run) -> Result<(), Error> {
    drop(run.step.take());
    Ok(())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = native.define_class("Run", ruby.class_object())?;
    class.define_singleton_method("check", function!(check, 2))?;
    class.define_method("next", method!(next, 1))?;
    class.define_method("close", method!(close, 0))
}
