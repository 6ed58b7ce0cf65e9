//! `PGN::Native::Run`: a job going through one input on the pipeline, a batch for each call.

use magnus::typed_data::Obj;
use magnus::value::Opaque;
use magnus::{DataTypeFunctions, Error, IntoValue, Module, RArray, RModule, Ruby, TypedData, Value, gc};
use pgn2_core::bulk::{Delivery, Job, Output, Pipeline, Report};

use crate::gvl;
use crate::reader::{NativeReader, error_fields};
use crate::tag_tests::{RubyHost, Stop};
use crate::under_gvl::UnderGvl;

/// A batch's number of games, and its deliveries.
type Step = Option<(u64, RArray)>;
type Advance = dyn FnMut(&Ruby, RArray) -> Result<Step, Error>;

pub struct Stepper(Box<Advance>);

#[derive(TypedData)]
#[magnus(class = "PGN::Native::Run", mark)]
pub struct Run {
    /// It keeps alive the Ruby object that the pipeline reads from.
    reader: Opaque<Obj<NativeReader>>,
    stepper: UnderGvl<Stepper>,
}

impl DataTypeFunctions for Run {
    fn mark(&self, marker: &gc::Marker) {
        marker.mark(self.reader);
    }
}

impl Run {
    /// Takes over `reader`. `deliver` gets each batch's report in order, with the GVL, and gives Ruby its part.
    pub fn start<O: Output>(
        ruby: &Ruby,
        reader: Obj<NativeReader>,
        threads: usize,
        job: Job<O>,
        mut deliver: impl FnMut(&Ruby, Report<O>) -> Result<RArray, Error> + Send + 'static,
    ) -> Result<Run, Error> {
        let mut pipeline = Pipeline::new(job, reader.take(ruby)?, threads);
        let advance = move |ruby: &Ruby, hosted_tests: RArray| {
            let wait = |report: &_| gvl::receive(ruby, report).map_err(Stop::Ruby);
            let report = pipeline.next(&mut RubyHost::new(ruby, hosted_tests), wait);
            let report = report.map_err(|stop| stop.into_error(ruby))?;
            report.map(|report| Ok((report.games, deliver(ruby, report)?))).transpose()
        };
        Ok(Run { reader: reader.into(), stepper: UnderGvl::new(Stepper(Box::new(advance))) })
    }
}

/// `[kind, *contents]`.
pub fn delivery(ruby: &Ruby, delivery: Delivery) -> Value {
    let string = |bytes: &[u8]| ruby.enc_str_new(bytes, ruby.utf8_encoding());
    match delivery {
        Delivery::Text(text) => (ruby.sym_new("text"), string(text)).into_value_with(ruby),
        Delivery::Duplicates(text) => (ruby.sym_new("duplicates"), string(text)).into_value_with(ruby),
        Delivery::Problem(problem) => {
            (ruby.sym_new("problem"), error_fields(ruby, &problem)).into_value_with(ruby)
        }
        Delivery::Rows(rows) => {
            let starts = ruby.ary_from_iter(rows.starts.iter().map(|start| string(start)));
            (ruby.sym_new("rows"), starts, string(&rows.ending)).into_value_with(ruby)
        }
    }
}

fn next(ruby: &Ruby, run: &Run, hosted_tests: RArray) -> Result<Step, Error> {
    run.stepper.borrow(ruby)?.0(ruby, hosted_tests)
}

fn close(ruby: &Ruby, run: &Run) -> Result<(), Error> {
    drop(run.stepper.take(ruby));
    Ok(())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<Run>(ruby, native, "Run")?;
    class.define_method("next", method!(next, 1))?;
    class.define_method("close", method!(close, 0))
}
