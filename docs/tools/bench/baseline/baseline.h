// The baseline loads and draws as the C++ tutorials teach, so that the steps have
// something honest to be measured against. Nothing in it is slowed on purpose.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <vulkan/vulkan.h>

#define TEXTURE_FORMAT VK_FORMAT_R8G8B8A8_SRGB

#define CHECK(call)                                            \
    do {                                                       \
        VkResult result = (call);                              \
        if (result != VK_SUCCESS)                              \
            fail("%s: VkResult %d", #call, (int)result);       \
    } while (0)

typedef struct {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    uint32_t index; // of the physical device
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
} Gpu;

typedef struct {
    VkBuffer handle;
    VkDeviceMemory memory;
} Buffer;

typedef struct {
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view;
    uint32_t width, height, levels;
} Image;

// The objects use `pairs` different combinations of a mesh and a material.
typedef struct {
    int objects, meshes, pairs, frames;
    const char *vertex_shader, *fragment_shader;
} Crowd;

// main.c
_Noreturn void fail(const char *format, ...);
void *zeroed(size_t count, size_t size);
double now_ms(void);

// device.c
Gpu open_gpu(const char *wanted, bool validate);
void close_gpu(const Gpu *gpu);
VkCommandBuffer allocate_commands(const Gpu *gpu);
VkCommandBuffer begin(VkCommandBuffer commands);
void submit_and_wait(const Gpu *gpu, VkCommandBuffer commands);
VkCommandBuffer begin_once(const Gpu *gpu);
void end_once(const Gpu *gpu, VkCommandBuffer commands);

// resources.c
Buffer host_buffer(const Gpu *gpu, VkBufferUsageFlags usage, const void *data, size_t size);
Buffer device_buffer(const Gpu *gpu, VkBufferUsageFlags usage, const void *data, size_t size);
void destroy_buffer(const Gpu *gpu, Buffer buffer);
Image create_image(const Gpu *gpu, uint32_t width, uint32_t height, uint32_t levels, VkImageUsageFlags usage);
void destroy_image(const Gpu *gpu, Image image);
uint32_t level_edge(uint32_t edge, uint32_t level);
void transition(VkCommandBuffer commands, VkImage image, uint32_t level, uint32_t count, VkImageLayout from, VkImageLayout to);
void save_level(const Gpu *gpu, Image image, uint32_t level, VkImageLayout layout, const char *path);

// load.c
void load_textures(const Gpu *gpu, char **paths, Image *textures, int count, int threads);

// pipeline.c
typedef struct {
    float model[16], color[4];
} Constants;

typedef struct {
    float position[3], uv[2], color[4];
} Vertex;

typedef struct {
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline handle;
} Pipeline;

Pipeline create_pipeline(const Gpu *gpu, const Crowd *crowd, VkExtent2D extent);
void destroy_pipeline(const Gpu *gpu, Pipeline pipeline);

// draw.c
double draw_crowd(const Gpu *gpu, const Crowd *crowd, const Image *textures, int materials, Image target);
