// Loading as the tutorials do: decode with stb_image, fill a fresh staging buffer,
// then wait for a transition, for a copy, and for a chain of blits.
#include <pthread.h>
#include <stdatomic.h>

#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>

#include "baseline.h"

static void blit_mips(VkCommandBuffer commands, Image image) {
    const VkImageLayout written = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, read = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                        sampled = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    for (uint32_t i = 1; i < image.levels; i++) {
        VkImageBlit blit = {
            .srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, i - 1, 0, 1},
            .srcOffsets[1] = {level_edge(image.width, i - 1), level_edge(image.height, i - 1), 1},
            .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, i, 0, 1},
            .dstOffsets[1] = {level_edge(image.width, i), level_edge(image.height, i), 1},
        };
        transition(commands, image.handle, i - 1, 1, written, read);
        vkCmdBlitImage(commands, image.handle, read, image.handle, written, 1, &blit, VK_FILTER_LINEAR);
        transition(commands, image.handle, i - 1, 1, read, sampled);
    }
    transition(commands, image.handle, image.levels - 1, 1, written, sampled);
}

static Image upload(const Gpu *gpu, const stbi_uc *pixels, uint32_t width, uint32_t height) {
    uint32_t levels = 1;
    while ((width | height) >> levels)
        levels++;
    Buffer staging = host_buffer(gpu, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, pixels, (size_t)4 * width * height);
    Image image = create_image(gpu, width, height, levels, VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);

    VkCommandBuffer commands = begin_once(gpu);
    transition(commands, image.handle, 0, levels, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    end_once(gpu, commands);

    commands = begin_once(gpu);
    VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = {width, height, 1}};
    vkCmdCopyBufferToImage(commands, staging.handle, image.handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    end_once(gpu, commands);
    destroy_buffer(gpu, staging);

    commands = begin_once(gpu);
    blit_mips(commands, image);
    end_once(gpu, commands);
    return image;
}

typedef struct {
    const Gpu *gpu;
    char **paths;
    Image *textures;
    int count;
    atomic_int next;
    pthread_mutex_t uploading; // guards the queue and the command pool
} Job;

// With several threads, decodes overlap each other and the one upload in progress.
static void *work(void *argument) {
    Job *job = argument;
    for (int i; (i = job->next++) < job->count;) {
        int width, height;
        stbi_uc *pixels = stbi_load(job->paths[i], &width, &height, NULL, STBI_rgb_alpha);
        if (!pixels)
            fail("%s: %s", job->paths[i], stbi_failure_reason());
        pthread_mutex_lock(&job->uploading);
        job->textures[i] = upload(job->gpu, pixels, width, height);
        pthread_mutex_unlock(&job->uploading);
        stbi_image_free(pixels);
    }
    return NULL;
}

void load_textures(const Gpu *gpu, char **paths, Image *textures, int count, int threads) {
    Job job = {gpu, paths, textures, count, 0, PTHREAD_MUTEX_INITIALIZER};
    pthread_t *others = zeroed(threads, sizeof *others);
    for (int i = 1; i < threads; i++)
        if (pthread_create(&others[i], NULL, work, &job))
            fail("cannot start thread %d", i);
    work(&job);
    for (int i = 1; i < threads; i++)
        pthread_join(others[i], NULL);
    free(others);
}
