//! Raw identifiers wherever a name can stand.

use shader::prelude::*;

use self::r#type::{r#struct as r#enum, r#trait as _};

mod r#type {
    #![allow(non_camel_case_types)]

    #[derive(Clone, Copy, Default, PartialEq)]
    #[repr(C)]
    pub struct r#struct {
        pub r#ref: u32,
        pub r#plain: u32,
    }

    pub trait r#trait {
        fn r#fn(self) -> u32;
    }

    impl r#trait for r#struct {
        fn r#fn(self) -> u32 {
            self.r#ref + self.plain
        }
    }
}

macro_rules! r#try {
    ($value:expr) => {{
        let r#if = $value;
        r#if + 1
    }};
}

#[shader(compute(threads(1)))]
pub fn r#match(#[shader(storage_buffer)] r#in: &mut [u32]) {
    let r#ref = 3;
    let value = r#enum { r#ref, plain: 4 };
    r#in[0] = value.r#fn();
    r#in[1] = r#try!(r#ref);
    r#in[2] = 'r#while: loop {
        break 'r#while u32::from(value != r#enum::default());
    };
}

#[shader(compute(threads(1)), module = r#loop)]
pub fn with_raw_fields(
    #[shader(storage_buffer)] r#in: &mut r#enum,
    #[shader(push_constant)] größe: &u32,
    #[shader(spec_constant(id = 0))] r#const: u32,
) {
    r#in.r#ref = größe + r#const;
}
