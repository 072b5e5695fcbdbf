// The functions through which the other headers call regsim. None has a body: regsim lowers each call to Python.
#pragma once

// One word that stands for any Python object. Null is None. It can be copied, and kept in a struct or an array.
typedef __attribute__((address_space(1))) struct __regsim_object* __regsim_value;

// A call of one of these is dropped if nothing uses its result.
#define __REGSIM_PURE __attribute__((const, nothrow))

extern "C" {
// An attribute of the regsim package, such as "reg.Add". The text of this and of all other names is a constant.
__REGSIM_PURE __regsim_value __regsim_name(const char* path);

// From C++ to Python.
__REGSIM_PURE __regsim_value __regsim_bool(bool);
__REGSIM_PURE __regsim_value __regsim_signed(long);
__REGSIM_PURE __regsim_value __regsim_unsigned(unsigned long);
__REGSIM_PURE __regsim_value __regsim_half(_Float16);
__REGSIM_PURE __regsim_value __regsim_bfloat16(__bf16);
__REGSIM_PURE __regsim_value __regsim_float(float);
__REGSIM_PURE __regsim_value __regsim_double(double);
__REGSIM_PURE __regsim_value __regsim_string(const char*);
__REGSIM_PURE __regsim_value __regsim_pointer(const volatile void*, __regsim_value dtype);
// The same where the instruction takes only UB, so that a plain number is an address in UB.
__REGSIM_PURE __regsim_value __regsim_ub_pointer(const volatile void*, __regsim_value dtype);
// The items follow `first`, which is ignored.
__REGSIM_PURE __regsim_value __regsim_tuple(int first, ...);
// Only as a direct argument of the four kinds of call. It is left out if its value is the null constant.
__REGSIM_PURE __regsim_value __regsim_keyword(const char* name, __regsim_value);

// From Python to C++. An integer keeps its low 64 bits, and a float is converted to the type.
__REGSIM_PURE unsigned long __regsim_to_integer(__regsim_value);
__REGSIM_PURE _Float16 __regsim_to_half(__regsim_value);
__REGSIM_PURE __bf16 __regsim_to_bfloat16(__regsim_value);
__REGSIM_PURE float __regsim_to_float(__regsim_value);
__REGSIM_PURE double __regsim_to_double(__regsim_value);
__REGSIM_PURE void* __regsim_to_pointer(__regsim_value);
// The same for a tensor's element: auto-sync sees an access through exactly this pointer.
__REGSIM_PURE void* __regsim_to_element(__regsim_value);
__REGSIM_PURE __regsim_value __regsim_item(__regsim_value tuple, long index);
__REGSIM_PURE __regsim_value __regsim_attribute(__regsim_value object, const char* name);

// Calls. Every argument is a `__regsim_value`.
__regsim_value __regsim_call(__regsim_value function, ...);
__regsim_value __regsim_method(__regsim_value object, const char* name, ...);
// A call with no effects. If all its arguments are constants, it is made once, when the function is lowered.
__REGSIM_PURE __regsim_value __regsim_make(__regsim_value function, ...);
// Makes a register from constants. A vector scope makes its own of each that is declared before it.
__REGSIM_PURE __regsim_value __regsim_declare(__regsim_value function, ...);

// The bounds of a `__VEC_SCOPE__`.
void __regsim_scope_begin();
void __regsim_scope_end();
// The threads of the call of a `__simt_vf__` function that follows.
void __regsim_threads(unsigned x, unsigned y, unsigned z);
// The kind of core of a kernel that reaches this call, as numbers of cube and vector cores in a block.
// One for the running tiling key has rank 2, a default has rank 1, and a guess from a call has rank 0.
void __regsim_cores(int cubes, int vectors, int rank);
// A CompileError at the user's line.
void __regsim_unsupported(const char* message);
// regsim adds a call of this to each `return;`, for the barriers of SIMT code.
void __regsim_returns();
}

// regsim rewrites `kernel<<<configuration>>>(a, b)` as `kernel(a, b), __regsim_launch(configuration)`, and passes
// each argument through `__regsim_argument`, since a launch takes a `void*` for any pointer.
struct __regsim_any_pointer {
    const void* address;
    template <typename T> operator T*() const { return (T*)address; }
};
template <typename T> T __regsim_argument(T value) { return value; }
inline __regsim_any_pointer __regsim_argument(void* address) { return {address}; }
inline __regsim_any_pointer __regsim_argument(const void* address) { return {address}; }
template <typename... Configuration>
void __regsim_launch(Configuration...);
