//! Typed pointers to buffers, for shaders that reach them without a descriptor.

use shader_core::{DevicePtr, DeviceSlice};

use super::{Buffer, Commands};
use crate::error::require;
use crate::{Error, Result};

impl<T> Buffer<T> {
    /// A pointer to the first element, which needs the feature `bufferDeviceAddress`.
    ///
    /// It does not keep the buffer alive. Hold the buffer until the shader has run, or give it to
    /// [`Commands::keep_alive`].
    pub fn device_ptr(&self) -> Result<DevicePtr<T>> {
        let (address, alignment) = (self.address()?, align_of::<T>() as u64);
        require!(
            address.is_multiple_of(alignment),
            "a pointer to `{}` needs an address that is a multiple of {alignment}: `slice` the buffer from there",
            std::any::type_name::<T>()
        );
        Ok(DevicePtr::from_address(address))
    }

    /// The [pointer](Self::device_ptr) with the number of elements.
    pub fn device_slice(&self) -> Result<DeviceSlice<T>> {
        // SPIR-V takes an index to be signed.
        Error::check_limit("the elements of a `DeviceSlice`", self.len() as u64, i32::MAX as u64)?;
        Ok(DeviceSlice::from_raw_parts(self.device_ptr()?, self.len()))
    }
}

impl Commands {
    /// Keeps a buffer that shaders reach through pointers alive until these commands have run.
    pub fn keep_alive<T: ?Sized>(&mut self, buffer: &Buffer<T>) -> Result<()> {
        self.context.require_own(buffer.range.context(), "buffer")?;
        self.kept.push(Box::new(buffer.range.clone()));
        Ok(())
    }
}
