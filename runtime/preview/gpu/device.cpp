#include "runtime/preview/gpu/device.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <dlfcn.h>

#include "formats/io/text.hpp"

namespace brickyard::preview {
namespace {

tl::unexpected<Error> no_driver(std::string_view cause) {
  return fail(Fault::machine, std::string(cause) +
                                  "; install your graphics card's Vulkan driver, or one that needs no card, as in: "
                                  "apt-get install libvulkan1 mesa-vulkan-drivers");
}

VkBool32 pass_on_complaint(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                           VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                           const VkDebugUtilsMessengerCallbackDataEXT* complaint, void* options) {
  static_cast<DeviceOptions*>(options)->on_complaint(complaint->pMessage);
  return VK_FALSE;
}

int merit(VkPhysicalDeviceType type) {
  constexpr std::array rising = {VK_PHYSICAL_DEVICE_TYPE_CPU, VK_PHYSICAL_DEVICE_TYPE_OTHER,
                                 VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU};
  return static_cast<int>(std::ranges::find(rising, type) - rising.begin());
}

std::optional<std::uint32_t> drawing_family(const Vulkan& vk, VkPhysicalDevice physical) {
  constexpr VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  std::uint32_t count = 0;
  vk.GetPhysicalDeviceQueueFamilyProperties(physical, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vk.GetPhysicalDeviceQueueFamilyProperties(physical, &count, families.data());
  for (std::uint32_t family = 0; family < count; ++family) {
    if ((families[family].queueFlags & wanted) == wanted) return family;
  }
  return std::nullopt;
}

}  // namespace

Result<> check(VkResult result, std::string_view doing) {
  if (result >= VK_SUCCESS) return {};
  const bool memory = result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY;
  const std::string cause = memory                           ? "it is out of memory"
                            : result == VK_ERROR_DEVICE_LOST ? "the device was lost"
                                                             : "Vulkan error " + std::to_string(result);
  return fail(Fault::machine, "the GPU failed to " + std::string(doing) + ": " + cause);
}

Result<std::unique_ptr<Device>> Device::open(DeviceOptions options) {
  std::unique_ptr<Device> device(new Device(std::move(options)));
  BY_CHECK(device->create_instance());
  BY_TRY(const VkPhysicalDevice physical, device->choose());
  BY_CHECK(device->create_device(physical));
  return device;
}

Device::~Device() {
  if (device_) vk_.DestroyDevice(device_, nullptr);
  if (messenger_) vk_.DestroyDebugUtilsMessengerEXT(instance_, messenger_, nullptr);
  if (instance_) vk_.DestroyInstance(instance_, nullptr);
}

Result<> Device::create_instance() {
  // It is never unloaded: drivers leave threads and exit handlers behind.
  void* loader = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
  const auto look_up =
      reinterpret_cast<PFN_vkGetInstanceProcAddr>(loader ? dlsym(loader, "vkGetInstanceProcAddr") : nullptr);
  if (!look_up) return no_driver("Vulkan is not installed");

  const bool validate = options_.on_complaint != nullptr;
  const char* layer = "VK_LAYER_KHRONOS_validation";
  const std::array extensions = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
  const auto hazards = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  const VkValidationFeaturesEXT features{VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, nullptr, 1, &hazards};
  const VkApplicationInfo application{
      .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Brickyard", .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pNext = validate ? &features : nullptr,
                                  .pApplicationInfo = &application,
                                  .enabledLayerCount = validate ? 1U : 0U,
                                  .ppEnabledLayerNames = &layer,
                                  .enabledExtensionCount = validate ? 2U : 0U,
                                  .ppEnabledExtensionNames = extensions.data()};
  VkInstance instance{};
  const VkResult created =
      reinterpret_cast<PFN_vkCreateInstance>(look_up(nullptr, "vkCreateInstance"))(&info, nullptr, &instance);
  if (created == VK_ERROR_LAYER_NOT_PRESENT) {
    return fail(Fault::machine, "Vulkan's validation layers are missing: apt-get install vulkan-validationlayers");
  }
  if (created != VK_SUCCESS) return no_driver("there is no Vulkan driver");
  instance_ = instance;
#define BY_LOOK_UP(name) vk_.name = reinterpret_cast<PFN_vk##name>(look_up(instance_, "vk" #name));
  BY_VULKAN_FUNCTIONS(BY_LOOK_UP)
#undef BY_LOOK_UP
  if (!validate) return {};

  const VkDebugUtilsMessengerCreateInfoEXT listener{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                    .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                                       VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                    .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                                    .pfnUserCallback = pass_on_complaint,
                                                    .pUserData = &options_};
  return check(vk_.CreateDebugUtilsMessengerEXT(instance_, &listener, nullptr, &messenger_), "start validating");
}

Result<VkPhysicalDevice> Device::choose() {
  std::array<VkPhysicalDevice, 32> devices{};
  auto count = static_cast<std::uint32_t>(devices.size());
  if (vk_.EnumeratePhysicalDevices(instance_, &count, devices.data()) < VK_SUCCESS) count = 0;
  VkPhysicalDevice chosen{};
  std::string usable;
  for (const VkPhysicalDevice physical : std::span(devices).first(count)) {
    VkPhysicalDeviceProperties properties;
    vk_.GetPhysicalDeviceProperties(physical, &properties);
    const std::optional<std::uint32_t> family = drawing_family(vk_, physical);
    if (properties.apiVersion < VK_API_VERSION_1_3 || !family) continue;
    usable.append(usable.empty() ? "" : "; ").append(properties.deviceName);
    if (fold_case(properties.deviceName).find(fold_case(options_.name)) == std::string::npos) continue;
    if (chosen && merit(properties.deviceType) <= merit(properties_.deviceType)) continue;
    chosen = physical;
    properties_ = properties;
    queue_family_ = *family;
  }
  if (usable.empty()) return no_driver("no device offers Vulkan 1.3");
  if (!chosen) return bad_input("no Vulkan device is named \"" + options_.name + "\"; there is " + usable);
  return chosen;
}

Result<> Device::create_device(VkPhysicalDevice physical) {
  vk_.GetPhysicalDeviceMemoryProperties(physical, &memory_);
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = queue_family_,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkPhysicalDeviceFeatures features{.shaderClipDistance = VK_TRUE};
  const VkPhysicalDeviceVulkan13Features newer{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                               .dynamicRendering = VK_TRUE};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &newer,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .pEnabledFeatures = &features};
  VkDevice device{};
  BY_CHECK(check(vk_.CreateDevice(physical, &info, nullptr, &device), "start"));
  device_ = device;
  return {};
}

std::size_t Device::memory_bytes() const {
  return memory_
      .memoryHeaps[memory_.memoryTypes[memory_type(~0U, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT).value_or(0)].heapIndex]
      .size;
}

std::optional<std::uint32_t> Device::memory_type(std::uint32_t allowed, VkMemoryPropertyFlags flags) const {
  for (std::uint32_t type = 0; type < memory_.memoryTypeCount; ++type) {
    if ((allowed >> type & 1) != 0 && (memory_.memoryTypes[type].propertyFlags & flags) == flags) return type;
  }
  return std::nullopt;
}

}  // namespace brickyard::preview
