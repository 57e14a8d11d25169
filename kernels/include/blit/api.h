#ifndef BLIT_API_H
#define BLIT_API_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define BLIT_API extern "C" __attribute__((visibility("default")))
#else
#define BLIT_API __attribute__((visibility("default")))
#endif

#endif
