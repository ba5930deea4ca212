//! Rust's operators on values of any integer type, `bool` or `char`, each held in an `i64`.

/// The value of an expression that panics. So the one value with these bits is never searched.
pub const FAILED: i64 = i64::MIN;

/// Lists the operations once, for the enum, for decoding, and for whoever needs a copy of some code
/// for each.
macro_rules! operations {
    ($($name:ident),*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Operation { $($name),* }

        impl Operation {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Calls `work` with this operation as a constant.
            #[inline(always)]
            pub fn specialize<T>(self, work: impl Specialized<T>) -> T {
                match self { $(Self::$name => work.with(Self::$name)),* }
            }
        }
    };
}
operations!(
    // Pushes the term that the argument numbers.
    Term,
    // Pushes the term that the candidate has chosen for the leaf that the argument numbers.
    ChosenTerm,
    // Pushes that choice itself.
    ChosenLiteral,
    Neg,
    Not,
    Cast,
    CountOnes,
    Mul,
    Div,
    Rem,
    Add,
    Sub,
    Shl,
    Shr,
    And,
    Xor,
    Or,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    // `&&`
    Both,
    // `||`
    Either,
    Min,
    Max,
    Pow
);

pub trait Specialized<T> {
    fn with(self, operation: Operation) -> T;
}

impl Operation {
    #[inline(always)]
    pub fn operands(self) -> usize {
        match self {
            Self::Term | Self::ChosenTerm | Self::ChosenLiteral => 0,
            Self::Neg | Self::Not | Self::Cast | Self::CountOnes => 1,
            _ => 2,
        }
    }
}

/// A step of a stack machine.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub operation: Operation,
    /// That of the first operand, or for a cast that of the result.
    pub arithmetic: Arithmetic,
    pub argument: u8,
}

/// A `bool` is one unsigned bit.
#[derive(Clone, Copy, Debug)]
pub struct Arithmetic {
    pub bits: u8,
    pub is_signed: bool,
    /// Overflow does not panic.
    pub wraps: bool,
}

impl Instruction {
    pub fn encode(self) -> i64 {
        let Arithmetic {
            bits,
            is_signed,
            wraps,
        } = self.arithmetic;
        let (operation, argument) = (self.operation as u8, self.argument);
        i64::from_le_bytes([
            operation,
            argument,
            bits,
            is_signed.into(),
            wraps.into(),
            0,
            0,
            0,
        ])
    }

    pub fn decode(word: i64) -> Self {
        let [operation, argument, bits, is_signed, wraps, ..] = word.to_le_bytes();
        Self {
            operation: Operation::ALL[usize::from(operation)],
            arithmetic: Arithmetic {
                bits,
                is_signed: is_signed != 0,
                wraps: wraps != 0,
            },
            argument,
        }
    }
}

impl Arithmetic {
    #[inline(always)]
    pub fn is_wide(self) -> bool {
        self.bits == 64
    }

    /// `n as` this type.
    #[inline(always)]
    pub fn wrap(self, n: i64) -> i64 {
        let unused = 64 - self.bits;
        match self.is_signed {
            true => n << unused >> unused,
            false => ((n as u64) << unused >> unused) as i64,
        }
    }

    /// The number that a value of this type stands for.
    #[inline(always)]
    pub fn widen(self, n: i64) -> i128 {
        if self.is_signed {
            n.into()
        } else {
            (n as u64).into()
        }
    }

    /// An operation with one operand ignores `b`. `is_wide` must be [`Self::is_wide`]: where it is a
    /// constant `false`, all but `pow` compile to vector instructions.
    #[inline(always)]
    pub fn apply(self, operation: Operation, is_wide: bool, a: i64, b: i64) -> i64 {
        use Operation::*;
        let has_failed = (a == FAILED) | (operation.operands() == 2) & (b == FAILED);
        let (x, y) = (self.widen(a), self.widen(b));
        let checked = |narrow: i64, wide: i128| {
            let wrapped = self.wrap(narrow);
            let fits = if is_wide {
                self.widen(wrapped) == wide
            } else {
                wrapped == narrow
            };
            if fits | self.wraps { wrapped } else { FAILED }
        };
        let count = b as u32 & (u32::from(self.bits) - 1);
        let shifted = |n| {
            if self.wraps | (i64::from(count) == b) {
                n
            } else {
                FAILED
            }
        };
        let is_greater = |a: i64, b: i64| match is_wide & !self.is_signed {
            true => a as u64 > b as u64,
            false => a > b,
        };
        let result = match operation {
            Term | ChosenTerm | ChosenLiteral => a,
            Neg => checked(a.wrapping_neg(), -x),
            Not => self.wrap(!a),
            Cast => self.wrap(a),
            CountOnes => (a << (64 - self.bits)).count_ones().into(),
            Mul => checked(a.wrapping_mul(b), x.wrapping_mul(y)),
            Add => checked(a.wrapping_add(b), x + y),
            Sub => checked(a.wrapping_sub(b), x - y),
            Div | Rem => {
                let is_undefined = has_failed | (b == 0);
                let (a, b) = if is_undefined { (0, 1) } else { (a, b) };
                let quotient = match (is_wide, self.is_signed) {
                    (true, true) => a / b,
                    (true, false) => (a as u64 / b as u64) as i64,
                    // No processor divides vectors of integers, but this quotient is exact.
                    // SAFETY: both sides are within 32 bits, and `b` is not zero.
                    (false, _) => unsafe { (a as f64 / b as f64).to_int_unchecked() },
                };
                match operation {
                    _ if is_undefined | (self.wrap(quotient) != quotient) => FAILED,
                    Div => quotient,
                    _ => a.wrapping_sub(quotient.wrapping_mul(b)),
                }
            }
            Shl => shifted(self.wrap(a << count)),
            Shr if self.is_signed => shifted(a >> count),
            Shr => shifted((a as u64 >> count) as i64),
            And => a & b,
            Xor => a ^ b,
            Or => a | b,
            Greater => is_greater(a, b).into(),
            AtLeast => (!is_greater(b, a)).into(),
            Equal => (a == b).into(),
            Unequal => (a != b).into(),
            Both => return if a == 1 { b } else { a },
            Either => return if a == 0 { b } else { a },
            Min if is_greater(a, b) => b,
            Max if is_greater(b, a) => b,
            Min | Max => a,
            Pow if self.wraps => self.wrap(a.wrapping_pow(b as u32)),
            Pow => match x.checked_pow(b as u32) {
                Some(power) if self.widen(self.wrap(power as i64)) == power => power as i64,
                _ => FAILED,
            },
        };
        if has_failed { FAILED } else { result }
    }
}
