// The toolkit's log under its public names. Only errors are kept.
#pragma once

#include "regsim/operator/support.h"

#ifndef DLOG_DEBUG
#define DLOG_DEBUG 0
#define DLOG_INFO 1
#define DLOG_WARN 2
#define DLOG_ERROR 3
#endif
#define DLOG_NULL 4

enum { DLOG_TYPE_DEBUG, DLOG_TYPE_RUN };
enum { APP = 33, GE = 45, OP = 63, ASCENDCKERNEL = 69 };

#define AlogCheckDebugLevel CheckLogLevel
#define DlogSub(module, part, level, ...) (CheckLogLevel(module, level) ? DlogRecord(module, level, __VA_ARGS__) : (void)0)
#define AlogRecord(module, type, level, ...) DlogSub(module, "", level, __VA_ARGS__)
#define dlog_debug(module, ...) DlogSub(module, "", DLOG_DEBUG, __VA_ARGS__)
#define dlog_info(module, ...) DlogSub(module, "", DLOG_INFO, __VA_ARGS__)
#define dlog_warn(module, ...) DlogSub(module, "", DLOG_WARN, __VA_ARGS__)
#define dlog_error(module, ...) DlogSub(module, "", DLOG_ERROR, __VA_ARGS__)
