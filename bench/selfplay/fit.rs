//! Gradient descent, so that the evaluation of a quiet position predicts how the search and the game turned out.

use pgn2_core::cpu::Cpu;

use crate::model::Model;
use crate::optimiser::Optimiser;
use crate::recipe::Round;
use crate::sample::Sample;
use crate::threads;

/// A batch has this many parts on any machine, since the order of adding changes a sum's last bits.
const SHARDS: usize = 2;
const SHARD_SAMPLES: usize = 4096;
/// The optimiser starts afresh in each round, so the rate takes this many steps to rise.
const WARM_UP_STEPS: f32 = 40.0;

/// One part of each batch.
struct Shard {
    random: fastrand::Rng,
    gradient: Model,
}

/// The rate falls to nothing by the last step.
pub fn fit(model: &mut Model, samples: &[Sample], round: &Round, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut shards = [(); SHARDS]
        .map(|()| Shard { random: fastrand::Rng::with_seed(random.u64(..)), gradient: model.clone() });
    let mut optimiser = Optimiser::new((SHARDS * SHARD_SAMPLES) as f32 / samples.len() as f32);
    for step in 0..round.steps {
        threads::map(shards.iter_mut(), || (), |(), shard| shard.measure(samples, model));
        let share = ((step + 1) as f32 / WARM_UP_STEPS).min(1.0 - step as f32 / round.steps as f32);
        with_widest_vectors(
            #[inline(always)]
            || optimiser.step(model, &shards.each_ref().map(|shard| &shard.gradient), round.rate * share),
        );
    }
}

/// The mean squared error in expected points.
pub fn error(model: &Model, samples: &[Sample]) -> f32 {
    add_gradients(model, samples, &mut model.clone()) / samples.len() as f32
}

impl Shard {
    fn measure(&mut self, samples: &[Sample], model: &Model) {
        // Drawn all at once, their cache misses overlap.
        let batch: Vec<_> =
            (0..SHARD_SAMPLES).map(|_| samples[self.random.u64(..samples.len() as u64) as usize]).collect();
        self.gradient.clear();
        add_gradients(model, &batch, &mut self.gradient);
    }
}

/// Returns the sum of the squared errors.
fn add_gradients(model: &Model, samples: &[Sample], gradient: &mut Model) -> f32 {
    let mut total = 0.0;
    with_widest_vectors(
        #[inline(always)]
        || {
            for sample in samples {
                let error = model.add_gradient(sample, gradient);
                total += error * error;
            }
        },
    );
    total
}

/// Runs `work` compiled for this CPU, which changes its speed alone.
#[inline(always)]
fn with_widest_vectors(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    if Cpu::detect().avx512().is_some() {
        #[target_feature(enable = "avx512f,bmi1,bmi2,popcnt")]
        fn wide(work: impl FnOnce()) {
            work();
        }
        // SAFETY: `avx512` found every feature that `wide` enables.
        return unsafe { wide(work) };
    }
    Cpu::detect().run(work);
}
