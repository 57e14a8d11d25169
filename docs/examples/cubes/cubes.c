/* Projects three cubes that cut through one another to sprites with depth maps, and writes them
 * and their scene into the current folder. An argument turns the cubes by that many degrees. */
#include <math.h>
#include <spng.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 128, HALF_EDGE = 36, LEVELS_PER_PIXEL = 2 };

typedef struct {
    const char *name;
    int x, y, z; /* of the centre; z grows away from the viewer */
    double yaw, pitch;
    uint8_t colour[3];
} Cube;

static const Cube cubes[] = {
    {"red", 80, 75, 0, 30, 25, {240, 80, 70}},
    {"green", 150, 80, 6, -20, 35, {90, 210, 110}},
    {"blue", 115, 125, -4, 50, -30, {90, 140, 250}},
};

/* Follows the line of sight through (x, y), relative to the centre, between each pair of opposite
 * faces. If it is ever between all three, gives the depth and brightness where it enters. */
static bool trace(const Cube *cube, double turn, double x, double y, double *depth, double *light) {
    const double radian = acos(-1) / 180, a = (cube->yaw + turn) * radian, b = cube->pitch * radian;
    const double normals[3][3] = {{cos(a), sin(a) * sin(b), sin(a) * cos(b)},
                                  {0, cos(b), -sin(b)},
                                  {-sin(a), cos(a) * sin(b), cos(a) * cos(b)}};
    double leaves = INFINITY;
    *depth = -INFINITY;
    for (int i = 0; i < 3; i++) {
        const double *const n = normals[i], offset = n[0] * x + n[1] * y;
        const double outward = n[2] < 0 ? 1 : -1, slope = fmax(fabs(n[2]), 1e-9);
        const double enters = (outward * offset - HALF_EDGE) / slope;
        leaves = fmin(leaves, (outward * offset + HALF_EDGE) / slope);
        if (enters > *depth) {
            *depth = enters;
            *light = 0.6 - 0.4 * outward * (0.45 * n[0] + 0.75 * n[1] + 0.48 * n[2]);
        }
    }
    return *depth <= leaves;
}

static void save(const char *name, const char *ending, const void *pixels, size_t bytes,
                 uint8_t colour_type) {
    char path[64];
    snprintf(path, sizeof path, "%s%s", name, ending);
    FILE *const file = fopen(path, "wb");
    spng_ctx *const png = spng_ctx_new(SPNG_CTX_ENCODER);
    struct spng_ihdr header = {SIDE, SIDE, 8, colour_type, 0, 0, 0};
    if (!file || spng_set_png_file(png, file) || spng_set_ihdr(png, &header) ||
        spng_encode_image(png, pixels, bytes, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE) || fclose(file)) {
        perror(path);
        exit(1);
    }
    spng_ctx_free(png);
}

static void project(const Cube *cube, double turn) {
    uint8_t colours[SIDE][SIDE][4] = {0}, depths[SIDE][SIDE] = {0};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            double depth = 0, light = 0;
            if (!trace(cube, turn, x - (SIDE - 1) / 2.0, y - (SIDE - 1) / 2.0, &depth, &light))
                continue;
            for (int i = 0; i < 3; i++)
                colours[y][x][i] = (uint8_t)(cube->colour[i] * light);
            colours[y][x][3] = 255;
            depths[y][x] = (uint8_t)lround(128 + depth * LEVELS_PER_PIXEL);
        }
    }
    save(cube->name, ".png", colours, sizeof colours, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA);
    save(cube->name, "-depth.png", depths, sizeof depths, SPNG_COLOR_TYPE_GRAYSCALE);
}

int main(int argc, char **argv) {
    FILE *const scene = fopen("scene.json", "w");
    if (!scene) {
        perror("scene.json");
        return 1;
    }
    fputs("{\"width\": 230, \"height\": 195, \"background\": \"#1c2030\", \"sprites\": [\n", scene);
    for (int i = 0; i < 3; i++) {
        const Cube *const cube = &cubes[i];
        project(cube, argc > 1 ? strtod(argv[1], NULL) : 0);
        fprintf(scene,
                " {\"image\": \"%s.png\", \"depth\": \"%s-depth.png\", \"x\": %d, \"y\": %d, "
                "\"z\": %d, \"id\": %d}%s\n",
                cube->name, cube->name, cube->x - SIDE / 2, cube->y - SIDE / 2,
                cube->z * LEVELS_PER_PIXEL, i + 1, i < 2 ? "," : "]}");
    }
    return fclose(scene) != 0;
}
