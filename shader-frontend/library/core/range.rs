//! Ranges, and iteration over them.

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Range<T> {
    pub start: T,
    pub end: T,
}

/// Iteration steps past the other bound, so that the loop is a plain counted one. That wraps only at the limits of
/// `T`, and only there does `exhausted` have to be read.
#[derive(Clone, PartialEq, Eq)]
pub struct RangeInclusive<T> {
    pub start: T,
    pub end: T,
    pub exhausted: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub struct RangeFrom<T> {
    pub start: T,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RangeTo<T> {
    pub end: T,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RangeToInclusive<T> {
    pub end: T,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct RangeFull;

impl<T> Range<T> {
    pub fn contains(&self, item: &T) -> bool {
        (self.start <= *item) & (*item < self.end)
    }
    pub fn is_empty(&self) -> bool {
        !(self.start < self.end)
    }
}

impl<T> RangeInclusive<T> {
    pub fn new(start: T, end: T) -> Self {
        Self { start, end, exhausted: false }
    }
    pub fn start(&self) -> &T {
        &self.start
    }
    pub fn end(&self) -> &T {
        &self.end
    }
    pub fn into_inner(self) -> (T, T) {
        (self.start, self.end)
    }
    pub fn contains(&self, item: &T) -> bool {
        (self.start <= *item) & (*item <= self.end) & !self.exhausted
    }
    pub fn is_empty(&self) -> bool {
        self.exhausted | !(self.start <= self.end)
    }
}

impl<T> RangeFrom<T> {
    pub fn contains(&self, item: &T) -> bool {
        self.start <= *item
    }
}

impl<T> RangeTo<T> {
    pub fn contains(&self, item: &T) -> bool {
        *item < self.end
    }
}

impl<T> RangeToInclusive<T> {
    pub fn contains(&self, item: &T) -> bool {
        *item <= self.end
    }
}

/// `high - low`, or `usize::MAX` if that is less.
fn steps_between<T>(low: T, high: T) -> usize {
    let steps = (high - low) as UnsignedOf<T>;
    if T::BITS > 32 { op_min(steps, usize::MAX as UnsignedOf<T>) as usize } else { steps as usize }
}

/// Whether `step` can be added to anything up to `limit`. It folds when both are constants.
fn has_room<T>(limit: T, step: usize) -> bool {
    step <= steps_between(limit, T::MAX)
}

impl<T> Iterator for Range<T> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        let value = self.start;
        if value < self.end {
            self.start = value + 1;
            Some(value)
        } else {
            None
        }
    }
    fn nth(&mut self, n: usize) -> Option<T> {
        self.start += op_min(n, self.len()) as T;
        self.next()
    }
    const SKIPS_EAGERLY: bool = true;
    fn skip_eagerly(&mut self, n: usize) {
        self.start += op_min(n, self.len()) as T;
    }
    fn next_by_step(&mut self, step: usize, _started: &mut bool) -> Option<T> {
        let value = self.start;
        if value < self.end {
            // It stops at `T::MAX` instead of wrapping. A range in the lower half of an unsigned type, as that of a
            // buffer's indices is, needs only a shorter stride for that, which costs nothing in the loop.
            let (stride, half) = (op_min(step, steps_between(T::MIN, T::MAX)) as T, T::MAX / 2 + 1);
            let is_low = (T::MIN == 0) & (self.end <= half);
            let stride = op_select(is_low, op_min(stride, half), stride);
            self.start = op_min(value, op_select(is_low, T::MAX, T::MAX - stride)) + stride;
            Some(value)
        } else {
            None
        }
    }
}

impl<T> DoubleEndedIterator for Range<T> {
    fn next_back(&mut self) -> Option<T> {
        if self.start < self.end {
            let value = self.end - 1;
            self.end = value;
            Some(value)
        } else {
            None
        }
    }
    fn nth_back(&mut self, n: usize) -> Option<T> {
        self.end -= op_min(n, self.len()) as T;
        self.next_back()
    }
}

impl<T> ExactSizeIterator for Range<T> {
    fn len(&self) -> usize {
        steps_between(self.start, op_max(self.start, self.end))
    }
}

impl<T> Iterator for RangeInclusive<T> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        let value = self.start;
        if (value <= self.end) & !((self.end == T::MAX) & self.exhausted) {
            self.exhausted = value == self.end;
            self.start = value + 1;
            Some(value)
        } else {
            None
        }
    }
    fn next_by_step(&mut self, step: usize, _started: &mut bool) -> Option<T> {
        let (value, roomy) = (self.start, has_room(self.end, step));
        if (value <= self.end) & (roomy | !self.exhausted) {
            let last = steps_between(value, self.end) < step;
            self.exhausted = last;
            self.start = op_select(roomy | !last, value + step as T, self.end + 1);
            Some(value)
        } else {
            None
        }
    }
}

impl<T> DoubleEndedIterator for RangeInclusive<T> {
    fn next_back(&mut self) -> Option<T> {
        let value = self.end;
        if (self.start <= value) & !self.exhausted {
            self.exhausted = value == self.start;
            self.end = value - 1;
            Some(value)
        } else {
            None
        }
    }
}

impl<T> ExactSizeIterator for RangeInclusive<T> {
    fn len(&self) -> usize {
        op_select(self.is_empty(), 0, steps_between(self.start, self.end) + 1)
    }
}

impl<T> Iterator for RangeFrom<T> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        let value = self.start;
        self.start = value + 1;
        Some(value)
    }
    fn nth(&mut self, n: usize) -> Option<T> {
        self.start += n as T;
        self.next()
    }
}
