// How host code reaches regsim. The functions are those of regsim/cpp/host/runtime.cpp.
#pragma once

namespace __regsim {
// The device code of one source file.
struct Unit {
    const char* description;
    long size;
    Unit* next;
};

// After a fault in a call from Python, a request returns STOP, and Stop unwinds the host's frames.
constexpr long STOP = -__LONG_MAX__ - 1;
struct Stop {};
}  // namespace __regsim

extern "C" {
long __regsim_request(const char* name, long = 0, long = 0, long = 0, long = 0, long = 0, long = 0, long = 0, long = 0);
void __regsim_add_unit(__regsim::Unit*);
void* __regsim_gm_alloc(__SIZE_TYPE__ size);
void __regsim_gm_free(void* address);
// Set where host code runs inside Python's process.
extern long (*__regsim_answer)(void* message);
}
