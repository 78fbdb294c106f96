//! What a device must offer to run a shader: a Vulkan version, features, extensions, properties and limits.

mod names;

use core::fmt;

pub use names::{Extension, Feature, Limit, Property};

use crate::Target;

/// Everything that one or more shaders ask of a device.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Requirements {
    target: Target,
    features: u128,
    extensions: u64,
    properties: u64,
    /// The least value of each limit, or zero where any will do.
    limits: [u32; Limit::ALL.len()],
}

impl Requirements {
    /// Asks for a version of Vulkan and nothing else.
    pub const fn new(target: Target) -> Self {
        Self { target, features: 0, extensions: 0, properties: 0, limits: [0; Limit::ALL.len()] }
    }

    /// The inverse of [`Self::bits`] and [`Self::limit`]. rustc checks one call far faster than a chain of them.
    #[doc(hidden)]
    pub const fn from_bits(
        target: Target,
        (features, extensions, properties): (u128, u64, u64),
        limits: [u32; Limit::ALL.len()],
    ) -> Self {
        Self { target, features, extensions, properties, limits }
    }

    /// The features, the extensions and the properties, for generated code.
    #[doc(hidden)]
    pub const fn bits(&self) -> (u128, u64, u64) {
        (self.features, self.extensions, self.properties)
    }

    /// Also asks for a feature to be enabled.
    #[must_use]
    pub const fn with_feature(mut self, feature: Feature) -> Self {
        self.features |= 1 << feature as u32;
        self
    }

    /// Also asks for a device extension to be enabled.
    #[must_use]
    pub const fn with_extension(mut self, extension: Extension) -> Self {
        self.extensions |= 1 << extension as u32;
        self
    }

    /// Also asks for the device to report a property.
    #[must_use]
    pub const fn with_property(mut self, property: Property) -> Self {
        self.properties |= 1 << property as u32;
        self
    }

    /// Also asks for a limit to be at least `least`.
    #[must_use]
    pub const fn with_limit(mut self, limit: Limit, least: u32) -> Self {
        if self.limits[limit as usize] < least {
            self.limits[limit as usize] = least;
        }
        self
    }

    /// What a device needs in order to meet both.
    #[must_use]
    pub const fn merge(mut self, other: Self) -> Self {
        if self.target.vk_api_version() < other.target.vk_api_version() {
            self.target = other.target;
        }
        self.features |= other.features;
        self.extensions |= other.extensions;
        self.properties |= other.properties;
        let mut index = 0;
        while index < Limit::ALL.len() {
            self = self.with_limit(Limit::ALL[index], other.limits[index]);
            index += 1;
        }
        self
    }

    /// The oldest version of Vulkan that will do.
    pub const fn target(&self) -> Target {
        self.target
    }

    /// Whether the feature must be enabled.
    pub const fn needs_feature(&self, feature: Feature) -> bool {
        self.features >> feature as u32 & 1 == 1
    }

    /// Whether the extension must be enabled.
    pub const fn needs_extension(&self, extension: Extension) -> bool {
        self.extensions >> extension as u32 & 1 == 1
    }

    /// Whether the device must report the property.
    pub const fn needs_property(&self, property: Property) -> bool {
        self.properties >> property as u32 & 1 == 1
    }

    /// The least value that the limit may have; zero if any will do.
    pub const fn limit(&self, limit: Limit) -> u32 {
        self.limits[limit as usize]
    }

    /// The features to enable.
    pub fn features(&self) -> impl Iterator<Item = Feature> {
        Feature::ALL.iter().copied().filter(|&feature| self.needs_feature(feature))
    }

    /// The device extensions to enable.
    pub fn extensions(&self) -> impl Iterator<Item = Extension> {
        Extension::ALL.iter().copied().filter(|&extension| self.needs_extension(extension))
    }

    /// The properties that the device must report.
    pub fn properties(&self) -> impl Iterator<Item = Property> {
        Property::ALL.iter().copied().filter(|&property| self.needs_property(property))
    }

    /// The limits that matter, each with its least value.
    pub fn limits(&self) -> impl Iterator<Item = (Limit, u32)> {
        Limit::ALL.iter().copied().zip(self.limits).filter(|&(_, least)| least > 0)
    }
}

impl Default for Requirements {
    /// Asks for as little as possible, so that merging with it changes nothing.
    fn default() -> Self {
        Self::new(Target::Vulkan1_1)
    }
}

impl FromIterator<Requirements> for Requirements {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        all.into_iter().fold(Self::default(), Self::merge)
    }
}

impl fmt::Debug for Requirements {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_set()
            .entry(&self.target)
            .entries(self.features())
            .entries(self.extensions())
            .entries(self.properties())
            .entries(self.limits())
            .finish()
    }
}
