//! A row of real numbers, in loops that the compiler turns into vector instructions.

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<const WIDTH: usize>(pub [f32; WIDTH]);

impl<const WIDTH: usize> Row<WIDTH> {
    pub const ZERO: Self = Row([0.0; WIDTH]);

    /// Uniform noise, up to `size` either way.
    pub fn noise(size: f32, random: &mut fastrand::Rng) -> Self {
        Row(std::array::from_fn(|_| size * f32::from(random.i16(-1000..=1000)) / 1000.0))
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.add_scaled(other, 1.0);
    }

    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Self, factor: f32) {
        let mut sum = *self;
        for lane in 0..WIDTH {
            sum.0[lane] += other.0[lane] * factor;
        }
        *self = sum;
    }

    /// Adds the second half to the first, and so on. `WIDTH` must be a power of two.
    #[inline(always)]
    pub fn total(mut self) -> f32 {
        for halvings in 1..=WIDTH.ilog2() {
            for lane in 0..WIDTH >> halvings {
                self.0[lane] += self.0[lane + (WIDTH >> halvings)];
            }
        }
        self.0[0]
    }
}
