//! Devices under the validation layer, shared between tests.

use std::cell::RefCell;
use std::ops::Deref;
use std::sync::{Mutex, PoisonError};

use shader::interface::{Entry, Requirements};
use shader::runtime::{Device, DeviceBuilder, Error};

use super::{skip, validate};

/// The [`Gpu`] for the entry points of these modules, or a return from the test if there is none.
macro_rules! gpu {
    ($($($module:ident)::+),* $(,)?) => {
        match $crate::support::gpu(&[$($($module)::+::ENTRY),*]) {
            Some(gpu) => gpu,
            None => return,
        }
    };
}

/// Drivers allow only so many devices at once.
const KEPT_DEVICES: usize = 8;

thread_local! {
    /// The validation layer's messages, while a test of this thread has a [`Gpu`].
    static MESSAGES: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// The messages that arose on other threads, which fail whichever test finishes next.
static STRAY_MESSAGES: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// A device for one test. Dropping it fails the test if the validation layer has said anything.
pub struct Gpu {
    device: Option<Device>,
}

/// Runs spirv-val on these entry points, and gives a device that has exactly what they require.
/// If there is none, the test has been reported as skipped and should return.
#[track_caller]
pub fn gpu(entries: &[Entry]) -> Option<Gpu> {
    let required: Requirements = entries.iter().map(|entry| entry.requirements).collect();
    let enabled =
        required.features().fold(Requirements::new(required.target()), Requirements::with_feature);
    open(entries, Some(required.extensions().fold(enabled, Requirements::with_extension)))
}

/// Like [`gpu`], with the device that `Device::new` opens.
#[track_caller]
pub fn gpu_with_all_features(entries: &[Entry]) -> Option<Gpu> {
    open(entries, None)
}

#[track_caller]
fn open(entries: &[Entry], enabled: Option<Requirements>) -> Option<Gpu> {
    for entry in entries {
        validate(entry);
    }
    MESSAGES.with_borrow_mut(|messages| _ = messages.get_or_insert_default());
    let builder = || {
        if enabled.is_some() { Device::builder().exactly_for(entries) } else { Device::builder() }
    };
    let opened = shared(enabled, || builder().validate(note_message).open());
    let opened = match opened {
        Err(Error::NoValidationLayer) => {
            skip("its validation, because the layer is not installed");
            builder().open()
        }
        other => other,
    };
    match opened {
        Ok(device) => match device.support().lacks(entries).first() {
            None => return Some(Gpu { device: Some(device) }),
            Some(lack) => skip(format_args!("{lack}, which {} lacks", device.name())),
        },
        Err(error @ (Error::NoDriver(_) | Error::Unsupported { .. })) => skip(error),
        Err(error) => panic!("{error}"),
    }
    None
}

fn shared(
    enabled: Option<Requirements>,
    open: impl FnOnce() -> Result<Device, Error>,
) -> Result<Device, Error> {
    static DEVICES: Mutex<Vec<(Option<Requirements>, Device)>> = Mutex::new(Vec::new());
    let mut devices = DEVICES.lock().unwrap_or_else(PoisonError::into_inner);
    let device = match devices.iter().position(|(known, _)| *known == enabled) {
        Some(index) => devices.remove(index).1,
        None => open()?,
    };
    devices.insert(0, (enabled, device.clone()));
    devices.truncate(KEPT_DEVICES);
    Ok(device)
}

fn note_message(message: &str) {
    let noted = MESSAGES.try_with(|messages| {
        messages.borrow_mut().as_mut().map(|noted| noted.push(message.to_owned()))
    });
    if noted.ok().flatten().is_none() {
        STRAY_MESSAGES.lock().unwrap_or_else(PoisonError::into_inner).push(message.to_owned());
    }
}

impl Gpu {
    /// A device that no other test uses, for counting what it holds or seeing it destroyed.
    #[track_caller]
    pub fn of_its_own(builder: DeviceBuilder) -> Option<Self> {
        MESSAGES.with_borrow_mut(|messages| _ = messages.get_or_insert_default());
        match builder.validate(note_message).open() {
            Ok(device) => return Some(Self { device: Some(device) }),
            Err(
                error @ (Error::NoDriver(_) | Error::NoValidationLayer | Error::Unsupported { .. }),
            ) => skip(error),
            Err(error) => panic!("{error}"),
        }
        None
    }

    /// What the validation layer has said so far, which then no longer fails the test.
    pub fn take_messages(&self) -> Vec<String> {
        let mut messages = MESSAGES
            .with_borrow_mut(|messages| messages.as_mut().map(std::mem::take))
            .unwrap_or_default();
        messages.append(&mut STRAY_MESSAGES.lock().unwrap_or_else(PoisonError::into_inner));
        messages
    }
}

impl Deref for Gpu {
    type Target = Device;

    fn deref(&self) -> &Device {
        self.device.as_ref().expect("the device is there until the drop")
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // Destroying the device is when the layer reports leaks.
        self.device = None;
        let messages = self.take_messages().join("\n\n");
        if std::thread::panicking() {
            eprintln!("{messages}");
        } else {
            assert!(messages.is_empty(), "the validation layer said:\n{messages}");
        }
    }
}
