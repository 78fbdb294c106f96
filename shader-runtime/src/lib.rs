//! Runs compiled shaders on Vulkan through ash.
