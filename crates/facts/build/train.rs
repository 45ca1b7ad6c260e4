//! Logistic regression by AdaGrad: one output for "a fact", and a softmax over the kinds.

use crate::examples::Message;
use crate::reading::features::{BUCKETS, OUTPUTS, WEIGHT_STEP, features, scale};
use crate::reading::message::read;
use crate::reading::sentences::clauses;

const RUNS: u64 = 4;
const EPOCHS: usize = 12;
const RATE: f32 = 0.2;
/// Leaving features out at random keeps any one word from deciding alone.
const DROPOUT: f32 = 0.25;

struct Sample {
    features: Vec<u32>,
    kind: Option<usize>,
}

fn samples(message: &Message) -> Vec<Sample> {
    let mut samples = Vec::new();
    for sentence in read(&message.text) {
        let (words, clauses) = (
            &sentence.words[..],
            Some(clauses(&sentence.words)).filter(|clauses| clauses.len() > 1),
        );
        for part in clauses.into_iter().flatten().map(|range| &words[range]).chain([words]) {
            let range = part[0].start..part[part.len() - 1].end();
            let labels = || message.labels.iter().filter(|label| label.matches(&range));
            let kind = labels().find_map(|label| label.kind);
            if kind.is_some() || labels().count() == 0 {
                samples
                    .push(Sample { features: features(part, &sentence, message.is_agent), kind });
            }
        }
    }
    samples
}

/// The mean of several runs depends less on the order that the samples came in.
pub fn train<'a>(messages: impl Iterator<Item = &'a Message>) -> Vec<u8> {
    let mut samples: Vec<Sample> = messages.flat_map(samples).collect();
    let runs: Vec<Vec<f32>> = (0..RUNS).map(|seed| run(&mut samples, seed)).collect();
    let mean = |place: usize| runs.iter().map(|weights| weights[place]).sum::<f32>() / RUNS as f32;
    (0..BUCKETS * OUTPUTS)
        .map(|place| ((mean(place) / WEIGHT_STEP).round() as i8).cast_unsigned())
        .collect()
}

fn run(samples: &mut [Sample], seed: u64) -> Vec<f32> {
    let (mut weights, mut squares) =
        (vec![[0.0_f32; OUTPUTS]; BUCKETS], vec![[1.0_f32; OUTPUTS]; BUCKETS]);
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..EPOCHS {
        random.shuffle(samples);
        for Sample { features, kind } in &*samples {
            let present: Vec<usize> = features
                .iter()
                .filter(|_| random.f32() >= DROPOUT)
                .map(|&bucket| bucket as usize)
                .collect();
            let value = scale(features) / (1.0 - DROPOUT);
            let odds: [f32; OUTPUTS] = std::array::from_fn(|output| {
                (value * present.iter().map(|&bucket| weights[bucket][output]).sum::<f32>())
                    .min(40.0)
                    .exp()
            });
            let errors: [f32; OUTPUTS] = std::array::from_fn(|output| match (output, kind) {
                (0, _) => odds[0] / (1.0 + odds[0]) - f32::from(kind.is_some()),
                (_, Some(kind)) => {
                    odds[output] / odds[1..].iter().sum::<f32>() - f32::from(output == kind + 1)
                }
                (_, None) => 0.0,
            });
            for bucket in present {
                for ((weight, square), error) in
                    weights[bucket].iter_mut().zip(&mut squares[bucket]).zip(errors)
                {
                    *square += (error * value).powi(2);
                    *weight -= RATE * error * value / square.sqrt();
                }
            }
        }
    }
    weights.into_flattened()
}
