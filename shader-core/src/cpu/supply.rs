//! Turns an entry point's sources into the arguments of each invocation.

use core::marker::PhantomData;

use bytemuck::Zeroable;

use super::function::{ByMutable, Passing};
use super::function::ByValue;
use super::grid::Invocation;
use super::plan::Plan;
use super::source::{Input, Output, Returned};

/// A source for a parameter of the type `A`, or a list of them for a list of parameters.
#[diagnostic::on_unimplemented(
    message = "on the CPU, `{Self}` cannot supply a parameter of type `{A}`",
    note = "give `&data` for a `&`, and `&mut data` for a `&mut`, for `Shared` and for atomics",
    note = "pass the function and the `Bindings` of the same entry point"
)]
pub trait Source<A> {
    type Supply;

    fn bind(self, plan: &mut Plan) -> Self::Supply;
}

/// Lends one argument to each invocation.
pub trait Supply: Sync {
    type Passing: Passing;
    /// What an invocation holds while it runs.
    type Loan<'s>
    where
        Self: 's;

    fn lend(&self, invocation: &Invocation) -> Self::Loan<'_>;

    fn argument<'a, 's>(loan: &'a mut Self::Loan<'s>) -> <Self::Passing as Passing>::At<'a> where Self: 's;

    fn take_back<'s>(&'s self, _loan: Self::Loan<'s>) {}
}

/// Lends all the arguments, and collects the outputs.
pub trait Supplies: Sync {
    type Passing: Passing;
    type Inputs;
    /// Those of a function that returns `R`.
    type Outputs<R>;
    type Loans<'s>
    where
        Self: 's;

    fn lend(&self, invocation: &Invocation, inputs: Self::Inputs) -> Self::Loans<'_>;

    fn arguments<'a, 's>(loans: &'a mut Self::Loans<'s>) -> <Self::Passing as Passing>::At<'a> where Self: 's;

    /// There are no outputs if there is no result.
    fn take_back<'s, R>(&'s self, loans: Self::Loans<'s>, result: Option<R>) -> Option<Self::Outputs<R>>;
}

impl<A, Others, First: Source<A>, Rest: Source<Others>> Source<(A, Others)> for (First, Rest) {
    type Supply = (First::Supply, Rest::Supply);

    fn bind(self, plan: &mut Plan) -> Self::Supply {
        let first = self.0.bind(plan);
        plan.position += 1;
        (first, self.1.bind(plan))
    }
}

impl<First: Supply, Rest: Supplies> Supplies for (First, Rest) {
    type Passing = (First::Passing, Rest::Passing);
    type Inputs = Rest::Inputs;
    type Outputs<R> = Rest::Outputs<R>;
    type Loans<'s>
        = (First::Loan<'s>, Rest::Loans<'s>)
    where
        Self: 's;

    fn lend(&self, invocation: &Invocation, inputs: Self::Inputs) -> Self::Loans<'_> {
        (self.0.lend(invocation), self.1.lend(invocation, inputs))
    }

    fn arguments<'a, 's>(loans: &'a mut Self::Loans<'s>) -> <Self::Passing as Passing>::At<'a> where Self: 's {
        (First::argument(&mut loans.0), Rest::arguments(&mut loans.1))
    }

    fn take_back<'s, R>(&'s self, loans: Self::Loans<'s>, result: Option<R>) -> Option<Self::Outputs<R>> {
        self.0.take_back(loans.0);
        self.1.take_back(loans.1, result)
    }
}

pub struct Taken<T>(PhantomData<fn(T)>);

impl<T> Source<T> for Input {
    type Supply = Taken<T>;

    fn bind(self, _: &mut Plan) -> Taken<T> {
        Taken(PhantomData)
    }
}

impl<T, Rest: Supplies> Supplies for (Taken<T>, Rest) {
    type Passing = (ByValue<T>, Rest::Passing);
    type Inputs = (T, Rest::Inputs);
    type Outputs<R> = Rest::Outputs<R>;
    type Loans<'s>
        = (Option<T>, Rest::Loans<'s>)
    where
        Self: 's;

    fn lend(&self, invocation: &Invocation, inputs: Self::Inputs) -> Self::Loans<'_> {
        (Some(inputs.0), self.1.lend(invocation, inputs.1))
    }

    fn arguments<'a, 's>(loans: &'a mut Self::Loans<'s>) -> <Self::Passing as Passing>::At<'a> where Self: 's {
        (loans.0.take().expect("an invocation makes one call"), Rest::arguments(&mut loans.1))
    }

    fn take_back<'s, R>(&'s self, loans: Self::Loans<'s>, result: Option<R>) -> Option<Self::Outputs<R>> {
        self.1.take_back(loans.1, result)
    }
}

pub struct Made<T>(PhantomData<fn(T)>);

impl<T: Zeroable> Source<&mut T> for Output {
    type Supply = Made<T>;

    fn bind(self, _: &mut Plan) -> Made<T> {
        Made(PhantomData)
    }
}

impl<T: Zeroable + 'static, Rest: Supplies> Supplies for (Made<T>, Rest) {
    type Passing = (ByMutable<T>, Rest::Passing);
    type Inputs = Rest::Inputs;
    type Outputs<R> = (T, Rest::Outputs<R>);
    type Loans<'s>
        = (T, Rest::Loans<'s>)
    where
        Self: 's;

    fn lend(&self, invocation: &Invocation, inputs: Self::Inputs) -> Self::Loans<'_> {
        (T::zeroed(), self.1.lend(invocation, inputs))
    }

    fn arguments<'a, 's>(loans: &'a mut Self::Loans<'s>) -> <Self::Passing as Passing>::At<'a> where Self: 's {
        (&mut loans.0, Rest::arguments(&mut loans.1))
    }

    fn take_back<'s, R>(&'s self, loans: Self::Loans<'s>, result: Option<R>) -> Option<Self::Outputs<R>> {
        Some((loans.0, self.1.take_back(loans.1, result)?))
    }
}

macro_rules! ends {
    ($($end:ty => $outputs:ty, $collect:expr;)*) => {$(
        impl Source<()> for $end {
            type Supply = Self;

            fn bind(self, _: &mut Plan) -> Self {
                self
            }
        }

        impl Supplies for $end {
            type Passing = ();
            type Inputs = ();
            type Outputs<R> = $outputs;
            type Loans<'s> = ();

            fn lend(&self, _: &Invocation, (): ()) {}

            fn arguments<'a, 's>((): &'a mut Self::Loans<'s>) -> <() as Passing>::At<'a>
            where
                Self: 's,
            {
            }

            fn take_back<'s, R>(&'s self, (): Self::Loans<'s>, result: Option<R>) -> Option<$outputs> {
                result.map($collect)
            }
        }
    )*};
}

ends! {
    () => (), drop;
    Returned => (R, ()), |result| (result, ());
}
