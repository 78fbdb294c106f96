//! `Option`, `Result`, order and `mem`.

use super::prelude::*;

// SAFETY: what is unwrapped is always `Some`.
compare! {
    options: Moderate, Exact,
    (a: Option<u32>, b: Option<u32>, n: u32) {
        a.is_some(); a.is_none(); a.unwrap(); a.unwrap_or_default(); a.expect("a number");
        unsafe { a.or(Some(1)).unwrap_unchecked() }; a.unwrap_or(n); a.unwrap_or_else(|| n);
        a.is_some_and(|x| x > n); a.is_none_or(|x| x > n); a.map(|x| x + n); a.map_or(n, |x| x + 1);
        a.map_or_else(|| n, |x| x + 1); a.filter(|x| *x > n);
        a.and(b); a.or(b); a.xor(b); a.zip(b); a.and_then(|x| x.checked_sub(n)); a.or_else(|| b); a.zip(b).unzip();
        a.map(|_| b).flatten();
        a.ok_or(n); a.ok_or_else(|| n); a.map(|x| b.ok_or(x)).transpose(); a.as_ref().copied(); a.as_ref().cloned();
        a.as_ref().as_deref().copied(); changed(0, |seen| a.inspect(|x| *seen = *x));
        changed(a, |a| a.take()); changed(a, |a| a.take_if(|x| *x > n)); changed(a, |a| a.replace(n));
        after(a, |a| *a.insert(n) += 1); after(a, |a| *a.get_or_insert(n) += 1);
        after(a, |a| *a.get_or_insert_with(|| n) += 1); after(a, |a| *a.get_or_insert_default() += 1);
        changed(a, |a| a.as_mut().copied()); changed(a, |a| a.as_mut().as_deref_mut().cloned());
        after(a, |a| a.iter_mut().for_each(|x| *x += n)); digest(a.iter().copied()); digest(a);
        a == b; a < b; a.cmp(&b); a.max(b); Option::from(n) == a; Option::<u32>::default(); (n > 4).then_some(n);
        (n > 4).then(|| n - 5);
    }
}

// SAFETY: each variant is the one unwrapped.
compare! {
    results: Moderate, Exact,
    (a: Option<u32>, b: Option<u32>, n: u32) {
        a.ok_or(n).is_ok(); a.ok_or(n).is_err(); a.ok_or(n).ok(); a.ok_or(n).err(); a.ok_or(n).unwrap();
        a.ok_or(n).unwrap_err(); a.ok_or(n).unwrap_or_default(); a.ok_or(n).expect("a number");
        a.ok_or(n).expect_err("an error"); a.ok_or(n).unwrap_or(7); a.ok_or(n).unwrap_or_else(|e| e + 1);
        unsafe { Ok::<u32, u32>(n).unwrap_unchecked() }; unsafe { Err::<u32, u32>(n).unwrap_err_unchecked() };
        a.ok_or(n).is_ok_and(|x| x > 4); a.ok_or(n).is_err_and(|x| x > 4); a.ok_or(n).map(|x| x > 4);
        a.ok_or(n).map_err(|x| x > 4); a.ok_or(n).map_or(7, |x| x + 1); a.ok_or(n).map_or_else(|e| e * 2, |x| x + 1);
        a.ok_or(n).and(b.ok_or(7u32)); a.ok_or(n).or(b.ok_or(7u32)); a.ok_or(n).and_then(|x| b.ok_or(x));
        a.ok_or(n).or_else(|x| b.ok_or(x)); a.ok_or(n).map(|x| b.ok_or(x)).flatten(); a.ok_or(n).map(|_| b).transpose();
        a.ok_or(n).as_ref().copied().ok(); a.ok_or(n).as_ref().cloned().ok();
        changed(a.ok_or(n), |r| r.as_mut().copied().ok());
        changed(0, |seen| a.ok_or(n).inspect(|x| *seen = *x).inspect_err(|e| *seen = e + 10));
        digest(a.ok_or(n)); digest(a.ok_or(n).iter().copied());
        after(a.ok_or(n), |r| r.iter_mut().for_each(|x| *x += 1)); a.ok_or(n) < b.ok_or(4);
    }
}

compare! {
    order: Moderate, Exact,
    (a: i32, b: i32, c: i32) {
        a.cmp(&b).is_eq(); a.cmp(&b).is_ne(); a.cmp(&b).is_lt(); a.cmp(&b).is_gt(); a.cmp(&b).is_le();
        a.cmp(&b).is_ge(); a.cmp(&b).reverse(); a.cmp(&b).then(b.cmp(&c)); a.cmp(&b).then_with(|| b.cmp(&c));
        a.cmp(&b) == Ordering::Less;
        cmp::min(a, b); cmp::max(a, b); cmp::min_by(a, b, |a, b| a.abs().cmp(&b.abs()));
        cmp::max_by(a, b, |a, b| a.abs().cmp(&b.abs())); cmp::min_by_key(a, b, |x| x.abs());
        cmp::max_by_key(a, b, |x| x.abs());
        (a, b).cmp(&(b, c)); (a, b).max((b, c)); (a, b).clamp((0, c), (2, 2)); (a < b).cmp(&(b < c));
        Reverse(a).cmp(&Reverse(b)); Reverse(a).partial_cmp(&Reverse(b));
        Reverse(a).eq(&Reverse(b)); Reverse(a).ne(&Reverse(b)); Reverse(a).lt(&Reverse(b)); Reverse(a).le(&Reverse(b));
        Reverse(a).gt(&Reverse(b)); Reverse(a).ge(&Reverse(b));
    }
}

// SAFETY: zeros are valid vectors, slots are written before they are read, and `a` has one digit.
compare! {
    memory: Moderate, Exact,
    (a: u32, b: Vec2, c: Option<u32>) {
        after((a, 7), |pair| mem::swap(&mut pair.0, &mut pair.1)); changed(b, |b| mem::replace(b, Vec2::X));
        changed(b, mem::take); { drop(0..a); mem::forget(0..a); core::convert::identity(a) };
        [size_of::<Vec3A>(), size_of::<Mat2>(), size_of::<Mat3>(), size_of::<Quat>(), size_of::<Affine2>()];
        [align_of::<Vec3>(), align_of::<Mat2>(), align_of::<Quat>(), align_of::<DQuat>(), align_of::<Affine3A>()];
        size_of_val(&b); mem::discriminant(&c) == mem::discriminant(&Some(1)); unsafe { mem::zeroed::<UVec2>() };
        mem::ManuallyDrop::into_inner(mem::ManuallyDrop::new(b)); unsafe { mem::transmute::<Vec2, UVec2>(b) };
        after(b, |b| b.clone_from(&Vec2::Y)); b.clone();
        unsafe { MaybeUninit::new(a).assume_init() }; unsafe { MaybeUninit::<Vec2>::zeroed().assume_init_read() };
        unsafe { *after(MaybeUninit::uninit(), |slot| *slot.write(a) += 1).assume_init_ref() };
        unsafe { after(MaybeUninit::new(a), |slot| *slot.assume_init_mut() += 1).assume_init() };
        hint::black_box(a); hint::select_unpredictable(a > 4, b, -b); unsafe { hint::assert_unchecked(a < 10); a };
        if a < 10 { a } else { unsafe { hint::unreachable_unchecked() } };
    }
}

compare! {
    control_flow: Moderate, Exact,
    (n: u32) {
        search(n).is_break(); search(n).is_continue(); search(n).break_value(); search(n).continue_value();
        search(n).map_break(|x| x + 1).break_value(); search(n).map_continue(|x| x + 1).continue_value();
    }
}
