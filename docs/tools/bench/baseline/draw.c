// Drawing as the tutorials do: every object binds all that it needs. The scene is
// the grid of quads that crowd.go writes as glTF.
#include <math.h>
#include <stdlib.h>

#include "baseline.h"

typedef struct {
    Buffer vertices, indices;
} Mesh;

typedef struct {
    const Mesh *mesh;
    VkDescriptorImageInfo texture;
    Constants constants;
} Object;

// Calls through the loader's exported symbols take an extra jump, which the steps do not pay.
typedef struct {
    PFN_vkCmdBindVertexBuffers vkCmdBindVertexBuffers;
    PFN_vkCmdBindIndexBuffer vkCmdBindIndexBuffer;
    PFN_vkCmdPushDescriptorSetKHR vkCmdPushDescriptorSetKHR;
    PFN_vkCmdPushConstants vkCmdPushConstants;
    PFN_vkCmdDrawIndexed vkCmdDrawIndexed;
} Calls;

#define DIRECT(name) .name = (PFN_##name)vkGetDeviceProcAddr(gpu->device, #name)

typedef struct {
    Calls calls;
    Pipeline pipeline;
    Buffer camera;
    Image target;
    Object *objects;
    int count;
} Scene;

static void record(VkCommandBuffer commands, const Scene *s) {
    VkPipelineLayout layout = s->pipeline.layout;
    VkWriteDescriptorSet camera = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstBinding = 0, .descriptorCount = 1,
                                   .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                   .pBufferInfo = &(VkDescriptorBufferInfo){s->camera.handle, 0, VK_WHOLE_SIZE}};
    VkWriteDescriptorSet texture = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstBinding = 1, .descriptorCount = 1,
                                    .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER};
    VkRenderingInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea.extent = {s->target.width, s->target.height},
        .layerCount = 1,
        .colorAttachmentCount = 1,
        .pColorAttachments = &(VkRenderingAttachmentInfo){
            .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, .imageView = s->target.view,
            .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR},
    };
    transition(commands, s->target.handle, 0, 1, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    vkCmdBeginRendering(commands, &rendering);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, s->pipeline.handle);
    s->calls.vkCmdPushDescriptorSetKHR(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 1, &camera);
    for (const Object *o = s->objects; o < s->objects + s->count; o++) {
        texture.pImageInfo = &o->texture;
        s->calls.vkCmdBindVertexBuffers(commands, 0, 1, &o->mesh->vertices.handle, &(VkDeviceSize){0});
        s->calls.vkCmdBindIndexBuffer(commands, o->mesh->indices.handle, 0, VK_INDEX_TYPE_UINT32);
        s->calls.vkCmdPushDescriptorSetKHR(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 1, &texture);
        s->calls.vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof o->constants, &o->constants);
        s->calls.vkCmdDrawIndexed(commands, 6, 1, 0, 0, 0);
    }
    vkCmdEndRendering(commands);
}

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

// Only the recording is timed: not the reset before it, nor the submission after.
static double median_recording_ms(const Gpu *gpu, const Scene *s, int frames) {
    double *times = zeroed(frames, sizeof *times);
    VkCommandBuffer commands = allocate_commands(gpu);
    for (int i = 0; i < frames; i++) {
        begin(commands);
        double began = now_ms();
        record(commands, s);
        times[i] = now_ms() - began;
        submit_and_wait(gpu, commands);
    }
    qsort(times, frames, sizeof *times, ascending);
    double median = times[frames / 2];
    free(times);
    return median;
}

static Mesh create_quad(const Gpu *gpu, float half) {
    const Vertex vertices[] = {
        {{-half, half, 0}, {0, 0}, {1, 1, 1, 1}},
        {{-half, -half, 0}, {0, 1}, {1, 1, 1, 1}},
        {{half, -half, 0}, {1, 1}, {1, 1, 1, 1}},
        {{half, half, 0}, {1, 0}, {1, 1, 1, 1}},
    };
    const uint32_t indices[] = {0, 1, 2, 2, 3, 0};
    return (Mesh){device_buffer(gpu, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, vertices, sizeof vertices),
                  device_buffer(gpu, VK_BUFFER_USAGE_INDEX_BUFFER_BIT, indices, sizeof indices)};
}

double draw_crowd(const Gpu *gpu, const Crowd *crowd, const Image *textures, int materials, Image target) {
    int side = (int)ceil(sqrt(crowd->objects));
    const float camera[16] = {[0] = 2.0f / side, [5] = -2.0f / side, [12] = -1, [13] = -1, [14] = 0.5f, [15] = 1};
    Scene s = {
        .calls = {DIRECT(vkCmdBindVertexBuffers), DIRECT(vkCmdBindIndexBuffer), DIRECT(vkCmdPushDescriptorSetKHR),
                  DIRECT(vkCmdPushConstants), DIRECT(vkCmdDrawIndexed)},
        .pipeline = create_pipeline(gpu, crowd, (VkExtent2D){target.width, target.height}),
        .camera = host_buffer(gpu, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, camera, sizeof camera),
        .target = target,
        .objects = zeroed(crowd->objects, sizeof(Object)),
        .count = crowd->objects,
    };
    VkSamplerCreateInfo filtering = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, .magFilter = VK_FILTER_LINEAR, .minFilter = VK_FILTER_LINEAR,
                                     .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR, .maxLod = VK_LOD_CLAMP_NONE};
    VkSampler sampler;
    CHECK(vkCreateSampler(gpu->device, &filtering, NULL, &sampler));
    Mesh *meshes = zeroed(crowd->meshes, sizeof *meshes);
    for (int i = 0; i < crowd->meshes; i++)
        meshes[i] = create_quad(gpu, 0.45f - 0.2f * i / crowd->meshes);
    for (int i = 0; i < crowd->objects; i++) {
        int pair = i % crowd->pairs, mesh = pair % crowd->meshes, material = (mesh + pair / crowd->meshes) % materials;
        s.objects[i] = (Object){
            .mesh = &meshes[mesh],
            .texture = {sampler, textures[material].view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL},
            .constants = {{[0] = 1, [5] = 1, [10] = 1, [12] = i % side + 0.5f, [13] = -(i / side + 0.5f), [15] = 1}, {1, 1, 1, 1}},
        };
    }

    double median = median_recording_ms(gpu, &s, crowd->frames);

    for (int i = 0; i < crowd->meshes; i++) {
        destroy_buffer(gpu, meshes[i].vertices);
        destroy_buffer(gpu, meshes[i].indices);
    }
    free(meshes);
    free(s.objects);
    vkDestroySampler(gpu->device, sampler, NULL);
    destroy_buffer(gpu, s.camera);
    destroy_pipeline(gpu, s.pipeline);
    return median;
}
