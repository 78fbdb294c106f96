//! Workgroup memory, which is zero at the start of each workgroup.

use std::any::type_name;
use std::boxed::Box;
use std::format;
use std::sync::{Arc, Mutex, MutexGuard};

use bytemuck::Zeroable;

use super::current::refuse;
use super::function::{ByMutable, ByReference};
use super::grid::Invocation;
use super::plan::Plan;
use super::schedule::lock;
use super::source::Workgroup;
use super::supply::{Source, Supply};

/// Memory that the invocations take by `&`, all at once.
pub struct Together<T>(Mutex<Arc<T>>);

impl<T: Zeroable> Source<&T> for Workgroup {
    type Supply = Together<T>;

    fn bind(self, _: &mut Plan) -> Together<T> {
        Together(Mutex::new(Arc::new(T::zeroed())))
    }
}

impl<T: Zeroable + Send + Sync + 'static> Supply for Together<T> {
    type Passing = ByReference<T>;
    type Loan<'s> = Arc<T>;

    fn lend(&self, invocation: &Invocation) -> Arc<T> {
        let mut memory = lock(&self.0);
        if invocation.lane == 0 {
            *memory = Arc::new(T::zeroed());
        }
        memory.clone()
    }

    fn argument<'a, 's>(loan: &'a mut Self::Loan<'s>) -> &'a T where Self: 's {
        loan
    }
}

/// Memory that the invocations take by `&mut`, each after the one before has returned.
pub struct InTurn<T>(Mutex<Box<T>>);

impl<T: Zeroable> Source<&mut T> for Workgroup {
    type Supply = InTurn<T>;

    fn bind(self, _: &mut Plan) -> InTurn<T> {
        InTurn(Mutex::new(Box::new(T::zeroed())))
    }
}

impl<T: Zeroable + Send + 'static> Supply for InTurn<T> {
    type Passing = ByMutable<T>;
    type Loan<'s> = MutexGuard<'s, Box<T>>;

    fn lend(&self, invocation: &Invocation) -> Self::Loan<'_> {
        let Ok(mut memory) = self.0.try_lock() else {
            refuse(format!(
                "an invocation waits for others while it has the workgroup memory `&mut {}`, \
                 and on the CPU nothing may change memory behind a `&mut`\n\
                 help: take it by `&` with `Shared` around each element, as in `&[Shared<f32>; 64]`",
                type_name::<T>()
            ))
        };
        if invocation.lane == 0 {
            **memory = T::zeroed();
        }
        memory
    }

    fn argument<'a, 's>(loan: &'a mut Self::Loan<'s>) -> &'a mut T where Self: 's {
        loan
    }
}
