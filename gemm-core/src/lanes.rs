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

/// Declares a struct of [`Four`]s that tables hold.
macro_rules! fours {
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$doc:meta])* $field:ident,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name {
            $($(#[$doc])* pub(super) $field: Four,)*
        }

        impl $name {
            /// Its size in a table.
            pub const BYTES: usize = size_of::<Self>();

            /// The form that tables hold.
            pub fn to_bytes(&self) -> [u8; Self::BYTES] {
                let fields = [$(self.$field.0),*];
                core::array::from_fn(|at| fields[at / 16][at / 4 % 4].to_le_bytes()[at % 4])
            }

            /// The inverse of `to_bytes`.
            #[inline(always)]
            pub const fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
                let [$($field),*] = bytes.as_chunks::<16>().0 else { unreachable!() };
                Self { $($field: Four::from_bytes($field),)* }
            }
        }
    };
}
pub(crate) use fours;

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
#[repr(align(16))]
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

    /// It makes few calls, since each is slow in a `const`.
    #[inline(always)]
    pub const fn from_bytes(&[a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]: &[u8; 16]) -> Self {
        let words = [[a, b, c, d], [e, f, g, h], [i, j, k, l], [m, n, o, p]];
        Self(lanes!(at => f32::from_le_bytes(words[at])))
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

    /// `less` where it is below `other`, and `otherwise` elsewhere.
    #[inline(always)]
    pub const fn pick_below(self, other: Self, less: Self, otherwise: Self) -> Self {
        Self(lanes!(at => if self.0[at] < other.0[at] { less.0[at] } else { otherwise.0[at] }))
    }

    /// The least of the four.
    #[inline(always)]
    pub const fn least(self) -> f32 {
        let [a, b, c, d] = self.0;
        smaller(smaller(a, c), smaller(b, d))
    }

    /// The next whole number from 1 on, allowing for the rounding of the quotient that this is.
    #[inline(always)]
    pub const fn up(self) -> Self {
        // The sum is rounded once, to the whole number that is nearest to a half less.
        let lowered = self.times(Self::all(1.0 - 2.0 * f32::EPSILON)).plus(Self::WHOLE.minus(Self::all(0.5)));
        lowered.minus(Self::WHOLE.minus(Self::ONE)).at_least(Self::ONE)
    }

    /// The whole part, allowing for the rounding of the quotient that this is.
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
