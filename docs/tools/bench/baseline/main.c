// The command line. Each mode prints one line of JSON, with the steps' names for its figures.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "baseline.h"

static const char usage[] =
    "usage: baseline [OPTION...] device\n"
    "       baseline [OPTION...] load PICTURE...\n"
    "       baseline [OPTION...] draw VERT.spv FRAG.spv EDGE FRAMES OBJECTS MESHES PAIRS PICTURE...\n"
    "  -d DEVICE  an index or part of a name, as the steps' -device\n"
    "  -j N       decode on N threads\n"
    "  -o FILE    save raw RGBA: a level of the last picture, or the last frame\n"
    "  -l LEVEL   the level to save\n"
    "  -v         validate, and fail at the first message\n";

typedef struct {
    const char *device, *output;
    int threads, level;
    bool validate;
} Options;

_Noreturn void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    _exit(1); // other threads may be inside the driver, so run none of its exit handlers
}

void *zeroed(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory)
        fail("out of memory");
    return memory;
}

double now_ms(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

static _Noreturn void bad_usage(void) {
    fputs(usage, stderr);
    exit(2);
}

static int number(const char *text, int least) {
    char *end;
    long n = strtol(text, &end, 10);
    if (end == text || *end || n < least || n > 1 << 24)
        bad_usage();
    return (int)n;
}

static Options parse_options(int argc, char **argv) {
    Options o = {.device = "", .threads = 1};
    for (int option; (option = getopt(argc, argv, "d:j:o:l:v")) != -1;) {
        switch (option) {
        case 'd': o.device = optarg; break;
        case 'j': o.threads = number(optarg, 1); break;
        case 'o': o.output = optarg; break;
        case 'l': o.level = number(optarg, 0); break;
        case 'v': o.validate = true; break;
        default: bad_usage();
        }
    }
    return o;
}

int main(int argc, char **argv) {
    Options o = parse_options(argc, argv);
    char **args = argv + optind;
    int left = argc - optind;
    bool loading = left > 1 && !strcmp(args[0], "load"), drawing = left > 8 && !strcmp(args[0], "draw");
    if (!loading && !drawing && !(left == 1 && !strcmp(args[0], "device")))
        bad_usage();
    int first = drawing ? 8 : 1, count = left - first;

    Gpu gpu = open_gpu(o.device, o.validate);
    Image *textures = zeroed(count + 1, sizeof *textures);
    double began = now_ms();
    load_textures(&gpu, args + first, textures, count, o.threads);
    double load_ms = now_ms() - began, record_ms = 0, uploaded = 0;

    if (drawing) {
        Crowd crowd = {.vertex_shader = args[1], .fragment_shader = args[2], .frames = number(args[4], 1),
                       .objects = number(args[5], 1), .meshes = number(args[6], 1), .pairs = number(args[7], 1)};
        Image target = create_image(&gpu, number(args[3], 1), number(args[3], 1), 1, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
        record_ms = draw_crowd(&gpu, &crowd, textures, count, target);
        if (o.output)
            save_level(&gpu, target, 0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, o.output);
        destroy_image(&gpu, target);
    } else if (loading && o.output) {
        save_level(&gpu, textures[count - 1], o.level, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, o.output);
    }

    for (int i = 0; i < count; i++) {
        uploaded += 4.0 * textures[i].width * textures[i].height;
        destroy_image(&gpu, textures[i]);
    }
    free(textures);
    close_gpu(&gpu);
    printf("{\"device\": \"%s\", \"device_index\": %u, \"software\": %s, \"texture_images\": %d, "
           "\"uploaded_bytes\": %.0f, \"load_ms\": %f, \"record_ms_p50\": %f}\n",
           gpu.properties.deviceName, gpu.index,
           gpu.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? "true" : "false", count, uploaded, load_ms, record_ms);
    return 0;
}
