// Host code is compiled without __NPU_ARCH__, as the vendor's compiler does it, but regsim's own headers need it.
#ifdef __REGSIM_HOST__
#pragma push_macro("__NPU_ARCH__")
#undef __NPU_ARCH__
#define __NPU_ARCH__ __REGSIM_ARCH__
#endif
