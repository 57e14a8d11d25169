#include "operation.h"

#define DEFINE_COUNT(function, entry)                                                              \
    size_t function(const Operation *operation) {                                                  \
        size_t count = 0;                                                                          \
        while (operation->entry)                                                                   \
            count++;                                                                               \
        return count;                                                                              \
    }

DEFINE_COUNT(parameter_count, parameters[count].name)
DEFINE_COUNT(buffer_count, buffers[count].name)
DEFINE_COUNT(argument_count, arguments[count].name)
DEFINE_COUNT(pattern_count, patterns[count])

size_t parameter_of_kind(const Operation *operation, ParameterKind kind) {
    size_t i = 0;
    while (operation->parameters[i].name && operation->parameters[i].kind != kind)
        i++;
    return i;
}
