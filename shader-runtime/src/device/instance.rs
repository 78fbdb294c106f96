//! The Vulkan loader and instance, with validation where it is asked for.

use std::ffi::{CStr, c_void};
use std::sync::OnceLock;

use ash::{ext, khr, vk};
use shader_interface::Target;

use crate::{Error, Result};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// Takes the validation layer's messages.
pub(super) type Listener = Box<dyn Fn(&str) + Send + Sync>;

pub(super) struct Instance {
    pub loader: &'static ash::Entry,
    pub raw: ash::Instance,
    messenger: Option<(ext::debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
    /// Boxed again so that the messenger has a thin pointer that stays in place.
    listener: Option<Box<Listener>>,
}

impl Instance {
    pub(super) fn new(version: Target, listener: Option<Listener>) -> Result<Self> {
        let loader = loader()?;
        let application = vk::ApplicationInfo::default().api_version(version.vk_api_version());
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        let mut extensions = Vec::new();
        // SAFETY: the loader is loaded.
        let available = unsafe { loader.enumerate_instance_extension_properties(None) }?;
        // Drivers that sit on another API, such as MoltenVK, are hidden unless this is asked for.
        if has_extension(&available, khr::portability_enumeration::NAME) {
            extensions.push(khr::portability_enumeration::NAME.as_ptr());
            info = info.flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
        }
        let layers = [VALIDATION_LAYER.as_ptr()];
        let settings = [c"validate_sync", c"syncval_shader_accesses_heuristic"].map(switched_on);
        let mut settings = vk::LayerSettingsCreateInfoEXT::default().settings(&settings);
        if listener.is_some() {
            extensions.push(ext::debug_utils::NAME.as_ptr());
            info = info.enabled_layer_names(&layers).push_next(&mut settings);
        }
        // SAFETY: all that the create-info points to outlives the call.
        let raw = match unsafe {
            loader.create_instance(&info.enabled_extension_names(&extensions), None)
        } {
            Ok(raw) => raw,
            Err(vk::Result::ERROR_LAYER_NOT_PRESENT) => return Err(Error::NoValidationLayer),
            Err(error) => {
                return Err(Error::NoDriver(format!("creating an instance failed with {error:?}")));
            }
        };
        let mut instance = Self { loader, raw, messenger: None, listener: listener.map(Box::new) };
        instance.listen()?;
        Ok(instance)
    }

    fn listen(&mut self) -> Result<()> {
        use vk::{
            DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Kind,
        };
        let Some(listener) = &self.listener else { return Ok(()) };
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Kind::VALIDATION | Kind::PERFORMANCE)
            .pfn_user_callback(Some(forward))
            .user_data(std::ptr::from_ref::<Listener>(listener).cast_mut().cast());
        let functions = ext::debug_utils::Instance::new(self.loader, &self.raw);
        // SAFETY: the extension is enabled, and the listener outlives the messenger.
        let messenger = unsafe { functions.create_debug_utils_messenger(&info, None) }?;
        self.messenger = Some((functions, messenger));
        Ok(())
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: the device that owns this instance has been destroyed.
        unsafe {
            if let Some((functions, messenger)) = &self.messenger {
                functions.destroy_debug_utils_messenger(*messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}

pub(super) fn has_extension(available: &[vk::ExtensionProperties], name: &CStr) -> bool {
    available.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name))
}

/// The loader is never unloaded, because drivers leave threads and destructors behind.
fn loader() -> Result<&'static ash::Entry> {
    static LOADER: OnceLock<Result<ash::Entry>> = OnceLock::new();
    // SAFETY: this loads the system's Vulkan loader, whose initialization is sound.
    let load = || unsafe { ash::Entry::load() }.map_err(|error| Error::NoDriver(error.to_string()));
    LOADER.get_or_init(load).as_ref().map_err(Error::clone)
}

fn switched_on(setting: &CStr) -> vk::LayerSettingEXT<'_> {
    static ON: vk::Bool32 = vk::TRUE;
    vk::LayerSettingEXT { value_count: 1, p_values: (&raw const ON).cast(), ..Default::default() }
        .layer_name(VALIDATION_LAYER)
        .setting_name(setting)
        .ty(vk::LayerSettingTypeEXT::BOOL32)
}

unsafe extern "system" fn forward(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    listener: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and the pointer that `listen` gave it.
    let (data, listener) = unsafe { (&*data, &*listener.cast::<Listener>()) };
    // SAFETY: both strings are null or valid during this call.
    let texts = unsafe { [data.message_id_name_as_c_str(), data.message_as_c_str()] };
    let [rule, message] = texts.map(|text| text.unwrap_or_default().to_string_lossy());
    listener(&format!("{rule}: {message}"));
    vk::FALSE
}
