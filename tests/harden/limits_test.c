/* Input past each limit is refused within a cap on memory and on CPU time. */
#include "formats/png.h"
#include "formats/results_file.h"
#include "harden.h"
#include "support/sample_results.h"

#include <string.h>
#include <unistd.h>

/* AddressSanitizer reserves more address space than any cap allows. */
#ifdef SANITISED
#define CAPPED(...) AFTER("ulimit -t 20", __VA_ARGS__)
#else
#define CAPPED(...) AFTER("ulimit -t 5 && ulimit -v 400000", __VA_ARGS__)
#endif

static const char *repeated(const char *head, const char *part, size_t count) {
    g_autoptr(GString) text = g_string_new(head);
    while (count--)
        g_string_append(text, part);
    return scratch_file("input.json", text->str);
}

static void assert_json_refused(const char *path, const char *cause) {
    assert_refused(CAPPED("report", path), cause);
    assert_refused(CAPPED("compare", path, stored_results), cause);
    assert_refused(CAPPED("render", path, "--out", "out.png"), cause);
    assert_refused(CAPPED("pick", path, "0", "0"), cause);
    assert_refused(CAPPED("lines", "--machine", "nes", path), cause);
}

Test(limits, a_huge_file) {
    const char *const path = scratch_file("huge.json", "");
    cr_assert_eq(truncate(path, INT32_MAX), 0);
    assert_json_refused(path, "huge.json: larger than the limit");
    assert_refused(CAPPED("bench", "--sprites", path), "huge.json: larger than the limit");
}

Test(limits, an_endless_file) {
    assert_refused(CAPPED("report", "/dev/zero"), "/dev/zero: larger than the limit");
    assert_refused(CAPPED("lines", "--machine", "gb", "/dev/zero"), "larger than the limit");
}

Test(limits, deep_nesting) {
    assert_json_refused(repeated("{\"width\":", "[", 100000), "maximum parsing depth");
}

Test(limits, a_small_file_of_very_many_objects) {
    assert_json_refused(repeated("{\"width\":[", "{},", JSON_MAX_CONTAINERS), "objects and lists");
}

Test(limits, very_many_numbers) {
    assert_refused(CAPPED("report", repeated("[", "0,", JSON_MAX_VALUES)), "16777216 values");
}

#ifndef SANITISED
Test(limits, running_out_of_memory_is_not_blamed_on_the_file) {
    const char *const path = repeated("[", "{},", JSON_MAX_CONTAINERS - 1);
    assert_refused(CAPPED("report", path), "input.json: not enough memory");
}
#endif

static uint32_t crc32_of(const uint8_t *bytes, size_t count) {
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * count; bit++)
        crc = crc >> 1 ^ ((crc ^ (uint32_t)bytes[bit / 8] >> bit % 8) & 1 ? 0xEDB88320 : 0);
    return ~crc;
}

Test(limits, a_png_that_claims_an_enormous_size) {
    enum { TYPE_AT = 12, SIZE_AT = 16, CRC_AT = 29 };
    const uint32_t sizes[][2] = {{1 << 24, INT32_MAX}, {65536, 65536}, {32767, 32767}, {32768, 1}};
    g_autoptr(Image) dot = image_new(1, 1);
    size_t length = 0;
    g_autofree uint8_t *png = g_bytes_unref_to_data(png_encode(dot), &length);
    scratch_file("scene.json", "{\"width\":1,\"height\":1,\"sprites\":[{\"image\":\"a.png\"}]}");
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        memcpy(png + SIZE_AT, (uint32_t[]){g_htonl(sizes[i][0]), g_htonl(sizes[i][1])}, 8);
        memcpy(png + CRC_AT, (uint32_t[]){g_htonl(crc32_of(png + TYPE_AT, CRC_AT - TYPE_AT))}, 4);
        scratch_bytes("a.png", png, length);
        assert_refused(CAPPED("render", "scene.json", "--out", "out.png"), "past the limit");
        assert_refused(CAPPED("bench", "--sprites", "a.png"), "past the limit");
    }
}

Test(limits, a_frame_of_enormous_size) {
    scratch_file("scene.json", "{\"width\":32767,\"height\":32767,\"sprites\":[]}");
    assert_refused(CAPPED("render", "scene.json", "--out", "out.png"), "past the limit");
}

Test(limits, hex_text_is_read_in_linear_time) {
    const char *const parts[] = {"00 ", "00|", "|", "| ", "g", "a:", "]={", " "};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        const size_t count = 1000000 / strlen(parts[i]);
        const char *const path = repeated(i % 2 ? "00 01 02 03 04 05 06 07 " : "", parts[i], count);
        assert_refused(CAPPED("lines", "--machine", "nes", path), "expected a table of 256 bytes");
    }
}

Test(limits, very_many_kernels_in_a_workload) {
    Results *const results = sample_results("many");
    WorkloadResult *const workload = sample_workload(results, "masked", 32);
    for (int i = 0; i <= RESULTS_MAX_TIMINGS; i++) {
        g_autofree char *name = g_strdup_printf("kernel-%d", i);
        sample_timing(workload, name, KIND_USER, NULL, 10);
    }
    assert_refused(CAPPED("report", sample_save(results, "many.json")), "limit of 1000 kernels");
}

Test(limits, replay_strings) {
    g_autofree char *spaces = g_strdup_printf("masked:%*sseed=1", 100000, "");
    assert_refused(CAPPED("verify", "--replay", spaces), "longer than the limit");
    assert_refused(CAPPED("verify", "--replay", "masked:width=32767,height=32767"), "too large");
}
