//! Atomic operations on plain numbers, with the semantics spelled out. The memory decides the scope.

pub trait AtomicNumber: Copy + PartialOrd {}
impl<T: Number> AtomicNumber for T {}

pub trait AtomicInteger:
    AtomicNumber
    + AnyInteger
    + Ord
    + From<bool>
    + BitAnd<Self, Output = Self>
    + BitOr<Self, Output = Self>
    + BitXor<Self, Output = Self>
{
    fn wrapping_add(self, other: Self) -> Self {
        self + other
    }

    fn wrapping_sub(self, other: Self) -> Self {
        self - other
    }
}

impl<T: Integer> AtomicInteger for T {}

pub fn atomic_load<N, const SCOPE: u32, const SEMANTICS: u32>(place: &N) -> N {
    load_atomically(place, SEMANTICS)
}

pub fn atomic_store<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N, value: N) {
    store_atomically(&*place, SEMANTICS, value)
}

pub fn atomic_compare_exchange<N, const SCOPE: u32, const EQUAL: u32, const UNEQUAL: u32>(
    place: &mut N,
    value: N,
    comparator: N,
) -> N {
    compare_exchange_atomically(&*place, EQUAL | UNEQUAL, value, comparator)
}

pub fn atomic_i_increment<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N) -> N {
    add_atomically(&*place, SEMANTICS, 1 as N)
}

pub fn atomic_i_decrement<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N) -> N {
    sub_atomically(&*place, SEMANTICS, 1 as N)
}

pub fn atomic_exchange<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N, value: N) -> N {
    swap_atomically(&*place, SEMANTICS, value)
}

pub fn atomic_i_add<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N, value: N) -> N {
    add_atomically(&*place, SEMANTICS, value)
}

pub fn atomic_i_sub<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N, value: N) -> N {
    sub_atomically(&*place, SEMANTICS, value)
}

pub fn atomic_s_min<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N, value: N) -> N {
    min_atomically(&*place, SEMANTICS, value)
}

pub fn atomic_s_max<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N, value: N) -> N {
    max_atomically(&*place, SEMANTICS, value)
}

pub fn atomic_u_min<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N, value: N) -> N {
    min_atomically(&*place, SEMANTICS, value)
}

pub fn atomic_u_max<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N, value: N) -> N {
    max_atomically(&*place, SEMANTICS, value)
}

pub fn atomic_and<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N, value: N) -> N {
    and_atomically(&*place, SEMANTICS, value)
}

pub fn atomic_or<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N, value: N) -> N {
    or_atomically(&*place, SEMANTICS, value)
}

pub fn atomic_xor<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N, value: N) -> N {
    xor_atomically(&*place, SEMANTICS, value)
}

pub fn atomic_f_add<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N, value: N) -> N {
    add_atomically(&*place, SEMANTICS, value)
}

pub fn atomic_f_min<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N, value: N) -> N {
    min_atomically(&*place, SEMANTICS, value)
}

pub fn atomic_f_max<N, const SCOPE: u32, const SEMANTICS: u32>(place: &mut N, value: N) -> N {
    max_atomically(&*place, SEMANTICS, value)
}
