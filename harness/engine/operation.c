#include "operation.h"

#define DEFINE_COUNT(function, list, marker)                                                       \
    size_t function(const Operation *operation) {                                                  \
        size_t count = 0;                                                                          \
        while (operation->list[count] marker)                                                      \
            count++;                                                                               \
        return count;                                                                              \
    }

DEFINE_COUNT(parameter_count, parameters, .name)
DEFINE_COUNT(buffer_count, buffers, .name)
DEFINE_COUNT(argument_count, arguments, .name)
DEFINE_COUNT(pattern_count, patterns, != NULL)

size_t parameter_of_kind(const Operation *operation, ParameterKind kind) {
    size_t i = 0;
    while (operation->parameters[i].name && operation->parameters[i].kind != kind)
        i++;
    return i;
}
