//! Arithmetic on four numbers at a time, in a form that is `const` and that compiles to vector instructions.

/// An array of an expression's value for each lane.
macro_rules! lanes {
    ($lane:ident => $value:expr) => {
        [
            {
                let $lane = 0;
                $value
            },
            {
                let $lane = 1;
                $value
            },
            {
                let $lane = 2;
                $value
            },
            {
                let $lane = 3;
                $value
            },
        ]
    };
}
pub(crate) use lanes;

/// Unlike `max`, it is one instruction.
#[inline(always)]
pub const fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub const fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Four numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Four(pub [f32; 4]);

macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident($a:ident, $b:ident) = $value:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub const fn $name(self, other: Self) -> Self {
            Self(lanes!(at => {
                let ($a, $b) = (self.0[at], other.0[at]);
                $value
            }))
        }
    )*};
}

impl Four {
    pub const ZERO: Self = Self::all(0.0);
    pub const ONE: Self = Self::all(1.0);
    /// From here on, adding rounds to a whole number.
    const WHOLE: Self = Self::all((1 << 23) as f32);

    #[inline(always)]
    pub const fn all(value: f32) -> Self {
        Self([value; 4])
    }

    operations! {
        plus(a, b) = a + b;
        minus(a, b) = a - b;
        times(a, b) = a * b;
        over(a, b) = a / b;
        at_least(a, b) = if a > b { a } else { b };
        at_most(a, b) = if a < b { a } else { b };
        /// 1 where it is less, and 0 elsewhere.
        below(a, b) = if a < b { 1.0 } else { 0.0 };
        /// Its bits that are set in the other too.
        masked(a, b) = f32::from_bits(a.to_bits() & b.to_bits());
    }

    /// The next whole number, allowing for the rounding of the quotient that this is.
    #[inline(always)]
    pub const fn up(self) -> Self {
        let nearest = self.plus(Self::WHOLE).minus(Self::WHOLE);
        nearest.plus(nearest.below(self.times(Self::all(1.0 - 2.0 * f32::EPSILON))))
    }

    /// The whole part, likewise.
    #[inline(always)]
    pub const fn down(self) -> Self {
        let nearest = self.plus(Self::WHOLE).minus(Self::WHOLE);
        nearest.minus(self.times(Self::all(1.0 + 2.0 * f32::EPSILON)).below(nearest))
    }

    /// Itself where `share` is 0, and `other` where it is 1.
    #[inline(always)]
    pub const fn towards(self, other: Self, share: Self) -> Self {
        self.plus(other.minus(self).times(share))
    }
}
