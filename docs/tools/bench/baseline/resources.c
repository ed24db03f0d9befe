// Buffers and images, each with an allocation of its own.
#include <stdio.h>
#include <string.h>

#include "baseline.h"

static VkDeviceMemory allocate(const Gpu *gpu, VkMemoryRequirements needs, VkMemoryPropertyFlags flags) {
    for (uint32_t i = 0; i < gpu->memory.memoryTypeCount; i++) {
        if ((needs.memoryTypeBits >> i & 1) && (gpu->memory.memoryTypes[i].propertyFlags & flags) == flags) {
            VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = i};
            VkDeviceMemory memory;
            CHECK(vkAllocateMemory(gpu->device, &info, NULL, &memory));
            return memory;
        }
    }
    fail("no memory type has the properties %#x", flags);
}

static Buffer create_buffer(const Gpu *gpu, VkBufferUsageFlags usage, size_t size, VkMemoryPropertyFlags flags) {
    Buffer buffer;
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    CHECK(vkCreateBuffer(gpu->device, &info, NULL, &buffer.handle));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->device, buffer.handle, &needs);
    buffer.memory = allocate(gpu, needs, flags);
    CHECK(vkBindBufferMemory(gpu->device, buffer.handle, buffer.memory, 0));
    return buffer;
}

// host_buffer makes a buffer that the host can map, and fills it unless data is NULL.
Buffer host_buffer(const Gpu *gpu, VkBufferUsageFlags usage, const void *data, size_t size) {
    Buffer buffer = create_buffer(gpu, usage, size, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    if (data) {
        void *mapped;
        CHECK(vkMapMemory(gpu->device, buffer.memory, 0, size, 0, &mapped));
        memcpy(mapped, data, size);
        vkUnmapMemory(gpu->device, buffer.memory);
    }
    return buffer;
}

static void await_copy(VkCommandBuffer commands, VkPipelineStageFlags stage, VkAccessFlags access) {
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT, .dstAccessMask = access};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, stage, 0, 1, &barrier, 0, NULL, 0, NULL);
}

// device_buffer puts vertices or indices in the device's own memory.
Buffer device_buffer(const Gpu *gpu, VkBufferUsageFlags usage, const void *data, size_t size) {
    Buffer staging = host_buffer(gpu, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, data, size);
    Buffer buffer = create_buffer(gpu, usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT, size, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    VkCommandBuffer commands = begin_once(gpu);
    vkCmdCopyBuffer(commands, staging.handle, buffer.handle, 1, &(VkBufferCopy){.size = size});
    await_copy(commands, VK_PIPELINE_STAGE_VERTEX_INPUT_BIT, VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_INDEX_READ_BIT);
    end_once(gpu, commands);
    destroy_buffer(gpu, staging);
    return buffer;
}

void destroy_buffer(const Gpu *gpu, Buffer buffer) {
    vkDestroyBuffer(gpu->device, buffer.handle, NULL);
    vkFreeMemory(gpu->device, buffer.memory, NULL);
}

Image create_image(const Gpu *gpu, uint32_t width, uint32_t height, uint32_t levels, VkImageUsageFlags usage) {
    uint32_t limit = gpu->properties.limits.maxImageDimension2D;
    if (width > limit || height > limit)
        fail("%ux%u is past the device's limit of %u a side", width, height, limit);
    Image image = {.width = width, .height = height, .levels = levels};
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = TEXTURE_FORMAT,
        .extent = {width, height, 1},
        .mipLevels = levels,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
    };
    CHECK(vkCreateImage(gpu->device, &info, NULL, &image.handle));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, image.handle, &needs);
    image.memory = allocate(gpu, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    CHECK(vkBindImageMemory(gpu->device, image.handle, image.memory, 0));
    VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image.handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = TEXTURE_FORMAT,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, levels, 0, 1},
    };
    CHECK(vkCreateImageView(gpu->device, &view, NULL, &image.view));
    return image;
}

void destroy_image(const Gpu *gpu, Image image) {
    vkDestroyImageView(gpu->device, image.view, NULL);
    vkDestroyImage(gpu->device, image.handle, NULL);
    vkFreeMemory(gpu->device, image.memory, NULL);
}

uint32_t level_edge(uint32_t edge, uint32_t level) { return edge >> level ? edge >> level : 1; }

typedef struct {
    VkPipelineStageFlags stage;
    VkAccessFlags access;
} Use;

// Here each layout has one use, so the layouts alone decide a barrier.
static Use use_of(VkImageLayout layout) {
    switch (layout) {
    case VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL: return (Use){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    case VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL: return (Use){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT};
    case VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL: return (Use){VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT};
    case VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL: return (Use){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT, VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
    default: return (Use){VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0};
    }
}

void transition(VkCommandBuffer commands, VkImage image, uint32_t level, uint32_t count, VkImageLayout from, VkImageLayout to) {
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = use_of(from).access,
        .dstAccessMask = use_of(to).access,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, level, count, 0, 1},
    };
    vkCmdPipelineBarrier(commands, use_of(from).stage, use_of(to).stage, 0, 0, NULL, 0, NULL, 1, &barrier);
}

// save_level writes a level's texels to a file, as proof that the work was done.
void save_level(const Gpu *gpu, Image image, uint32_t level, VkImageLayout layout, const char *path) {
    if (level >= image.levels)
        fail("there is no level %u: the image has %u", level, image.levels);
    VkExtent3D extent = {level_edge(image.width, level), level_edge(image.height, level), 1};
    size_t size = (size_t)4 * extent.width * extent.height;
    Buffer buffer = host_buffer(gpu, VK_BUFFER_USAGE_TRANSFER_DST_BIT, NULL, size);
    VkCommandBuffer commands = begin_once(gpu);
    transition(commands, image.handle, level, 1, layout, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1}, .imageExtent = extent};
    vkCmdCopyImageToBuffer(commands, image.handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer.handle, 1, &region);
    await_copy(commands, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    end_once(gpu, commands);

    void *mapped;
    CHECK(vkMapMemory(gpu->device, buffer.memory, 0, size, 0, &mapped));
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(mapped, 1, size, file) != size || fclose(file))
        fail("cannot write %s", path);
    destroy_buffer(gpu, buffer);
}
